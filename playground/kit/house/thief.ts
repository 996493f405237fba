import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { PhysicsRaycastResult } from "@babylonjs/core/Physics/physicsRaycastResult.js";

import { createCharacter, type ICharacter, OFF_THE_WORLD } from "../character.js";
import { getGlaze } from "../materials.js";
import { type IStage, sightOf } from "../stage.js";
import { createSteering } from "../steering.js";
import { GROUPS } from "./groups.js";
import { findLift } from "./swimming.js";
import { eyesOf, physicsOf } from "./walking.js";

const START = new Vector3(0, 0, -1.6);
/** An orbit this small, in metres, turns on the spot. With the camera in the head, no wall comes between. */
const EYE_ORBIT = { radius: 0.01, lowerRadiusLimit: 0.01, upperRadiusLimit: 0.01, upperBetaLimit: 2.8, minZ: 0.08 };
/** Metres. */
const GUN_RANGE = 40;

export interface IThief extends ICharacter {
    /** The unit vector along which the player looks. */
    aim(): Vector3;
    /** What lies under the crosshair. */
    castRay(): PhysicsRaycastResult;
    reset(): void;
}

/** A pistol in the corner of the view, small and near enough never to reach into a wall. */
function showGun({ scene, camera }: IStage): void {
    const barrel = CreateBox("gun", { width: 0.012, height: 0.014, depth: 0.08 }, scene);
    const grip = CreateBox("gun", { width: 0.011, height: 0.12, depth: 0.02 }, scene);
    barrel.material = getGlaze(scene, "Gun", "#4a525c");
    grip.material = getGlaze(scene, "Grip", "#6b4a32");
    barrel.parent = camera;
    grip.parent = barrel;
    barrel.position.set(0.05, -0.075, 0.2);
    grip.position.set(0, -0.065, -0.028);
}

/** The player, seen from inside, with a lantern. It stands still unless `canMove`. */
export async function createThief(stage: IStage, canMove: () => boolean): Promise<IThief> {
    const { scene, camera } = stage;
    const steer = createSteering(stage);
    const aim = (): Vector3 => sightOf(camera);
    let soles = START;
    const thief = await createCharacter(stage, START, () => {
        const intent = canMove() ? steer() : { ...steer(), heading: null, jump: false };
        return { ...intent, lift: findLift(soles, intent.heading === null ? null : aim()) };
    });
    soles = thief.node.position;
    thief.node.name = "thief";
    thief.node.getChildMeshes().forEach((mesh) => (mesh.isVisible = false));
    // A bottle starts inside the capsule that throws it.
    thief.controller.shape.filterCollideMask = ~GROUPS.glass;

    Object.assign(camera, EYE_ORBIT);
    showGun(stage);
    scene.lights.forEach((light) => (light.intensity = 0.6));
    const lantern = new PointLight("lantern", camera.target, scene);
    lantern.diffuse = new Color3(0.7, 0.62, 0.48);
    lantern.specular = new Color3(0.2, 0.2, 0.2);
    lantern.range = 11;
    stage.onFrame(() => camera.target.copyFrom(eyesOf(thief)));

    const ignoreBody = thief.body;
    const castRay = (): PhysicsRaycastResult =>
        physicsOf(thief).raycast(eyesOf(thief), eyesOf(thief).add(aim().scale(GUN_RANGE)), { ignoreBody });
    const reset = (): void => {
        thief.place(START);
        Object.assign(camera, { alpha: -Math.PI / 2, beta: Math.PI / 2 });
    };
    stage.onFrame(() => soles.y < OFF_THE_WORLD && reset());
    return { ...thief, aim, castRay, reset };
}
