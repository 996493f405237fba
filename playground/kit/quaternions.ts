import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";

/**
 * The Inspector's Transform section fails when the selection goes from a node with a `rotationQuaternion`, as every
 * physics body has, to one without. This gives one to every node, and keeps it following the node's `rotation`.
 */
export function giveNodesQuaternions(scene: Scene): void {
    const lastAngles = new WeakMap<TransformNode, Vector3>();
    const update = (node: TransformNode): void => {
        if (!node.rotationQuaternion || lastAngles.get(node)?.equals(node.rotation) === false) {
            const angles = node.rotation.clone();
            lastAngles.set(node, angles);
            node.rotationQuaternion = angles.toQuaternion();
            // Setting the quaternion has cleared them.
            node.rotation.copyFrom(angles);
        }
    };
    const updateAll = (): void => [...scene.transformNodes, ...scene.meshes].forEach(update);
    updateAll();
    scene.onBeforeRenderObservable.add(updateAll);
}
