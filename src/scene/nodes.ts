import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IPhysicsEngine } from "@babylonjs/core/Physics/IPhysicsEngine.js";
import type {} from "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { isHavok } from "../babylon/given-names.js";
import { currentWorldMatrix } from "../babylon/matrices.js";
import { CONTAINER, DYNAMIC, MESH } from "../babylon/physics-enums.js";
import { boundsToRef } from "./geometry/mesh-bounds.js";

const bounds = /* @__PURE__ */ new Float64Array(6);

/** True for a mesh or an instance, with or without vertices. */
export function isMesh(node: Node): node is AbstractMesh {
    return "getTotalVertices" in node;
}

/** True for a mesh or an instance with vertices; a glTF root is a mesh without. */
export function hasGeometry(node: Node): node is AbstractMesh {
    return ((node as Node & Partial<AbstractMesh>).getTotalVertices?.() ?? 0) > 0;
}

export function isSeen(mesh: AbstractMesh): boolean {
    return mesh.isVisible && mesh.visibility > 0 && !mesh.infiniteDistance && mesh.isEnabled();
}

/** Whether `node` is `ancestor` or lies under it. */
export function isWithin(node: Node | null | undefined, ancestor: Node | null): boolean {
    return !!node && !!ancestor && (node === ancestor || node.isDescendantOf(ancestor));
}

/** Whether `node`, or one of its ancestors, is among `nodes`. */
export function isUnderAny(node: Node | null, nodes: { has(node: Node): boolean }): boolean {
    return node !== null && (nodes.has(node) || isUnderAny(node.parent, nodes));
}

export function bodyOf(node: Node): PhysicsBody | undefined {
    return (node as Partial<TransformNode>).physicsBody ?? undefined;
}

/** The node, or its nearest ancestor, that has a body. */
export function holderOf(node: Node | null): Node | null {
    return node && (bodyOf(node) ? node : holderOf(node.parent));
}

/** Whether a touch on the node may be a touch on a mesh under it. */
export function spansChildren(node: Node): boolean {
    const shapeType = bodyOf(node)?.shape?.type;
    return shapeType === CONTAINER || shapeType === MESH || !hasGeometry(node);
}

/** Whether the node is a dynamic body, or a part of one. */
export function isDynamic(node: Node | null): boolean {
    const body = node && bodyOf(node);
    return body ? body.getMotionType() === DYNAMIC : node !== null && isDynamic(node.parent);
}

/** Undefined unless the scene has Havok physics. */
export function physicsEngineOf(scene: Scene): PhysicsEngine | undefined {
    // The method is absent until the game imports Babylon's physics component.
    const engine = scene.getPhysicsEngine?.();
    return engine && isHavok(engine) ? (engine as PhysicsEngine) : undefined;
}

/** Havok's plugin is asked first, as the engine's own `gravity` is stale after the plugin's `setGravity`. */
export function gravityOf(engine: IPhysicsEngine): Vector3 {
    return (engine.getPhysicsPlugin() as Partial<HavokPlugin> | null)?.getGravity?.() ?? engine.gravity;
}

/** The unit vector against the gravity of the scene's physics; y where there is none. */
export function upToRef(scene: Scene, result: Vector3): Vector3 {
    const engine = scene.getPhysicsEngine?.();
    const gravity = engine && gravityOf(engine);
    return gravity && (gravity.x !== 0 || gravity.z !== 0 || gravity.y > 0)
        ? gravity.scaleToRef(-1 / gravity.length(), result)
        : result.set(0, 1, 0);
}

/** Scene units from `point` to the box around the mesh; 0 inside it. */
export function distanceToBounds(mesh: AbstractMesh, point: Vector3): number {
    boundsToRef(mesh, currentWorldMatrix(mesh), bounds);
    const gap = (value: number, axis: number): number => Math.max(bounds[axis] - value, 0, value - bounds[axis + 3]);
    return Math.hypot(gap(point.x, 0), gap(point.y, 1), gap(point.z, 2));
}
