import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { decalMeshes } from "../core/decal-meshes.js";
import { CONTAINER, MESH } from "../core/physics-enums.js";
import { castAtMeshes, isAlong } from "./mesh-ray.js";
import { bodyOf, hasGeometry, isWithin } from "./nodes.js";
import type { IRayHit } from "./physics-ray.js";
import { extraOf, tagOf } from "./set-surface.js";
import type { ISurfaceFinder } from "./surface-finder.js";

/** Frames after which a scene's list is made anew, for meshes that have lost a body or gained vertices. */
const LIST_LIFE = 60;

/** A scene's meshes that physics rays cannot find. One list serves all its walkers. */
interface IBodiless {
    readonly meshes: AbstractMesh[];
    readonly frame: number;
    newestId: number;
}

const lists = /* @__PURE__ */ new WeakMap<Scene, IBodiless>();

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
    for (const mesh of bodilessMeshesOf(floor.getScene())) {
        // This costs nothing for a mesh that the last render has seen.
        mesh.computeWorldMatrix();
        if (isAlong(mesh, from, to) && !mesh.isDisposed() && mayCover(mesh, floor) && accepts(mesh)) {
            const hit = castAtMeshes([mesh], from, top?.point ?? to);
            if (hit && surfaces.find(mesh, hit.instanceIndex, hit.point, hit.normal, hit)) {
                top = hit;
            }
        }
    }
    return top;
}

function bodilessMeshesOf(scene: Scene): readonly AbstractMesh[] {
    let list = lists.get(scene);
    if (!list || scene.getFrameId() - list.frame > LIST_LIFE) {
        list = { meshes: [], frame: scene.getFrameId(), newestId: -1 };
        lists.set(scene, list);
    }
    // New meshes are at the end.
    const known = list.newestId;
    for (let index = scene.meshes.length - 1; index >= 0 && scene.meshes[index].uniqueId > known; index--) {
        const mesh = scene.meshes[index];
        list.newestId = Math.max(list.newestId, mesh.uniqueId);
        if (!mesh.skeleton && !bodyOf(mesh) && !decalMeshes.has(mesh) && hasGeometry(mesh)) {
            list.meshes.push(mesh);
        }
    }
    return list.meshes;
}

function mayCover(mesh: AbstractMesh, floor: Node): boolean {
    // A game's decal is drawn with a depth offset, and may well have a name such as "mud splat".
    if (mesh.material?.zOffset && !isTagged(mesh) && !isTagged(mesh.material)) {
        return false;
    }
    const shapeType = bodyOf(floor)?.shape?.type;
    const spansChildren = shapeType === CONTAINER || shapeType === MESH || !hasGeometry(floor);
    if (spansChildren && mesh.isDescendantOf(floor)) {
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
