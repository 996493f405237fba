import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { Ray } from "@babylonjs/core/Culling/ray.core.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

/** Floors are looked for on a grid with this many points a side. */
const GRID = 15;
/** Metres: the space that a player needs overhead, and the distance from walls that is ample. */
const [HEADROOM, AMPLE] = [1.9, 4];
/** The least upward part of a floor's normal. */
const FLAT = 0.9;
const HEADINGS = Array.from({ length: 8 }, (_, eighth) => (eighth * Math.PI) / 4);

export interface IPlace {
    position: Vector3;
    /** Radians about the vertical, from +z. */
    heading: number;
}

interface IFace {
    corners: [Vector3, Vector3, Vector3];
    /** The upward part of its normal. */
    up: number;
    bottom: number;
    top: number;
}

/** A glTF mesh's triangles in the world. */
function facesOf(mesh: AbstractMesh): IFace[] {
    const world = mesh.computeWorldMatrix(true);
    const positions = mesh.getVerticesData(VertexBuffer.PositionKind) ?? [];
    const indices = mesh.getIndices() ?? [];
    const faces: IFace[] = [];
    for (let at = 0; at + 2 < indices.length; at += 3) {
        const [a, b, c] = [at, at + 1, at + 2].map((corner) =>
            Vector3.TransformCoordinates(Vector3.FromArray(positions, 3 * indices[corner]), world),
        );
        // A mirroring matrix reverses the order of the corners.
        const up = b.subtract(a).cross(c.subtract(a)).normalize().y * Math.sign(world.determinant());
        faces.push({ corners: [a, b, c], up, bottom: Math.min(a.y, b.y, c.y), top: Math.max(a.y, b.y, c.y) });
    }
    return faces;
}

/** Where a ray passes through faces, the nearest first. Havok would not see a new level until its next step. */
function crossingsOf(ray: Ray, faces: IFace[]): { distance: number; up: number }[] {
    const crossings = [];
    for (const { corners, up } of faces) {
        const hit = ray.intersectsTriangle(corners[0], corners[1], corners[2]);
        if (hit && hit.distance >= 0) {
            crossings.push({ distance: hit.distance, up });
        }
    }
    return crossings.sort((one, other) => one.distance - other.distance);
}

/** The points above `base` at which a player can stand. */
function floorsAbove(base: Vector3, faces: IFace[]): Vector3[] {
    const crossings = crossingsOf(new Ray(base, Vector3.Up()), faces);
    return crossings
        .filter(({ distance, up }, at) => {
            const above = crossings.at(at + 1);
            // Under a face that looks up is the inside of something solid.
            return up > FLAT && (!above || (above.up < 0 && above.distance - distance > HEADROOM));
        })
        .map(({ distance }) => base.add(new Vector3(0, distance, 0)));
}

/** Where to start in a level: among its walls but clear of them, facing the longest view. */
export function findFloor(level: TransformNode): IPlace | undefined {
    const faces = level.getChildMeshes().flatMap(facesOf);
    const { min, max } = level.getHierarchyBoundingVectors();
    const floors = Array.from({ length: GRID * GRID }, (_, cell) => {
        const share = new Vector3(((cell % GRID) + 0.5) / GRID, 0, (Math.floor(cell / GRID) + 0.5) / GRID);
        return floorsAbove(max.subtract(min).multiply(share).add(min).addInPlaceFromFloats(0, -1, 0), faces);
    }).flat();

    const places = floors.map((position) => {
        const waist = position.add(Vector3.Up());
        const around = faces.filter(({ bottom, top }) => bottom < waist.y && top > waist.y);
        const views = HEADINGS.map((heading) => {
            const ray = new Ray(waist, new Vector3(Math.sin(heading), 0, Math.cos(heading)));
            return crossingsOf(ray, around).at(0)?.distance ?? Infinity;
        });
        const walls = views.filter(Number.isFinite);
        const offCentre = Vector3.Distance(position, Vector3.Center(min, max)) / Vector3.Distance(min, max);
        const score = Math.min(...views, AMPLE) / AMPLE + walls.length / views.length - offCentre / 4;
        return { position, heading: HEADINGS[Math.max(views.indexOf(Math.max(...walls)), 0)], score };
    });
    return places.sort((one, other) => other.score - one.score).at(0);
}
