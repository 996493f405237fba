import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { tryNode } from "./faults.js";
import { meshIndexOf } from "./mesh-index.js";
import { castAtMeshes } from "./mesh-ray.js";
import { bodyOf, isWithin, spansChildren } from "./nodes.js";
import type { IRayHit } from "./physics-ray.js";
import { extraOf, tagOf } from "./set-surface.js";
import type { ISurfaceFinder } from "./surface-finder.js";

/**
 * The topmost rug between two points over a physics floor: a mesh with no body and a surface of its own.
 *
 * @param accepts Whether a mesh may be stood on at all.
 */
export function castAtCoverings(
    floor: Node,
    from: Vector3,
    to: Vector3,
    surfaces: ISurfaceFinder,
    accepts: (mesh: AbstractMesh) => boolean,
): IRayHit | null {
    let top: IRayHit | null = null;
    for (const mesh of meshIndexOf(floor.getScene()).along(from, to)) {
        if (!bodyOf(mesh) && tryNode(mesh, () => mayCover(mesh, floor)) && accepts(mesh)) {
            const hit = castAtMeshes([mesh], from, top?.point ?? to);
            if (hit && surfaces.find(mesh, hit.instanceIndex, hit.point, hit.normal, hit)) {
                top = hit;
            }
        }
    }
    return top;
}

function mayCover(mesh: AbstractMesh, floor: Node): boolean {
    // A game's decal is drawn with a depth offset, and may well have a name such as "mud splat".
    if (mesh.material?.zOffset && !isTagged(mesh) && !isTagged(mesh.material)) {
        return false;
    }
    if (spansChildren(floor) && mesh.isDescendantOf(floor)) {
        // The floor's own surface is already that of the child touched.
        return false;
    }
    let tagged: Node | null = mesh;
    while (tagged && !isTagged(tagged)) {
        tagged = tagged.parent;
    }
    // A tag on the whole level says nothing of this mesh, and must not hide the floor's own.
    return !tagged || !isWithin(floor, tagged);
}

function isTagged(target: Parameters<typeof tagOf>[0]): boolean {
    return Boolean(tagOf(target) ?? extraOf(target));
}
