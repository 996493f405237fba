import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { tryNode } from "./faults.js";
import { reachAlong } from "./geometry/mesh-bounds.js";
import type { ILiquids } from "./liquid-finder.js";
import { meshIndexOf, MeshKind } from "./mesh-index.js";
import { castAtMeshes } from "./mesh-ray.js";
import { distanceToBounds, hasGeometry, upToRef } from "./nodes.js";
import type { IZoneVerdict } from "./surface-finder.js";
import { type IZone, zones } from "./zone-registry.js";

/** Metres above and below a volume that count as inside: a zone that stands on the floor contains the floor. */
const MARGIN = 0.1;
/** Metres. A flat zone may be a stain sunk into uneven ground, or the top of water that is waded through. */
const ABOVE_FLAT = 0.25;
const BELOW_FLAT = 0.5;
/** Metres. It stands for any distance in a search, where Infinity would give NaN. */
export const FURTHEST_ZONE = 1e7;

/** The meshes that give a zone its shape; none while it is disabled. */
export function meshesOfZone(node: Node, { enabled }: IZone): AbstractMesh[] {
    const nodes = enabled ? [node, ...node.getChildMeshes()] : [];
    return nodes.filter((one): one is AbstractMesh => hasGeometry(one) && one.isEnabled());
}

/** One mesh of a zone. A mesh under several zones is a part of each. */
export interface IZonePart {
    readonly zone: IZone;
    readonly mesh: AbstractMesh;
}

/** The parts that `meshes` are of enabled zones, in the order in which the zones were added. */
export function zonePartsAmong(meshes: readonly AbstractMesh[]): IZonePart[] {
    const parts: IZonePart[] = [];
    const addParts = (mesh: AbstractMesh): void => {
        const all = zones.of(mesh.getScene());
        for (let node: Node | null = mesh.isEnabled() ? mesh : null; node; node = node.parent) {
            const zone = all.get(node);
            if (zone?.enabled) {
                parts.push({ zone, mesh });
            }
        }
    };
    meshes.forEach((mesh) => tryNode(mesh, addParts));
    return parts.sort((one, other) => zones.orderOf(one.zone) - zones.orderOf(other.zone));
}

/** What the scene's zones say about a point; null when none serves it. */
export function judgeZones(scene: Scene, point: Vector3, unitsPerMeter: number): IZoneVerdict | null {
    if (zones.of(scene).size === 0) {
        return null;
    }
    const serving = partsAround(scene, point, BELOW_FLAT * unitsPerMeter, MeshKind.ZONE)
        .filter(({ mesh }) => tryNode(mesh, () => contains(mesh, point, unitsPerMeter)))
        .map(({ zone }) => zone)
        .reverse();
    if (serving.length === 0) {
        const nearest = nearestOffering(scene, point, unitsPerMeter);
        if (!nearest) {
            return null;
        }
        serving.push(nearest);
    }
    serving.sort((a, b) => b.priority - a.priority);
    const ground = serving.find((zone) => zone.surface && !zone.liquid);
    return {
        surface: ground && { name: ground.surface!, origin: `the zone "${ground.attachedNode?.name}"` },
        condition: serving.find((zone) => zone.condition)?.condition ?? undefined,
        reverb: serving.find((zone) => zone.reverb)?.reverb ?? undefined,
    };
}

/** Null unless one of the scene's zones is a liquid. */
export function liquidsIn(scene: Scene, unitsPerMeter: number): ILiquids | null {
    const [zone] = zones.stateOf(scene).liquid.values();
    return zone?.liquidsOfScene(unitsPerMeter) ?? null;
}

function partsAround(scene: Scene, point: Vector3, reach: number, kind: number): IZonePart[] {
    return zonePartsAmong(meshIndexOf(scene).around(point, reach, kind));
}

/** The closest of the zones with `nearest`. The search widens until it has found one. */
function nearestOffering(scene: Scene, point: Vector3, unitsPerMeter: number): IZone | undefined {
    let nearest: IZone | undefined;
    const isAnyOffering = zones.stateOf(scene).nearest.size > 0;
    for (let meters = 1; isAnyOffering && !nearest && meters < FURTHEST_ZONE; meters *= 4) {
        // A zone in a corner of the box may be further than one just outside it, so it waits for the next round.
        let least = meters * unitsPerMeter;
        for (const { zone, mesh } of partsAround(scene, point, least, MeshKind.NEAREST)) {
            const distance = tryNode(mesh, () => distanceToBounds(mesh, point)) ?? Infinity;
            if (zone.nearest && distance < least) {
                nearest = zone;
                least = distance;
            }
        }
    }
    return nearest;
}

/** Inside is wherever the mesh lies both below and above the point, so outlines of any shape are followed. */
function contains(mesh: AbstractMesh, point: Vector3, unitsPerMeter: number): boolean {
    const { extendSize } = mesh.getBoundingInfo().boundingBox;
    const up = upToRef(mesh.getScene(), new Vector3());
    // Heights are counted from the point.
    const [low, high] = reachAlong(mesh, up).map((height) => height - point.dot(up));
    const margin = MARGIN * unitsPerMeter;
    const isFlat = high - low < margin || extendSize.x * extendSize.y * extendSize.z === 0;
    const at = (height: number): Vector3 => up.scale(height).addInPlace(point);
    const top = (isFlat ? BELOW_FLAT : MARGIN) * unitsPerMeter;
    const bottom = -(isFlat ? ABOVE_FLAT : MARGIN) * unitsPerMeter;
    return (
        top >= low &&
        bottom <= high &&
        castAtMeshes([mesh], at(top), at(low - margin)) !== null &&
        castAtMeshes([mesh], at(bottom), at(high + margin)) !== null
    );
}
