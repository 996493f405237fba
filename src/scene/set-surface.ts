import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { marks, marksOf } from "../babylon/marks.js";
import { extrasOf } from "../babylon/origins.js";

type SurfaceTag = string | ((point: Vector3, instanceIndex: number) => string | null);
export type Taggable = Node | Material | PhysicsShape;

let anyShapeTagged = false;

/**
 * Names the surface of a node (and its descendants), a material or a physics shape. It may be changed at any time.
 * Clones made afterwards inherit a node's or material's surface; setting a clone's leaves the original's alone.
 *
 * @param target What to name. Its `metadata` is left alone; a saved scene has the name there, as `foleySurface`.
 * @param surface A name such as `"wood"`; or, as for terrain, a function of the point touched (world space, scene
 * units) and the thin instance's index, which returns null to leave that point to the next source; or null, to undo.
 */
export function SetSurface(
    target: Node | Material | PhysicsShape,
    surface: string | null | ((point: Vector3, instanceIndex: number) => string | null),
): void {
    if (typeof target !== "object" || !target || !("metadata" in target || "filterMembershipMask" in target)) {
        throw new TypeError("SetSurface needs a node, a material or a physics shape. For a body, pass its shape.");
    }
    if (surface !== null && typeof surface !== "function" && (typeof surface !== "string" || !surface.trim())) {
        throw new TypeError('SetSurface needs a name such as "wood", a function of the point, or null.');
    }
    marksOf(target).foleySurface = typeof surface === "string" ? surface.trim() : surface;
    anyShapeTagged ||= !("metadata" in target);
}

/** What `SetSurface` gave the target, now or before it was saved. Null if that was undone. */
export function tagOf(target: Taggable): SurfaceTag | null | undefined {
    const tag = marks.get(target)?.foleySurface as SurfaceTag | null | undefined;
    return tag === undefined ? (target as Partial<Node>).metadata?.foleySurface : tag;
}

/** The target's glTF extra `surface`, if that is a name. */
export function extraOf(target: Taggable): string | undefined {
    const extra = extrasOf(target)?.surface;
    return typeof extra === "string" ? extra.trim() : undefined;
}

/** Nothing lists a compound's children. Until some shape has a tag, no ray need ask which of them was touched. */
export function isAnyShapeTagged(): boolean {
    return anyShapeTagged;
}
