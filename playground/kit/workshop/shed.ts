import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { addCabinet, addDoor, type IJointedPart } from "./joinery.js";
import type { Look } from "../looks.js";
import { addBlock, addRamp, type Triple } from "../props.js";
import { addMeadow } from "../scenery.js";
import type { IStage } from "../stage.js";

/** Metres above the floor. */
export const BENCH_TOP = 0.9;
export const SHELF_TOP = 1.9;

/** All of the workshop that is fixed in place. Returns its drawers and its door. */
export function addShed(stage: IStage): IJointedPart[] {
    const add = (name: string, look: Look, size: Triple, at: Triple): Mesh => addBlock(stage, name, { look, size, at });
    addMeadow(stage);
    add("paving", "Stone_Paving", [16, 0.2, 13], [0, -0.12, -1]);
    add("floor", "Wood_Planks", [9, 0.2, 5], [0, -0.1, 0.5]);
    add("rug", "Rug", [2.4, 0.02, 1.6], [-0.4, 0.01, -0.9]);
    add("plate", "Metal_Plate", [2, 0.02, 2], [2.2, 0.01, -0.2]);

    add("wall", "Brick", [7.2, 2.8, 0.24], [-0.9, 1.4, 3]);
    add("lintel", "Brick", [1.2, 0.6, 0.24], [3.3, 2.5, 3]);
    const jamb = add("wall", "Brick", [0.6, 2.8, 0.24], [4.2, 1.4, 3]);
    add("low wall", "Brick", [0.24, 0.9, 3.4], [-4.38, 0.45, 1.18]);
    add("beam", "Wood_Timber", [9.4, 0.2, 0.36], [0, 2.9, 3]);
    add("shelf", "Wood_Timber", [3.6, 0.06, 0.45], [-1.6, SHELF_TOP - 0.03, 2.66]);

    add("bench", "Wood_Timber", [5, 0.1, 1], [-1.4, BENCH_TOP - 0.05, 0.6]);
    for (const x of [-3.7, -1.4, 0.9]) {
        for (const z of [0.22, 0.98]) {
            add("leg", "Wood_Timber", [0.12, BENCH_TOP - 0.1, 0.12], [x, (BENCH_TOP - 0.1) / 2, z]);
        }
    }
    const look = "Metal_Plate";
    addRamp(stage, "chute", { look, foot: [-2.3, BENCH_TOP, 0.6], width: 0.6, length: 1.6, slope: 22, heading: -90 });
    addRamp(stage, "ramp", {
        look: "Wood_Timber",
        foot: [-2, 0, -1.2],
        width: 1.1,
        length: 2.2,
        slope: 27,
        heading: -90,
    });

    return [...addCabinet(stage, [1.6, 0, 2.5]), addDoor(stage, jamb, [3.3, 0, 2.84])];
}
