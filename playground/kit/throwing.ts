import "@babylonjs/core/Culling/ray.js";
import type { Ray } from "@babylonjs/core/Culling/ray.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { CLICK, showAction, showControl } from "./hud.js";
import { onTap } from "./pointer.js";
import type { Triple } from "./props.js";
import { GRAVITY, type IStage } from "./stage.js";

/** Past this many, the oldest is removed. */
const MOST_THROWN = 30;
/** Metres: how far a throw goes at most. */
const REACH = 16;
/** Where a throw starts, in metres from the camera: right of it, below it and ahead. */
const HAND = new Vector3(0.9, -0.5, 2.2);

/**
 * A click or tap lobs a new prop at the point under the pointer, and F at the middle of the view. `create` makes it,
 * at the position given.
 */
export function throwOnClick(stage: IStage, label: string, create: (at: Triple) => Mesh): void {
    const { scene, camera } = stage;
    const thrown: Mesh[] = [];
    const throwAlong = (ray: Ray): void => {
        const distance = Math.min(scene.pickWithRay(ray)?.distance || REACH, REACH);
        const from = Vector3.TransformCoordinates(HAND, camera.getWorldMatrix());
        const path = ray.origin.add(ray.direction.scale(distance)).subtract(from);
        const seconds = 0.4 + 0.06 * path.length();

        const prop = create(from.asArray());
        prop.physicsBody!.setLinearVelocity(path.scale(1 / seconds).subtract(GRAVITY.scale(seconds / 2)));
        prop.physicsBody!.setAngularVelocity(new Vector3(0, 1.5, 0));
        if (thrown.push(prop) > MOST_THROWN) {
            thrown.shift()!.dispose();
        }
    };

    showControl(CLICK, label);
    onTap(stage, () => throwAlong(scene.createPickingRay(scene.pointerX, scene.pointerY, null, camera)));
    showAction("F", "throw", () => throwAlong(camera.getForwardRay(REACH)));
}
