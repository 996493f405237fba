import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import type { ILiquids } from "./liquid-finder.js";
import { castAtMeshes } from "./mesh-ray.js";
import { distanceToBounds, hasGeometry, upToRef } from "./nodes.js";
import type { IZoneVerdict } from "./surface-finder.js";
import type { IZone } from "./zone-registry.js";

/** Metres above and below a volume that count as inside: a zone that stands on the floor contains the floor. */
const MARGIN = 0.1;
/** Metres. A flat zone may be a stain sunk into uneven ground, or the top of water that is waded through. */
const ABOVE_FLAT = 0.25;
const BELOW_FLAT = 0.5;

/** The meshes that give a zone its shape; none while it is disabled. */
export function meshesOfZone(node: Node, { enabled }: IZone): AbstractMesh[] {
    const nodes = enabled ? [node, ...node.getChildMeshes()] : [];
    return nodes.filter((one): one is AbstractMesh => hasGeometry(one) && one.isEnabled());
}

/** What `zones` say about a point; null when none serves it. */
export function judgeZones(
    zones: ReadonlyMap<Node, IZone>,
    point: Vector3,
    unitsPerMeter: number,
): IZoneVerdict | null {
    const serving: IZone[] = [];
    let nearest: IZone | undefined;
    let nearestDistance = Infinity;
    for (const [node, zone] of zones) {
        for (const mesh of meshesOfZone(node, zone)) {
            const distance = distanceToBounds(mesh, point);
            if (distance <= BELOW_FLAT * unitsPerMeter && contains(mesh, point, unitsPerMeter)) {
                serving.unshift(zone);
                break;
            }
            if (zone.nearest && distance < nearestDistance) {
                nearest = zone;
                nearestDistance = distance;
            }
        }
    }
    if (serving.length === 0) {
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

/** Null unless one of `zones` is a liquid. */
export function liquidsAmong(zones: ReadonlyMap<Node, IZone>, unitsPerMeter: number): ILiquids | null {
    for (const zone of zones.values()) {
        if (zone.liquid && zone.enabled) {
            return zone.liquidsOfScene(unitsPerMeter);
        }
    }
    return null;
}

/** Inside is wherever the mesh lies both below and above the point, so outlines of any shape are followed. */
function contains(mesh: AbstractMesh, point: Vector3, unitsPerMeter: number): boolean {
    const { centerWorld, extendSizeWorld, extendSize } = mesh.getBoundingInfo().boundingBox;
    const up = upToRef(mesh.getScene(), new Vector3());
    const halfHeight = Vector3.Maximize(up, up.negate()).dot(extendSizeWorld);
    // Heights are counted from the point.
    const middle = centerWorld.dot(up) - point.dot(up);
    const margin = MARGIN * unitsPerMeter;
    const isFlat = 2 * halfHeight < margin || extendSize.x * extendSize.y * extendSize.z === 0;
    const at = (height: number): Vector3 => up.scale(height).addInPlace(point);
    const top = (isFlat ? BELOW_FLAT : MARGIN) * unitsPerMeter;
    const bottom = -(isFlat ? ABOVE_FLAT : MARGIN) * unitsPerMeter;
    return (
        top >= middle - halfHeight &&
        bottom <= middle + halfHeight &&
        castAtMeshes([mesh], at(top), at(middle - halfHeight - margin)) !== null &&
        castAtMeshes([mesh], at(bottom), at(middle + halfHeight + margin)) !== null
    );
}
