// Loose props. None is tagged: the library finds each surface from its material's name.
import type { Material } from "@babylonjs/core/Materials/material.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { getGlaze } from "../materials.js";
import { addBlock, addLoose, type Triple } from "../props.js";
import type { IStage } from "../stage.js";
import { addAnvil, addCoin, addDrum, addPipe, addSheet } from "./metalwork.js";

/** Radii and heights by turns, in metres, from the bottom up. */
const OUTLINES = {
    bottle: [0.085, -0.22, 0.09, -0.2, 0.09, 0.03, 0.075, 0.08, 0.032, 0.13, 0.03, 0.2, 0.036, 0.22],
    vase: [0.09, -0.2, 0.14, -0.1, 0.16, 0, 0.13, 0.09, 0.07, 0.14, 0.1, 0.2, 0.07, 0.2],
    can: [0.125, -0.16, 0.125, -0.14, 0.115, -0.135, 0.115, 0.135, 0.125, 0.14, 0.125, 0.16, 0.11, 0.15],
    cup: [0.09, -0.14, 0.13, 0.11, 0.145, 0.11, 0.145, 0.14, 0.12, 0.14, 0.08, -0.1],
};

function addVessel(stage: IStage, name: keyof typeof OUTLINES, material: Material, at: Triple, mass: number): Mesh {
    const outline = OUTLINES[name];
    const side = outline.flatMap((radius, index) => (index % 2 ? [] : new Vector3(radius, outline[index + 1])));
    const shape = [new Vector3(0, side[0].y), ...side, new Vector3(0, side.at(-1)!.y)];
    const mesh = CreateLathe(name, { shape, tessellation: 20 }, stage.scene);
    return addLoose(stage, mesh, material, at, PhysicsShapeType.CYLINDER, { mass, restitution: 0.25 });
}

function addBall(
    stage: IStage,
    material: Material,
    at: Triple,
    mass: number,
    restitution: number,
    diameter = 0.28,
): Mesh {
    const mesh = CreateSphere("ball", { diameter, segments: 12 }, stage.scene);
    return addLoose(stage, mesh, material, at, PhysicsShapeType.SPHERE, { mass, restitution, friction: 0.6 });
}

/** Each adds one prop, centred at the position given. */
export const THINGS = {
    "wooden crate": (stage, at) => addBlock(stage, "crate", { look: "Wood_Crate", size: [0.5, 0.5, 0.5], at, mass: 6 }),
    "tin can": (stage, at) => addVessel(stage, "can", getGlaze(stage.scene, "Tin", "#aebbc6"), at, 0.6),
    "glass bottle": (stage, at) => addVessel(stage, "bottle", getGlaze(stage.scene, "Glass", "#2fa56b", 0.75), at, 0.6),
    "china vase": (stage, at) => addVessel(stage, "vase", getGlaze(stage.scene, "China", "#e8f0ff"), at, 1.2),
    "plastic pot": (stage, at) => addVessel(stage, "cup", getGlaze(stage.scene, "Plastic", "#ffc226"), at, 0.2),
    "rubber ball": (stage, at) => addBall(stage, getGlaze(stage.scene, "Rubber", "#e2402f"), at, 0.5, 0.75),
    "steel ball": (stage, at) => addBall(stage, getGlaze(stage.scene, "Steel", "#66727f"), at, 3, 0.15),
    "stone block": (stage, at) =>
        addBlock(stage, "block", { look: "Stone_Paving", size: [0.4, 0.2, 0.24], at, mass: 9 }),
    "cardboard box": (stage, at) => addBlock(stage, "box", { look: "Cardboard", size: [0.5, 0.36, 0.4], at, mass: 1 }),
    cushion: (stage, at) => addBlock(stage, "cushion", { look: "Rug", size: [0.5, 0.14, 0.5], at, mass: 0.8 }),
    "steel pipe": addPipe,
    "steel sheet": addSheet,
    "oil drum": addDrum,
    marble: (stage, at) => {
        const marble = addBall(stage, getGlaze(stage.scene, "Glass_Blue", "#1f6fff"), at, 0.058, 0.6, 0.035);
        marble.name = "marble";
        return marble;
    },
    anvil: addAnvil,
    coin: addCoin,
} satisfies Record<string, (stage: IStage, at: Triple) => Mesh>;

/** A large domino that stands on `foot` and topples along x. */
export function addDomino(stage: IStage, [x, y, z]: Triple): Mesh {
    const domino = addBlock(stage, "domino", {
        look: "Wood_Timber",
        size: [0.06, 0.42, 0.22],
        at: [x, y + 0.21, z],
        mass: 0.5,
    });
    domino.material = getGlaze(stage.scene, "Wood_Painted", "#2b8fb0");
    return domino;
}
