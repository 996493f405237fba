import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateFoleyAsync, FootstepBehavior } from "babylon-foley";

import { createPlayer } from "../kit/player.js";
import { addBlock, addRamp } from "../kit/props.js";
import { showRipples } from "../kit/ripples.js";
import { addMeadow } from "../kit/scenery.js";
import type { IStage } from "../kit/stage.js";
import { throwOnClick } from "../kit/throwing.js";

/** Crates, a ramp and a walk. Nothing is tagged: each surface is found from its material's name. */
export async function createYard(stage: IStage): Promise<void> {
    addMeadow(stage);
    addBlock(stage, "paving", { look: "Stone_Paving", size: [16, 0.2, 11], at: [0, -0.1, -3] });
    addBlock(stage, "path", { look: "Gravel", size: [4, 0.2, 12], at: [0, -0.1, 8.5] });
    addBlock(stage, "deck", { look: "Wood_Planks", size: [6, 0.2, 12], at: [-5, -0.1, 8.5] });
    addBlock(stage, "plate", { look: "Metal_Plate", size: [6, 0.2, 12], at: [5, -0.1, 8.5] });
    addRamp(stage, "ramp", { look: "Wood_Planks", foot: [2.6, 0, 2.2], width: 3.4, length: 5, slope: 24, heading: 35 });
    for (const at of [
        [-3.6, 0.4, 4],
        [-4.6, 0.4, 4.2],
        [-4.1, 1.2, 4.1],
    ] as const) {
        addBlock(stage, "box", { look: "Wood_Crate", size: [0.8, 0.8, 0.8], at, mass: 12 });
    }
    throwOnClick(stage, "throw a crate", (at) =>
        addBlock(stage, "crate", { look: "Wood_Crate", size: [0.65, 0.45, 0.65], at, mass: 6 }),
    );
    const { node, controller, animationGroups } = await createPlayer(stage, new Vector3(0, 0, -0.5));

    const foley = await CreateFoleyAsync(stage.scene);
    node.addBehavior(new FootstepBehavior({ controller, animationGroups }));

    showRipples(stage, foley);
}
