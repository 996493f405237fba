import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import { RigNodes } from "../rigs/rig-nodes.js";

const toRoot = /* @__PURE__ */ new Matrix();
const place = /* @__PURE__ */ new Vector3();

/** The ends of a character's limbs, and how far they move against its root. */
export class Limbs {
    readonly hasBones: boolean;
    /** `skin` is the mesh of a bone that no node stands for. `last` is in the root's space. */
    private readonly ends: { node: Node; skin?: AbstractMesh; last?: Vector3 }[];

    constructor(private readonly root: Node) {
        const rig = new RigNodes(root);
        const parents = new Set(rig.all.map((node) => rig.parentOf(node)));
        this.hasBones = rig.bones.size > 0;
        this.ends = rig.all
            .filter((node) => !parents.has(node))
            .map((node) => ({ node, skin: rig.meshes.find((mesh) => mesh.skeleton?.bones.includes(node as Bone)) }));
    }

    /** Scene units that the fastest end has moved since the last call. */
    measure(): number {
        const world = currentWorldMatrix(this.root);
        world.invertToRef(toRoot);
        let most = 0;
        for (const end of this.ends) {
            const { node, skin } = end;
            if (skin) {
                (node as Bone).getAbsolutePositionToRef(skin, place);
            } else {
                // A rigid arm may turn about its origin, at the shoulder.
                const middle = (node as Node & Partial<AbstractMesh>).getBoundingInfo?.().boundingBox.center;
                Vector3.TransformCoordinatesToRef(middle ?? Vector3.ZeroReadOnly, node.computeWorldMatrix(), place);
            }
            Vector3.TransformCoordinatesToRef(place, toRoot, place);
            const last = (end.last ??= place.clone());
            const moved = Vector3.TransformNormalToRef(last.subtractInPlace(place), world, last).length();
            most = moved > most && node.isEnabled() ? moved : most;
            last.copyFrom(place);
        }
        return most;
    }
}
