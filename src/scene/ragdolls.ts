import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { boneNameOfLimb } from "../babylon/given-names.js";
import { currentWorldMatrix } from "../babylon/matrices.js";
import { bodyOf } from "./nodes.js";

const known = /* @__PURE__ */ new WeakMap<Node, AbstractMesh | undefined>();

/** The skinned mesh whose `Ragdoll` has this node as a limb: of those with such a bone, the one whose bone is nearest. */
export function characterOfLimb(limb: Node): AbstractMesh | undefined {
    const boneName = boneNameOfLimb(limb);
    if (boneName === undefined || !bodyOf(limb)) {
        return undefined;
    }
    if (!known.has(limb)) {
        const place = currentWorldMatrix(limb).getTranslation();
        let least = Infinity;
        known.set(limb, undefined);
        for (const mesh of limb.getScene().meshes) {
            const bone = mesh.skeleton?.bones.find(({ name }) => name === boneName);
            const distance = bone ? Vector3.Distance(bone.getAbsolutePosition(mesh), place) : Infinity;
            if (distance < least) {
                least = distance;
                known.set(limb, mesh);
            }
        }
    }
    return known.get(limb);
}
