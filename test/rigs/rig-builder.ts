// Joints, boxes and tracks, laid out as the glTF loader delivers them.
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

/** Intervals between a track's keys. */
export const KEYS = 30;

/**
 * Takes every length in metres, with Y up and Z ahead. `unit` is the model's units to a metre, and `zUp` lays it along
 * Z; the armature undoes both. `skin` is "linked", "rigid" or "none". Unless `named`, no name tells anything.
 */
export function createRigBuilder(scene, { unit = 1, zUp = false, skin = "linked", named = false }) {
    const root = new TransformNode("root", scene);
    const armature = new TransformNode("armature", scene);
    armature.parent = root;
    armature.rotation.x = zUp ? -Math.PI / 2 : 0;
    armature.scaling.setAll(1 / unit);
    const toModel = Matrix.Invert(armature.computeWorldMatrix(true));
    const inModel = (x, y, z) => Vector3.TransformCoordinates(new Vector3(x, y, z), toModel);
    const joints = [];
    const boxOf = ([width, height, depth], centre) =>
        CreateBoxVertexData({ width, height, depth }).transform(Matrix.Translation(...centre).multiply(toModel));

    /** A box that is a mesh of its own, whatever the skin. */
    function addMesh(name, parent, size, centre) {
        const mesh = new Mesh(named ? name : "part", scene, parent?.node ?? armature);
        boxOf(size, centre).applyToMesh(mesh);
        return mesh;
    }

    /** With no `size`, the joint carries no skin. */
    function addJoint(name, parent, offset, size = undefined, centre = [0, 0, 0]) {
        const node = new TransformNode(named ? name : `joint${joints.length}`, scene);
        const position = inModel(...offset);
        Object.assign(node, { parent: parent?.node ?? armature, position, rotationQuaternion: new Quaternion() });
        const joint = { node, parent, box: size && skin === "linked" ? boxOf(size, centre) : null };
        if (size && skin === "rigid") {
            addMesh(`${name}_mesh`, joint, size, centre);
        }
        joints.push(joint);
        return joint;
    }

    /** Skins the joints, with their present pose as the bind pose. */
    function bind() {
        if (skin !== "linked") {
            return;
        }
        const skeleton = new Skeleton("skeleton", "skeleton", scene);
        for (const joint of joints) {
            const { node, parent, box } = joint;
            const local = Matrix.Compose(node.scaling, node.rotationQuaternion, node.position);
            joint.bound = local.multiply(parent?.bound ?? Matrix.Identity());
            joint.bone = new Bone(node.name, skeleton, parent?.bone, local);
            joint.bone.linkTransformNode(node);
            if (box) {
                box.matricesIndices = Array(96).fill(joint.bone.getIndex());
                box.matricesWeights = Array(24).fill([1, 0, 0, 0]).flat();
                box.transform(joint.bound);
            }
        }
        const [first, ...others] = joints.flatMap(({ box }) => box ?? []);
        const mesh = new Mesh("skin", scene, armature);
        first.merge(others).applyToMesh(mesh);
        mesh.skeleton = skeleton;
    }

    /** Radians about an axis. */
    const turn = (axis, angle) => Quaternion.RotationAxis(inModel(...axis).normalize(), angle);

    /** Each function that it returns takes a joint, and a function of the share of the clip that has played. */
    function addClip(name, seconds) {
        const group = new AnimationGroup(named ? name : "clip", scene);
        const addTrack = ({ node }, property, type, valueAt) => {
            const animation = new Animation("track", property, 60, type, 1);
            const shares = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
            animation.setKeys(shares.map((share) => ({ frame: share * seconds * 60, value: valueAt(share) })));
            group.addTargetedAnimation(animation, node);
        };
        const { ANIMATIONTYPE_QUATERNION: QUATERNION, ANIMATIONTYPE_VECTOR3: VECTOR } = Animation;
        return {
            group,
            move: (joint, placeAt) => addTrack(joint, "position", VECTOR, (share) => inModel(...placeAt(share))),
            scale: (joint, scaleAt) =>
                addTrack(joint, "scaling", VECTOR, (share) => Vector3.One().scale(scaleAt(share))),
            rotate: (joint, angleAt, axis = [1, 0, 0]) =>
                addTrack(joint, "rotationQuaternion", QUATERNION, (share) => turn(axis, angleAt(share))),
        };
    }

    return { root, armature, inModel, turn, addJoint, addMesh, bind, addClip };
}
