import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Path3D } from "@babylonjs/core/Maths/math.path.js";
import { Clamp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreatePolyhedron } from "@babylonjs/core/Meshes/Builders/polyhedronBuilder.js";
import { CreateRibbon } from "@babylonjs/core/Meshes/Builders/ribbonBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { addLanes } from "../lanes.js";
import { createPlainMaterial, getGlaze, getMaterial } from "../materials.js";
import { addBlock } from "../props.js";
import { addMeadow } from "../scenery.js";
import { addSign } from "../signs.js";
import type { IStage } from "../stage.js";

const ROCKS = 44;
/** Metres. */
const LOOKOUT_HEIGHT = 2.5;
/** Seconds for the lift to go up, wait, come down and wait. */
const LIFT_PERIOD = 14;

/** Rocks round the pond's far sides, only to look at. */
function addBank(stage: IStage): void {
    const corners = [
        new Vector3(-2, 0, 9),
        new Vector3(-6.5, 0, 9),
        new Vector3(-6.5, 0, 16),
        new Vector3(3.5, 0, 16),
        new Vector3(3.5, 0, 9),
    ];
    const shore = new Path3D(corners);
    const parts = Array.from({ length: ROCKS }, (_, index) => {
        const rock = CreatePolyhedron("rock", { type: 2, size: 0.3 + 0.1 * Math.sin(5 * index) }, stage.scene);
        rock.position = shore.getPointAt(index / (ROCKS - 1)).clone();
        rock.rotation.y = index;
        rock.scaling.y = 0.6;
        return rock;
    });
    const bank = Mesh.MergeMeshes(parts)!;
    bank.material = createPlainMaterial(stage.scene, "Rock", Color3.FromHexString("#9b978c"));
    stage.shade(bank);
}

function addPond(stage: IStage): Mesh {
    addBank(stage);
    addBlock(stage, "pond", { look: "Water", size: [10, 0.2, 7], at: [-1.5, -0.11, 12.5] });
    addBlock(stage, "dock", { look: "Wood_Planks", size: [2.2, 0.08, 5.5], at: [0, 0.1, 11.75] });
    for (const x of [-1.15, 1.15]) {
        for (const z of [9.2, 11.8, 14.4]) {
            addBlock(stage, "pile", { look: "Wood_Planks", size: [0.18, 0.7, 0.18], at: [x, 0.3, z] });
        }
    }
    const puddle = CreateCylinder("puddle", { diameter: 1.7, height: 0.02, tessellation: 14 }, stage.scene);
    puddle.position.set(0.5, 0, -1.6);
    puddle.scaling.x = 1.3;
    puddle.material = getMaterial(stage, "Water");
    puddle.receiveShadows = true;
    return puddle;
}

/** A shallow stream that winds past the east of the lanes. */
function addStream({ scene }: IStage): Mesh {
    const bank = (x: number): Vector3[] =>
        Array.from({ length: 81 }, (_, index) => new Vector3(x + 1.2 * Math.sin(index / 3), 0, index - 40));
    const stream = CreateRibbon("stream", { pathArray: [bank(12), bank(13.8)] }, scene);
    stream.material = getGlaze(scene, "Water_Stream", "#4a94bd");
    stream.receiveShadows = true;
    return stream;
}

/** The lift is a column that sinks into the ground, so that nobody can stand under it. */
function addLift(stage: IStage): void {
    const size = [3, LOOKOUT_HEIGHT, 3] as const;
    addBlock(stage, "lookout", { look: "Stone_Paving", size, at: [6, LOOKOUT_HEIGHT / 2, 13.52] });
    const lowest = 0.01 - LOOKOUT_HEIGHT / 2;
    const lift = addBlock(stage, "lift", { look: "Metal_Plate", size, at: [6, lowest, 10.5] });
    lift.physicsBody!.setMotionType(PhysicsMotionType.ANIMATED);
    addSign(stage, "Lift", 4.1, 9.3);

    let time = 0;
    stage.onFrame((seconds) => {
        time += seconds;
        const height = LOOKOUT_HEIGHT * Clamp(0.5 - 0.7 * Math.cos((2 * Math.PI * time) / LIFT_PERIOD));
        lift.physicsBody!.setLinearVelocity(new Vector3(0, 4 * (lowest + height - lift.position.y), 0));
    });
}

function addMachine(stage: IStage): Mesh {
    const machine = addBlock(stage, "machine", { look: "Metal_Plate", size: [1.4, 1.2, 1], at: [8.7, 0.57, 11] });
    const paint = createPlainMaterial(stage.scene, "Metal_Painted", Color3.FromHexString("#d9532f"));
    const addPart = (diameter: number, height: number, at: Vector3): Mesh => {
        const part = CreateCylinder("part", { diameter, height, tessellation: 8 }, stage.scene);
        part.material = paint;
        part.parent = machine;
        part.position = at;
        stage.shade(part);
        return part;
    };
    addPart(0.2, 0.9, new Vector3(0.4, 1, 0.2));
    const flywheel = addPart(0.9, 0.12, new Vector3(0, 0.05, -0.58));
    flywheel.rotation.x = Math.PI / 2;
    stage.onFrame((seconds) => flywheel.addRotation(0, 5 * seconds, 0));
    return machine;
}

/** Builds every ground, a pond with a dock, a stream and a lift. The puddle and the stream have no bodies. */
export function addLandscape(stage: IStage): { puddle: Mesh; stream: Mesh; machine: Mesh } {
    // The grounds lie just above the meadow. From far off, depth tells them apart only if the near plane moves out too.
    const { camera } = stage;
    const { minZ } = camera;
    stage.onFrame(() => (camera.minZ = Math.max(minZ, camera.radius / 10)));
    addMeadow(stage);
    addLanes(stage);
    addLift(stage);
    return { puddle: addPond(stage), stream: addStream(stage), machine: addMachine(stage) };
}
