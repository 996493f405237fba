// Things that Babylon makes for itself, and that nothing but a name identifies. test/scene/insides.test.ts checks each.
import type { Node } from "@babylonjs/core/node.js";
import type { IPhysicsEngine } from "@babylonjs/core/Physics/IPhysicsEngine.js";

const LIMB_SUFFIX = "_transform";

/** Whether it is the node that a `PhysicsCharacterController` makes for its body. */
export function isCharacterCapsule(node: Node): boolean {
    return node.name === "CCTransformNode";
}

/** `instanceof` would put the plugin into the bundle of a game that has no physics. */
export function isHavok(engine: IPhysicsEngine): boolean {
    return engine.getPhysicsPluginName() === "HavokPlugin";
}

/** The bone's name, if the node may be a limb of a `Ragdoll`. A limb has no parent, and is named after its bone. */
export function boneNameOfLimb(node: Node): string | undefined {
    return !node.parent && String(node.name).endsWith(LIMB_SUFFIX)
        ? node.name.slice(0, -LIMB_SUFFIX.length)
        : undefined;
}

/** Whether it names the material that the glTF loader gives to a mesh without one. See test/inspector/surfaces.test.ts. */
export function isStandInMaterial(name: string): boolean {
    return name === "__GLTFLoader._default";
}
