import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { tryNode } from "../../scene/faults.js";
import { reachAlong } from "../../scene/geometry/mesh-bounds.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { hasGeometry, upToRef } from "../../scene/nodes.js";
import type { IZone } from "../../scene/zone-registry.js";
import { FURTHEST_ZONE, type IZonePart, zonePartsAmong } from "../../scene/zones.js";
import { DryPlaces } from "./dry-places.js";

/** Metres under a volume that count as inside it: its bottom may lie on the floor, or just over it. */
const MARGIN = 0.1;
/** Metres. Where a mesh is thinner it is a sheet: the top of a liquid that reaches down to the first floor. */
const SHEET = 0.001;

/** A point on the surface of a liquid. */
export interface IWaterline {
    readonly zone: IZone;
    readonly point: Vector3;
    /** Scene units by which the point that was asked about lies under it. */
    readonly depth: number;
}

/** Where a scene's liquids are. */
export class Pools {
    readonly up = new Vector3();
    private readonly dry: DryPlaces;

    constructor(
        private readonly scene: Scene,
        readonly unitsPerMeter: number,
    ) {
        this.dry = new DryPlaces(scene, this.up, unitsPerMeter);
    }

    /** Reads which way is up now. */
    update(): void {
        upToRef(this.scene, this.up);
    }

    /**
     * The surface over a point in a liquid, or under a point that is up to `clearance` scene units above one. Of
     * several, the highest priority wins, and then the nearest: a pool on a roof is over the one in the garden too.
     */
    at(point: Vector3, clearance = 0): IWaterline | null {
        const { up, unitsPerMeter } = this;
        // A sheet may be any height above, so the search goes all the way up.
        const furthest = FURTHEST_ZONE * unitsPerMeter;
        const lowest = up.scale(-Math.min(furthest, clearance + MARGIN * unitsPerMeter)).addInPlace(point);
        const meshes = meshIndexOf(this.scene).along(lowest, up.scale(furthest).addInPlace(point), MeshKind.LIQUID);
        let best: IWaterline | null = null;
        for (const { zone, mesh } of liquidPartsAmong(meshes)) {
            const line = tryNode(mesh, () => this.waterlineOf({ zone, mesh }, point, clearance));
            if (
                line &&
                (!best || (zone.priority - best.zone.priority || Math.abs(best.depth) - Math.abs(line.depth)) >= 0)
            ) {
                best = line;
            }
        }
        return best;
    }

    /** Where the line between two points first meets a liquid's mesh. `end` is the node on which `to` lies, if any. */
    crossing(from: Vector3, to: Vector3, end?: Node): IWaterline | null {
        const meshes = meshIndexOf(this.scene).along(from, to, MeshKind.LIQUID);
        if (end && hasGeometry(end) && !meshes.includes(end)) {
            // Its collider may stand off from its mesh.
            meshes.push(end);
        }
        let first: IWaterline | null = null;
        for (const { zone, mesh } of liquidPartsAmong(meshes)) {
            const point: Vector3 | undefined = mesh === end && !first ? to : castAtMeshes([mesh], from, to)?.point;
            if (point && !this.dry.isInHull(point, point, this.coverOf(mesh))) {
                first = { zone, point, depth: 0 };
                to = point;
            }
        }
        return first;
    }

    /** Scene units by which the meshes of a node and of its descendants rise over a point. */
    heightOver(point: Vector3, node: Node): number {
        const meshes = [node, ...node.getDescendants()].filter(hasGeometry).filter((mesh) => mesh.isEnabled());
        const heightOf = (mesh: AbstractMesh): number => this.spanOf(mesh, point)[0].subtract(point).dot(this.up);
        return meshes.reduce((most, mesh) => Math.max(most, heightOf(mesh) - MARGIN * this.unitsPerMeter), 0);
    }

    private waterlineOf({ zone, mesh }: IZonePart, point: Vector3, clearance: number): IWaterline | null {
        const { up, unitsPerMeter, dry } = this;
        const height = point.dot(up);
        const [top, bottom] = this.spanOf(mesh, point);
        const surface = castAtMeshes([mesh], top, bottom)?.point;
        if (!surface || surface.dot(up) - height <= -clearance) {
            return null;
        }
        const depth = surface.dot(up) - height;
        const floor = (castAtMeshes([mesh], bottom, top)?.point ?? surface).dot(up) - height;
        const covers = this.coverOf(mesh);
        const isSheet = depth - floor < SHEET * unitsPerMeter;
        const isHeld = isSheet ? !dry.isUnderFloor(point, surface, covers) : floor < MARGIN * unitsPerMeter;
        return isHeld && !dry.isInHull(point, surface, covers) ? { zone, point: surface, depth } : null;
    }

    /** Tells whether the mesh lies over or under a point. */
    private coverOf(mesh: AbstractMesh): (point: Vector3) => boolean {
        return (point) => castAtMeshes([mesh], ...this.spanOf(mesh, point)) !== null;
    }

    /** The points over and under `point` that are just clear of the mesh's bounds. */
    private spanOf(mesh: AbstractMesh, point: Vector3): [top: Vector3, bottom: Vector3] {
        const { up } = this;
        const margin = MARGIN * this.unitsPerMeter;
        const [low, high] = reachAlong(mesh, up);
        const at = (height: number): Vector3 => up.scale(height - point.dot(up)).addInPlace(point);
        return [at(high + margin), at(low - margin)];
    }
}

function liquidPartsAmong(meshes: readonly AbstractMesh[]): IZonePart[] {
    return zonePartsAmong(meshes).filter(({ zone }) => zone.liquid);
}

/** The liquid's name, and where that came from. */
export function surfaceOf({ surface, attachedNode }: IZone): { surface: string; surfaceFound: { origin: string } } {
    return { surface: surface ?? "water", surfaceFound: { origin: `the zone "${attachedNode?.name}"` } };
}
