// A clone shares its template's shape, and disposing the template's aggregate disposes that shape. Havok counts
// references, so the clone goes on colliding, but the getters that ask Havok throw. Nothing public tells
// that a shape is disposed, or finds the one that Havok still holds.
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { entryOf } from "../core/collections.js";
import { heldShapeOf } from "./havok/internals.js";

const standIns = /* @__PURE__ */ new WeakMap<PhysicsShape, PhysicsShape>();

/**
 * The shape that a body collides with, whose getters are safe to call; null if it has none, or is disposed. Use it in
 * place of `body.shape` to measure a body. It may be a stand-in, which is good only while the body lives.
 */
export function colliderOf(body: PhysicsBody | null | undefined): PhysicsShape | null {
    const shape = body?.shape;
    if (!shape || body.isDisposed) {
        return null;
    }
    if (shape._pluginData) {
        return shape;
    }
    const id = heldShapeOf(body);
    return id && entryOf(standIns, shape, () => Object.create(shape, { _pluginData: { value: id } }) as PhysicsShape);
}
