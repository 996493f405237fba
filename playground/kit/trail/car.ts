// A car as arcade games make one: its wheels have no bodies, and a ray sets each on the ground.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";

import { getGlaze } from "../materials.js";
import { addBlock } from "../props.js";
import type { IStage } from "../stage.js";

/** The circle that it drives round, in metres. */
const TRACK = { x: -10.5, z: 1, radius: 5 };
/** Metres per second. */
const SPEED = 4;
/** Metres. */
const WHEEL_RADIUS = 0.3;
const CHASSIS_HEIGHT = 0.55;

/** Gravel on one side of the track, and on the other a deck that is high enough to be a kerb. */
function addTrack(stage: IStage): void {
    const { x, z, radius } = TRACK;
    addBlock(stage, "track", { look: "Gravel", size: [4, 0.2, 7], at: [x + radius - 0.5, -0.1, z] });
    addBlock(stage, "deck", { look: "Wood_Planks", size: [4, 0.2, 5], at: [x - radius + 0.3, -0.03, z] });
}

function addChassis(stage: IStage): Mesh {
    const at = [TRACK.x + TRACK.radius, CHASSIS_HEIGHT, TRACK.z] as const;
    const chassis = addBlock(stage, "car", { look: "Metal_Plate", size: [1, 0.4, 2.2], at });
    chassis.physicsBody!.setMotionType(PhysicsMotionType.ANIMATED);
    chassis.physicsBody!.disablePreStep = false;
    const cab = CreateBox("cab", { width: 0.9, height: 0.4, depth: 1 }, stage.scene);
    cab.parent = chassis;
    cab.position.set(0, 0.4, -0.2);
    chassis.material = cab.material = getGlaze(stage.scene, "Metal_Car", "#e2402f");
    stage.shade(cab);
    return chassis;
}

function addWheel(stage: IStage, chassis: Mesh, x: number, z: number): Mesh {
    const wheel = CreateCylinder("wheel", { diameter: 2 * WHEEL_RADIUS, height: 0.22 }, stage.scene);
    wheel.parent = chassis;
    wheel.position.set(x, WHEEL_RADIUS - CHASSIS_HEIGHT, z);
    wheel.rotation.z = Math.PI / 2;
    wheel.material = getGlaze(stage.scene, "Rubber_Tyre", "#23272c");
    stage.shade(wheel);
    return wheel;
}

/** Adds a car that laps the meadow by itself, over grass, gravel and planks. Returns its wheels. */
export function addCar(stage: IStage): Mesh[] {
    addTrack(stage);
    const chassis = addChassis(stage);
    const wheels = [-0.65, 0.65].flatMap((x) => [-0.7, 0.7].map((z) => addWheel(stage, chassis, x, z)));
    const physics = stage.scene.getPhysicsEngine() as PhysicsEngine;

    let metres = 0;
    stage.onFrame((seconds) => {
        metres += SPEED * seconds;
        const { x, z, radius } = TRACK;
        const angle = metres / radius;
        chassis.position.set(x + radius * Math.cos(angle), CHASSIS_HEIGHT, z + radius * Math.sin(angle));
        Quaternion.FromEulerAnglesToRef(0, -angle, 0, chassis.rotationQuaternion!);
        const toWorld = chassis.computeWorldMatrix(true);
        for (const wheel of wheels) {
            const mount = Vector3.TransformCoordinates(new Vector3(wheel.position.x, 0, wheel.position.z), toWorld);
            const ground = physics.raycast(mount, mount.add(Vector3.Down()));
            if (ground.hasHit) {
                wheel.position.y = ground.hitPointWorld.y + WHEEL_RADIUS - CHASSIS_HEIGHT;
            }
            wheel.rotation.x = metres / WHEEL_RADIUS;
        }
    });
    return wheels;
}
