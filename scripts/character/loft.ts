import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { jointIndex } from "./rig.js";

/** A rounded cross-section: its centre, its half width, its other half extent, and the joints that share it. */
export type Ring = readonly [x: number, y: number, z: number, width: number, depth: number, ...joints: string[]];

/** Flat-shaded triangles, as glTF attributes. */
export interface IGeometry {
    positions: number[];
    normals: number[];
    joints: number[];
    weights: number[];
}

/** Rings lie flat and are listed upwards ("y"), or stand upright and are listed forwards ("z"). */
export interface ILoft {
    along: "y" | "z";
    rings: Ring[];
}

interface ICorner {
    position: Vector3;
    joints: string[];
}

const CORNERS = 8;
const HALF_SECTOR = Math.PI / CORNERS;

function cornersOf([x, y, z, width, depth, ...joints]: Ring, along: ILoft["along"]): ICorner[] {
    return Array.from({ length: CORNERS }, (_, index) => {
        const angle = (2 * index + 1) * HALF_SECTOR;
        const across = (width * Math.cos(angle)) / Math.cos(HALF_SECTOR);
        const out = (depth * Math.sin(angle)) / Math.cos(HALF_SECTOR);
        const position = along === "y" ? new Vector3(x + across, y, z - out) : new Vector3(x + across, y + out, z);
        return { position, joints };
    });
}

/** Skins each loft's rings and closes both its ends. */
export function buildGeometry(lofts: ILoft[]): IGeometry {
    const geometry: IGeometry = { positions: [], normals: [], joints: [], weights: [] };
    const addFace = (...face: ICorner[]): void => {
        const [a, b, c] = face.map((corner) => corner.position);
        const normal = b.subtract(a).cross(c.subtract(a)).normalize();
        for (let fan = 2; fan < face.length; fan++) {
            for (const { position, joints } of [face[0], face[fan - 1], face[fan]]) {
                geometry.positions.push(...position.asArray());
                geometry.normals.push(...normal.asArray());
                for (let slot = 0; slot < 4; slot++) {
                    geometry.joints.push(slot < joints.length ? jointIndex(joints[slot]) : 0);
                    geometry.weights.push(slot < joints.length ? 1 / joints.length : 0);
                }
            }
        }
    };
    for (const { along, rings } of lofts) {
        const loops = rings.map((ring) => cornersOf(ring, along));
        addFace(...[...loops[0]].reverse());
        addFace(...loops[loops.length - 1]);
        for (let ring = 1; ring < loops.length; ring++) {
            for (let corner = 0; corner < CORNERS; corner++) {
                const next = (corner + 1) % CORNERS;
                addFace(loops[ring - 1][corner], loops[ring - 1][next], loops[ring][next], loops[ring][corner]);
            }
        }
    }
    return geometry;
}
