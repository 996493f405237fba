import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { meetsSegment } from "../../scene/boxes.js";
import { boundsToRef } from "../../scene/mesh-bounds.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { currentWorldMatrix, upToRef } from "../../scene/nodes.js";
import { type IZone, zones } from "../../scene/zone-registry.js";
import { meshesOfZone } from "../../scene/zones.js";

/** Metres under a volume that count as inside it: its bottom may lie on the floor, or just over it. */
const MARGIN = 0.1;
/** Metres. Where a mesh is thinner it is a sheet: the top of the liquid, with no bottom. */
const SHEET = 0.001;

/** A point on the surface of a liquid. */
export interface IWaterline {
    readonly zone: IZone;
    readonly point: Vector3;
    /** Scene units by which the point that was asked about lies under it. */
    readonly depth: number;
}

/** One mesh of a liquid zone. Heights are along `up`, and enclose it. */
interface IPool {
    zone: IZone;
    mesh: AbstractMesh;
    bounds: Float64Array;
    top: number;
    bottom: number;
}

/** Where a scene's liquids are. */
export class Pools {
    readonly up = new Vector3();
    private all: IPool[] = [];

    constructor(
        private readonly scene: Scene,
        readonly unitsPerMeter: number,
    ) {}

    /** Reads the zones as they are now. */
    update(): void {
        const up = upToRef(this.scene, this.up).asArray();
        this.all = [];
        for (const [node, zone] of zones.of(this.scene)) {
            for (const mesh of zone.liquid ? meshesOfZone(node, zone) : []) {
                const bounds = boundsToRef(mesh, currentWorldMatrix(mesh), new Float64Array(6));
                const reach = (sign: number): number =>
                    up.reduce((sum, part, axis) => sum + part * bounds[sign * part > 0 ? axis + 3 : axis], 0) +
                    sign * MARGIN * this.unitsPerMeter;
                this.all.push({ zone, mesh, bounds, top: reach(1), bottom: reach(-1) });
            }
        }
    }

    /**
     * The surface over a point in a liquid, or under a point that is up to `clearance` scene units above one. Of
     * several, the highest priority wins, and then the nearest: a pool on a roof is over the one in the garden too.
     */
    at(point: Vector3, clearance = 0): IWaterline | null {
        const { up, unitsPerMeter } = this;
        const height = point.dot(up);
        const level = (to: number): Vector3 => up.scale(to - height).addInPlace(point);
        let best: IWaterline | null = null;
        for (const { zone, mesh, bounds, top, bottom } of this.all) {
            if (height - clearance > top || !meetsSegment(level(top), level(bottom))(bounds, 0)) {
                continue;
            }
            const surface = castAtMeshes([mesh], level(top), level(bottom))?.point;
            const depth = surface ? surface.dot(up) - height : -Infinity;
            const rank = best ? zone.priority - best.zone.priority || Math.abs(best.depth) - Math.abs(depth) : 0;
            if (depth > -clearance && rank >= 0) {
                const floor = (castAtMeshes([mesh], level(bottom), level(top))?.point ?? surface!).dot(up) - height;
                if (floor < MARGIN * unitsPerMeter || depth - floor < SHEET * unitsPerMeter) {
                    best = { zone, point: surface!, depth };
                }
            }
        }
        return best;
    }

    /** Where the line between two points first meets a liquid's mesh. `end` is the node on which `to` lies, if any. */
    crossing(from: Vector3, to: Vector3, end?: Node): IWaterline | null {
        const crosses = meetsSegment(from, to);
        let first: IWaterline | null = null;
        for (const { zone, mesh, bounds } of this.all) {
            const point: Vector3 | false | undefined =
                mesh === end && !first ? to : crosses(bounds, 0) && castAtMeshes([mesh], from, to)?.point;
            if (point) {
                first = { zone, point, depth: 0 };
                to = point;
            }
        }
        return first;
    }
}

/** The liquid's name, and where that came from. */
export function surfaceOf({ surface, attachedNode }: IZone): { surface: string; surfaceFound: { origin: string } } {
    return { surface: surface ?? "water", surfaceFound: { origin: `the zone "${attachedNode?.name}"` } };
}
