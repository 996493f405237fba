// Characters made for tests, whose footfalls are known, and a scene whose animations run on a test's clock.
import { readFileSync } from "node:fs";

import "@babylonjs/core/Animations/animatable.js";
import { Animation } from "@babylonjs/core/Animations/animation.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Scene } from "@babylonjs/core/scene.js";

Logger.LogLevels = Logger.ErrorLogLevel | Logger.WarningLogLevel;

/** Makes the scene's animations advance by the engine's `getDeltaTime`, not by the wall clock. */
export function animateByEngineTime(scene) {
    const animate = scene._animate.bind(scene);
    scene._animate = () => animate(scene.getEngine().getDeltaTime() * scene.animationTimeScale);
}

/** A scene with no physics. */
export class Stage {
    time = 0;
    engine = new NullEngine();
    scene = new Scene(this.engine);

    constructor({ rightHanded = false } = {}) {
        this.scene.useRightHandedSystem = rightHanded;
        // Looking away from everything spares the work of drawing.
        new FreeCamera("camera", new Vector3(0, 1e6, 0), this.scene);
        animateByEngineTime(this.scene);
    }

    step(seconds) {
        this.engine.getDeltaTime = () => seconds * 1000;
        this.time += seconds;
        this.scene.render();
    }

    /** Renders frames, calling `beforeFrame(seconds so far)` for each, and returns what the gait told of. */
    play(gait, seconds, fps = 60, beforeFrame = undefined) {
        const strikes = [];
        const lifts = [];
        for (let frame = 0; frame < Math.round(seconds * fps); frame++) {
            beforeFrame?.(frame / fps);
            this.step(1 / fps);
            const note = (list) => (foot) => list.push({ time: frame / fps, foot: foot?.node ?? null });
            gait.advance(Math.min(1 / fps, 0.1), note(strikes), note(lifts));
        }
        return { strikes, lifts };
    }

    dispose() {
        this.engine.dispose();
    }
}

export async function loadModel(scene, path) {
    await import("@babylonjs/loaders/glTF/2.0/glTFLoader.js");
    const { LoadAssetContainerAsync } = await import("@babylonjs/core/Loading/sceneLoader.js");
    const container = await LoadAssetContainerAsync(new Uint8Array(readFileSync(path)), scene, {
        pluginExtension: ".glb",
        pluginOptions: { gltf: { skipMaterials: true, animationStartMode: 0 } },
    });
    container.addAllToScene();
    return { container, root: container.rootNodes[0], groups: container.animationGroups };
}

/** `stance` is the share of a stride that a foot is down; `speed` (m/s) and `lift` (m) are for a rig 1.7 m tall. */
export const WALK = { seconds: 1, stance: 0.6, speed: 1.2, lift: 0.12, phase: 0.1 };
export const RUN = { seconds: 0.6, stance: 0.3, speed: 4, lift: 0.25, phase: 0.2 };
export const IDLE = { seconds: 2, stance: 1, speed: 0, lift: 0, phase: 0 };

const HIP_HEIGHT = 0.9;
const ANKLE_HEIGHT = 0.1;
const KEYS_PER_STRIDE = 60;

/**
 * A creature 1.7 m tall that faces +Z, with nameless joints, a tail on the floor, and `idle`, `walk` and `run` clips.
 * `feet` alternate between the -X and +X sides. `skin` is "linked" (bones follow nodes, as from glTF), "bones" (clips
 * move the bones), "rigid" (a mesh on each joint) or "none". `unit` is the model's units to a metre. With `zUp` the
 * joints lie along Z and an armature stands them up and scales them to metres, as converted FBX files do.
 * `restLift` (m) holds the first foot in the air at rest, and `restDrop` (m) sinks the whole rest pose.
 */
export function createRig(
    scene,
    { legs = 2, skin = "linked", unit = 1, zUp = false, restLift = 0, restDrop = 0 } = {},
) {
    const root = new TransformNode("root", scene);
    const armature = new TransformNode("armature", scene);
    armature.parent = root;
    if (zUp) {
        armature.rotation.x = -Math.PI / 2;
        armature.scaling.setAll(1 / unit);
    }
    const toModel = Matrix.Scaling(unit, unit, unit).multiply(Matrix.RotationX(zUp ? Math.PI / 2 : 0));
    const inModel = (x, y, z) => Vector3.TransformCoordinates(new Vector3(x, y, z), toModel);
    const skeleton = skin === "linked" || skin === "bones" ? new Skeleton("skeleton", "skeleton", scene) : null;
    const skinParts = [];
    let jointCount = 0;

    function addJoint(parent, offset, size, centre) {
        const name = `joint${jointCount++}`;
        const position = inModel(...offset);
        const place = position.add(parent?.place ?? Vector3.Zero());
        const bone = skeleton && new Bone(name, skeleton, parent?.bone, Matrix.Translation(...position.asArray()));
        const node = skin === "bones" ? bone : new TransformNode(name, scene);
        if (node !== bone) {
            Object.assign(node, { parent: parent?.node ?? armature, position, rotationQuaternion: new Quaternion() });
            bone?.linkTransformNode(node);
        }
        const box = CreateBoxVertexData({ width: size[0], height: size[1], depth: size[2] });
        box.transform(Matrix.Translation(...centre).multiply(toModel));
        if (bone) {
            box.transform(Matrix.Translation(...place.asArray()));
            box.matricesIndices = Array.from({ length: 96 }, () => bone.getIndex());
            box.matricesWeights = Array.from({ length: 96 }, (_, slot) => (slot % 4 === 0 ? 1 : 0));
            skinParts.push(box);
        } else if (skin === "rigid") {
            box.applyToMesh(new Mesh(`${name} mesh`, scene, node));
        }
        return { node, bone, place };
    }

    const length = 0.3 * legs;
    const hips = addJoint(null, [0, HIP_HEIGHT - restDrop, 0], [0.4, 0.2, length], [0, 0, 0]);
    addJoint(hips, [0, 0.7, 0.1], [0.2, 0.2, 0.2], [0, 0, 0]);
    addJoint(hips, [0, 0.05 - HIP_HEIGHT, -length], [0.1, 0.1, 0.3], [0, 0, 0]);
    const feet = Array.from({ length: legs }, (_, leg) => {
        const z = (Math.floor(leg / 2) - (legs / 2 - 1) / 2) * 0.6;
        const thigh = addJoint(hips, [leg % 2 ? 0.15 : -0.15, 0, z], [0.1, 0.8, 0.1], [0, -0.3, 0]);
        const drop = ANKLE_HEIGHT - HIP_HEIGHT + (leg === 0 ? restLift : 0);
        const foot = addJoint(thigh, [0, drop, 0], [0.1, 0.1, 0.16], [0, -0.05, 0.02]);
        addJoint(foot, [0, -0.08, 0.1], [0.1, 0.04, 0.08], [0, 0, 0.04]);
        return foot.node;
    });
    if (skeleton) {
        const mesh = new Mesh("skin", scene, armature);
        skinParts[0].merge(skinParts.slice(1)).applyToMesh(mesh);
        mesh.skeleton = skeleton;
    }

    /** The share of a stride at which a leg strikes: neighbours are half a stride apart. */
    const strikeOf = (leg, { phase, together = false }) =>
        (phase + (together ? 0 : ((leg + Math.floor(leg / 2)) % 2) / 2)) % 1;

    /** Options beyond those of `WALK`: `strides`, `rootMotion`, `heading` (radians), `hover` (m) and `together`. */
    function addClip(name, gait) {
        const { seconds, stance, speed, lift, strides = 1, rootMotion = false, heading = 0, hover = 0 } = gait;
        const group = new AnimationGroup(name, scene);
        const along = (distance, y) => inModel(distance * Math.sin(heading), y, distance * Math.cos(heading));
        const addTrack = (node, valueAt) => {
            const animation = new Animation(name, "position", 60, Animation.ANIMATIONTYPE_VECTOR3, 1);
            const at = Array.from({ length: KEYS_PER_STRIDE * strides + 1 }, (_, key) => key / KEYS_PER_STRIDE);
            animation.setKeys(at.map((stride) => ({ frame: stride * seconds * 60, value: valueAt(stride) })));
            group.addTargetedAnimation(animation, node);
        };
        addTrack(hips.node, (stride) => along(rootMotion ? stride * seconds * speed : 0, HIP_HEIGHT + hover));
        for (const [leg, foot] of feet.entries()) {
            addTrack(foot, (stride) => {
                const since = (stride - strikeOf(leg, gait) + 1) % 1;
                const swing = since > stance ? (since - stance) / (1 - stance) : 0;
                const ahead = speed * seconds * (stance / 2 - since + swing);
                return along(ahead, ANKLE_HEIGHT - HIP_HEIGHT + lift * Math.sin(Math.PI * swing));
            });
        }
        return group;
    }

    const [idle, walk, run] = [addClip("idle", IDLE), addClip("walk", WALK), addClip("run", RUN)];
    return { root, hips: hips.node, feet, idle, walk, run, groups: [idle, walk, run], addClip, strikeOf };
}
