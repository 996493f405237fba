// Bipeds whose legs bend at real joints, as exporters deliver them, and whose footfalls are known.
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { IDLE, RUN, WALK } from "../../support/rigs.js";

const HIP = 0.95;
const BONE = 0.48;
const KEYS = 30;

/**
 * A nameless biped that faces +Z. `centimetres` lays it along Z under an armature that stands it up and shrinks it.
 * `digitigrade` stands it on its toes, with knees that bend backwards; `ikFeet` hangs its feet from the armature.
 * `trails` lists parts that hang from its hips to `hem` (m) over the floor, as [x, z] in metres. `skin` is "linked",
 * "rigid" or "none".
 */
export function createJointedRig(scene, options) {
    const { centimetres, rootMotion, digitigrade, ikFeet, trails = [], hem = 0, skin = "linked" } = options;
    const root = new TransformNode("root", scene);
    const armature = new TransformNode("armature", scene);
    armature.parent = root;
    armature.rotation.x = centimetres ? -Math.PI / 2 : 0;
    armature.scaling.setAll(centimetres ? 0.01 : 1);
    const toModel = Matrix.Invert(armature.computeWorldMatrix(true));
    const inModel = (x, y, z) => Vector3.TransformCoordinates(new Vector3(x, y, z), toModel);
    const skeleton = skin === "linked" ? new Skeleton("skeleton", "skeleton", scene) : null;
    const boxes = [];

    function addJoint(parent, offset, size, centre) {
        const node = new TransformNode(`joint${scene.transformNodes.length}`, scene);
        const position = inModel(...offset);
        Object.assign(node, { parent: parent?.node ?? armature, position, rotationQuaternion: new Quaternion() });
        const place = position.add(parent?.place ?? Vector3.Zero());
        const bone = skeleton && new Bone(node.name, skeleton, parent?.bone, Matrix.Translation(...position.asArray()));
        const box = CreateBoxVertexData({ width: size[0], height: size[1], depth: size[2] });
        box.transform(Matrix.Translation(...centre).multiply(toModel));
        if (bone) {
            bone.linkTransformNode(node);
            box.matricesIndices = Array(96).fill(bone.getIndex());
            box.matricesWeights = Array(24).fill([1, 0, 0, 0]).flat();
            boxes.push(box.transform(Matrix.Translation(...place.asArray())));
        } else if (skin === "rigid") {
            box.applyToMesh(new Mesh("part", scene, node));
        }
        return { node, bone, place };
    }

    const ankle = digitigrade ? 0.3 : 0.08;
    const bone = BONE - (ankle - 0.08) / 2;
    const restHip = 2 * bone + ankle;
    const hips = addJoint(null, [0, restHip, 0], [0.3, 0.2, 0.2], [0, 0, 0]);
    addJoint(hips, [0, 0.6, 0], [0.2, 0.2, 0.2], [0, 0, 0]);
    const tips = trails.map(([x, z]) => {
        const top = addJoint(hips, [x, 0, z], [0.1, 0.5, 0.1], [0, -0.25, 0]);
        return addJoint(top, [0, 0.2 + hem - restHip, 0], [0.12, 0.4, 0.06], [0, 0, 0]);
    });
    const legs = [-0.1, 0.1].map((x) => {
        const thigh = addJoint(hips, [x, 0, 0], [0.12, bone, 0.12], [0, -bone / 2, 0]);
        const shin = addJoint(thigh, [0, -bone, 0], [0.08, bone, 0.08], [0, -bone / 2, 0]);
        const [parent, offset] = ikFeet ? [null, [x, ankle, 0]] : [shin, [0, -bone, 0]];
        const foot = addJoint(parent, offset, [0.09, ankle, digitigrade ? 0.05 : 0.18], [0, -ankle / 2, 0.03]);
        const toe = addJoint(foot, [0, 0.02 - ankle, digitigrade ? 0.05 : 0.12], [0.09, 0.04, 0.08], [0, 0, 0.04]);
        return { x, thigh, shin, foot, toe };
    });
    if (skeleton) {
        const mesh = new Mesh("skin", scene, armature);
        boxes[0].merge(boxes.slice(1)).applyToMesh(mesh);
        mesh.skeleton = skeleton;
    }

    function addClip({ seconds, stance, speed, lift, phase }) {
        const group = new AnimationGroup("clip", scene);
        const addTrack = ({ node }, property, valueAt) => {
            const type = property === "position" ? Animation.ANIMATIONTYPE_VECTOR3 : Animation.ANIMATIONTYPE_QUATERNION;
            const animation = new Animation("track", property, 60, type, 1);
            const shares = Array.from({ length: KEYS + 1 }, (_, key) => key / KEYS);
            animation.setKeys(shares.map((share) => ({ frame: share * seconds * 60, value: valueAt(share) })));
            group.addTargetedAnimation(animation, node);
        };
        const addPitch = (joint, angleAt) =>
            addTrack(joint, "rotationQuaternion", (share) => Quaternion.FromEulerAngles(angleAt(share), 0, 0));
        const travel = (share) => (rootMotion ? share * seconds * speed : 0);
        const hipHeight = (share) => HIP - 0.06 + 0.015 * Math.sin(4 * Math.PI * share);
        addTrack(hips, "position", (share) => inModel(0, hipHeight(share), travel(share)));
        // Keeps the hem at its height, whatever the crouch, and lets it sway.
        tips.forEach((tip) =>
            addTrack(tip, "position", (share) =>
                inModel(0, 0.2 + hem - hipHeight(share), 0.03 * Math.sin(2 * Math.PI * share)),
            ),
        );
        for (const [index, { x, thigh, shin, foot }] of legs.entries()) {
            const poseAt = (share) => {
                const since = (share - phase - index / 2 + 2) % 1;
                const swing = since > stance ? (since - stance) / (1 - stance) : 0;
                const z = speed * seconds * (stance / 2 - since + swing);
                const y = ankle + lift * Math.sin(Math.PI * swing);
                const drop = hipHeight(share) - y;
                const bend = Math.acos(Math.min(1, Math.hypot(z, drop) / (2 * bone))) * (digitigrade ? -1 : 1);
                return { y, z, bend, lean: -Math.atan2(z, drop) };
            };
            addPitch(thigh, (share) => poseAt(share).lean - poseAt(share).bend);
            addPitch(shin, (share) => 2 * poseAt(share).bend);
            if (ikFeet) {
                addTrack(foot, "position", (share) => inModel(x, poseAt(share).y, poseAt(share).z + travel(share)));
            } else {
                addPitch(foot, (share) => -poseAt(share).lean - poseAt(share).bend);
            }
        }
        return group;
    }

    const [idle, walk, run] = [IDLE, WALK, RUN].map(addClip);
    const legOf = (node) => legs.findIndex(({ foot, toe }) => node === foot.node || node === toe.node);
    return { root, idle, walk, run, groups: [idle, walk, run], legOf };
}
