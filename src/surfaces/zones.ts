import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { castAtMeshes } from "./mesh-ray.js";
import { distanceToBounds, hasGeometry } from "./nodes.js";
import type { IZoneVerdict } from "./surface-finder.js";
import type { FoleyZoneBehavior } from "./zone-behavior.js";

/** Metres above and below a volume that count as inside: a zone that stands on the floor contains the floor. */
const MARGIN = 0.1;
/** Metres. A flat zone may be a stain sunk into uneven ground, or the top of water that is waded through. */
const ABOVE_FLAT = 0.25;
const BELOW_FLAT = 0.5;

/** What `zones` say about a point; null when none serves it. */
export function judgeZones(
    zones: ReadonlyMap<Node, FoleyZoneBehavior>,
    point: Vector3,
    unitsPerMeter: number,
): IZoneVerdict | null {
    const serving: FoleyZoneBehavior[] = [];
    let nearest: FoleyZoneBehavior | undefined;
    let nearestDistance = Infinity;
    for (const [node, zone] of zones) {
        if (!zone.enabled) {
            continue;
        }
        for (const mesh of [node, ...node.getChildMeshes()]) {
            if (!hasGeometry(mesh) || !mesh.isEnabled()) {
                continue;
            }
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
    const ground = serving.find((zone) => zone.surface);
    return {
        surface: ground && { name: ground.surface!, origin: `the zone "${ground.attachedNode?.name}"` },
        condition: serving.find((zone) => zone.condition)?.condition ?? undefined,
    };
}

/** Inside is wherever the mesh lies both below and above the point, so outlines of any shape are followed. */
function contains(mesh: AbstractMesh, point: Vector3, unitsPerMeter: number): boolean {
    const { minimumWorld, maximumWorld, extendSize } = mesh.getBoundingInfo().boundingBox;
    const margin = MARGIN * unitsPerMeter;
    const isFlat = maximumWorld.y - minimumWorld.y < margin || extendSize.x * extendSize.y * extendSize.z === 0;
    const at = (y: number): Vector3 => new Vector3(point.x, y, point.z);
    const top = point.y + (isFlat ? BELOW_FLAT : MARGIN) * unitsPerMeter;
    const bottom = point.y - (isFlat ? ABOVE_FLAT : MARGIN) * unitsPerMeter;
    return (
        top >= minimumWorld.y &&
        bottom <= maximumWorld.y &&
        castAtMeshes([mesh], at(top), at(minimumWorld.y - margin)) !== null &&
        castAtMeshes([mesh], at(bottom), at(maximumWorld.y + margin)) !== null
    );
}
