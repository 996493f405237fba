import "@babylonjs/core/Animations/animatable.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { NormalizeRadians } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { CharacterSupportedState, PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import { ClipBlender } from "./clip-blender.js";
import { createPlainMaterial } from "./materials.js";
import { GRAVITY, type IStage } from "./stage.js";
import type { Gait, IIntent } from "./steering.js";

const MODEL_URL = new URL("../../assets/character.glb", import.meta.url).href;
const CAPSULE = { capsuleHeight: 1.7, capsuleRadius: 0.3 };
/** Metres per second, upwards. */
const JUMP_SPEED = 4;
const TURN_SECONDS = 0.08;
/** Losing the ground for less than this, as over a kerb, does not interrupt the gait. */
const STUMBLE_SECONDS = 0.15;
/** From the middle of the capsule to just under the ground that it stands on. */
const TO_GROUND = new Vector3(0, -CAPSULE.capsuleHeight / 2 - 0.2, 0);
/** Metres. A player who falls this low starts again. */
export const OFF_THE_WORLD = -10;

export interface ICharacter {
    /** Between the soles, facing the way it walks. */
    node: TransformNode;
    controller: PhysicsCharacterController;
    /** The body that the controller owns, for rays to ignore. */
    body: PhysicsBody;
    animationGroups: AnimationGroup[];
    /** Notified when it is asked for another gait. It starts with `"walk"`. */
    onGaitObservable: Observable<Gait>;
    /** Stands it at a point, at once. */
    place(soles: Vector3): void;
}

async function loadModel(stage: IStage, node: TransformNode): Promise<AnimationGroup[]> {
    const pluginOptions = { gltf: { animationStartMode: 0 } };
    const model = await LoadAssetContainerAsync(MODEL_URL, stage.scene, { pluginOptions });
    model.addAllToScene();
    model.meshes[0].parent = node;
    for (const mesh of model.meshes.filter((part) => part.material)) {
        // The stage is lit for standard materials, which are also much cheaper to draw in software.
        const loaded = mesh.material as PBRMaterial;
        mesh.material = createPlainMaterial(stage.scene, loaded.name, loaded.albedoColor.toGammaSpace());
        mesh.isPickable = false;
        loaded.dispose();
        stage.shade(mesh);
    }
    return model.animationGroups;
}

/** The hiker, standing at `position` and moved by a character controller. `steer` is asked once a frame. */
export async function createCharacter(stage: IStage, position: Vector3, steer: () => IIntent): Promise<ICharacter> {
    const node = new TransformNode("hiker", stage.scene);
    const animationGroups = await loadModel(stage, node);
    const blender = new ClipBlender(animationGroups);
    const controller = new PhysicsCharacterController(position, CAPSULE, stage.scene);
    const centre = new Vector3(0, CAPSULE.capsuleHeight / 2 + controller.keepDistance, 0);
    controller.maxStepHeight = 0.25;
    const physics = stage.scene.getPhysicsEngine() as PhysicsEngine;
    const body = physics.getBodies().find(({ shape }) => shape === controller.shape)!;
    const place = (soles: Vector3): void => {
        controller.setPosition(soles.add(centre));
        controller.setVelocity(Vector3.Zero());
        node.position.copyFrom(soles);
    };
    place(position);

    const onGaitObservable = new Observable<Gait>();
    let lastGait: Gait = "walk";
    let speed = 0;
    let airSeconds = 0;
    let isRising = false;
    stage.onFrame((seconds) => {
        const { heading, gait, jump, lift } = steer();
        if (heading !== null) {
            if (gait !== lastGait) {
                lastGait = gait;
                onGaitObservable.notifyObservers(gait);
            }
            node.rotation.y += NormalizeRadians(heading - node.rotation.y) * (1 - Math.exp(-seconds / TURN_SECONDS));
        }
        const support = controller.checkSupport(seconds, Vector3.Down());
        const climb = controller.getVelocity().y;
        isRising &&= climb > 0;
        const isBuoyed = lift !== undefined && lift > 0;
        const isGrounded = support.supportedState === CharacterSupportedState.SUPPORTED && !isRising && !isBuoyed;
        airSeconds = isGrounded || lift !== undefined ? 0 : airSeconds + seconds;

        if (isRising || airSeconds > STUMBLE_SECONDS) {
            blender.update("jump", seconds);
        } else {
            speed = blender.update(heading === null ? "idle" : gait, seconds);
        }

        const velocity = new Vector3(Math.sin(node.rotation.y), 0, Math.cos(node.rotation.y)).scale(speed);
        if (!isGrounded) {
            velocity.y = lift ?? climb + GRAVITY.y * seconds;
        } else if (jump) {
            velocity.y = JUMP_SPEED;
            isRising = true;
        } else {
            const normal = support.averageSurfaceNormal;
            velocity.subtractInPlace(normal.scale(velocity.dot(normal))).addInPlace(support.averageSurfaceVelocity);
        }
        controller.setVelocity(velocity);
        controller.integrate(seconds, support, GRAVITY);
        controller.getPosition().subtractToRef(centre, node.position);
        if (isGrounded && !isRising) {
            // The capsule comes to rest anywhere up to 0.15 m above the ground, so the soles are set down by a ray.
            const middle = controller.getPosition();
            const ground = physics.raycast(middle, middle.add(TO_GROUND), { ignoreBody: body });
            node.position.y = ground.hasHit ? ground.hitPointWorld.y : node.position.y;
        }
    });
    return { node, controller, body, animationGroups, onGaitObservable, place };
}
