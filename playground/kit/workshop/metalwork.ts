// Steel at its true size and mass. From those and the collider, the library finds how each piece rings.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { getGlaze } from "../materials.js";
import { addLoose, type Triple } from "../props.js";
import type { IStage } from "../stage.js";

/** `mass` is in kilograms. */
function addSteel(stage: IStage, mesh: Mesh, color: string, at: Triple, shape: PhysicsShapeType, mass: number): Mesh {
    return addLoose(stage, mesh, getGlaze(stage.scene, `Steel ${color}`, color), at, shape, { mass, restitution: 0.2 });
}

/** `outline` holds radii and heights, in metres. */
function turn({ scene }: IStage, name: string, outline: number[][]): Mesh {
    const shape = outline.map(([radius, height]) => new Vector3(radius, height));
    return CreateLathe(name, { shape, tessellation: 20 }, scene);
}

/** 1.2 m long and 60 mm across, with a wall of 3 mm. It lies along x. */
export function addPipe(stage: IStage, at: Triple): Mesh {
    const mesh = turn(stage, "pipe", [
        [0.027, -0.6],
        [0.03, -0.6],
        [0.03, 0.6],
        [0.027, 0.6],
        [0.027, -0.6],
    ]);
    mesh.rotation.z = Math.PI / 2;
    return addSteel(stage, mesh, "#aebbc6", at, PhysicsShapeType.CYLINDER, 5.1);
}

export function addSheet(stage: IStage, at: Triple): Mesh {
    const mesh = CreateBox("sheet", { width: 0.7, height: 0.003, depth: 0.5 }, stage.scene);
    return addSteel(stage, mesh, "#aebbc6", at, PhysicsShapeType.BOX, 8.2);
}

/** A large coin, 38 mm across and 3 mm thick. It starts tilted, so that it lands on its rim. */
export function addCoin(stage: IStage, at: Triple): Mesh {
    const mesh = CreateCylinder("coin", { diameter: 0.038, height: 0.003 }, stage.scene);
    mesh.rotation.x = 1;
    return addSteel(stage, mesh, "#f2b134", at, PhysicsShapeType.CYLINDER, 0.027);
}

/** An empty oil drum of 200 litres, with a wall of 1.1 mm. */
export function addDrum(stage: IStage, at: Triple): Mesh {
    const hoops = [-0.42, -0.15, 0.15, 0.42].flatMap((y) => [
        [0.275, y - 0.02],
        [0.29, y],
        [0.275, y + 0.02],
    ]);
    const mesh = turn(stage, "drum", [[0, -0.44], ...hoops, [0.27, 0.42], [0, 0.42]]);
    return addSteel(stage, mesh, "#c8372d", at, PhysicsShapeType.CYLINDER, 18);
}

/** 9.4 litres of solid steel, 0.25 m high. */
export function addAnvil(stage: IStage, at: Triple): Mesh {
    const slab = (width: number, height: number, depth: number, y: number): Mesh => {
        const part = CreateBox("slab", { width, height, depth }, stage.scene);
        part.position.y = y;
        return part;
    };
    const horn = CreateCylinder(
        "horn",
        { height: 0.18, diameterBottom: 0.09, diameterTop: 0, tessellation: 8 },
        stage.scene,
    );
    horn.rotation.z = Math.PI / 2;
    horn.position.set(-0.27, 0.08, 0);
    const mesh = Mesh.MergeMeshes([
        slab(0.3, 0.05, 0.18, -0.1),
        slab(0.16, 0.11, 0.1, -0.02),
        slab(0.36, 0.09, 0.14, 0.08),
        horn,
    ])!;
    mesh.name = "anvil";
    return addSteel(stage, mesh, "#3c444c", at, PhysicsShapeType.CONVEX_HULL, 74);
}
