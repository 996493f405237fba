import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CreateFoleyAsync } from "babylon-foley";

import { dragProps } from "../kit/dragging.js";
import { showAction, showStatus } from "../kit/hud.js";
import { useImpulseThreshold } from "../kit/impulse-threshold.js";
import { showRipples } from "../kit/ripples.js";
import { addShed, BENCH_TOP, SHELF_TOP } from "../kit/shed.js";
import type { IStage } from "../kit/stage.js";
import { addDomino, THINGS } from "../kit/things.js";
import { throwOnClick } from "../kit/throwing.js";
import { frameView } from "../kit/view.js";

/** A ball runs down the chute into the dominoes, which push a can off the bench. A crate slides down the ramp. */
function setUpProps(stage: IStage): Mesh[] {
    const onShelf = ["glass bottle", "glass bottle", "china vase", "plastic pot", "tin can", "china vase"] as const;
    return [
        THINGS["steel ball"](stage, [-3.6, BENCH_TOP + 0.75, 0.6]),
        ...Array.from({ length: 9 }, (_, index) => addDomino(stage, [-1.5 + 0.28 * index, BENCH_TOP, 0.6])),
        THINGS["tin can"](stage, [1.05, BENCH_TOP + 0.16, 0.6]),
        THINGS["wooden crate"](stage, [-3.5, 1.25, -1.2]),
        THINGS["rubber ball"](stage, [2.4, 2.2, -0.4]),
        ...onShelf.map((name, index) => THINGS[name](stage, [-3.05 + 0.58 * index, SHELF_TOP + 0.22, 2.65])),
        THINGS["cardboard box"](stage, [1.4, 1.48, 2.5]),
        THINGS["wooden crate"](stage, [3.8, 0.25, 0.6]),
        THINGS["stone block"](stage, [3.8, 0.6, 0.6]),
        THINGS.cushion(stage, [0.2, 0.09, -1.2]),
    ];
}

/** Props of every material, a cabinet and a door. One line gives all of them sound. */
export async function createWorkshop(stage: IStage): Promise<void> {
    const foley = await CreateFoleyAsync(stage.scene);
    showRipples(stage, foley, 0.6);

    frameView(stage, [1.7, 3.1, -5.8], [-0.1, 0.85, 0.6]);
    const parts = addShed(stage);
    dragProps(
        stage,
        parts.map(({ mesh }) => mesh),
    );

    let props = setUpProps(stage);
    const replay = (): void => {
        props.forEach((prop) => prop.dispose());
        props = setUpProps(stage);
    };
    showAction("Space", "replay", replay);
    showAction("O", "drawers and door", () => parts.forEach((part) => part.fling()));

    const things = Object.entries(THINGS);
    let chosen = 0;
    throwOnClick(stage, "throw", (at) => {
        const prop = things[chosen][1](stage, at);
        props.push(prop);
        return prop;
    });
    const labelThing = showAction("N", `in hand: ${things[chosen][0]}`, () => {
        chosen = (chosen + 1) % things.length;
        labelThing(`in hand: ${things[chosen][0]}`);
    });

    let restoreFoley: (() => void) | null = null;
    const labelSwitch = showAction("T", "sound: babylon-foley", () => {
        restoreFoley?.();
        restoreFoley = restoreFoley ? null : useImpulseThreshold(stage, foley);
        labelSwitch(restoreFoley ? "sound: impulse threshold" : "sound: babylon-foley");
        showStatus(restoreFoley ? "The same clips, played when a new contact's impulse passes a threshold." : "");
        replay();
    });
}
