import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { CreateFoleyAsync } from "babylon-foley";

import { showAction, showStatus } from "../kit/hud.js";
import { showRipples } from "../kit/ripples.js";
import { holdUntilHeard } from "../kit/sound-on.js";
import type { IStage } from "../kit/stage.js";
import { throwOnClick } from "../kit/throwing.js";
import { frameView } from "../kit/view.js";
import { dragProps } from "../kit/workshop/dragging.js";
import { useImpulseThreshold } from "../kit/workshop/impulse-threshold.js";
import { addShed, BENCH_TOP, SHELF_TOP } from "../kit/workshop/shed.js";
import { addDomino, THINGS } from "../kit/workshop/things.js";

/** A ball runs down the chute into the dominoes, which push a can off the bench. A crate slides down the ramp. */
function setUpProps(stage: IStage): Mesh[] {
    return [
        THINGS["steel ball"](stage, [-3.6, BENCH_TOP + 0.75, 0.6]),
        ...Array.from({ length: 9 }, (_, index) => addDomino(stage, [-1.5 + 0.28 * index, BENCH_TOP, 0.6])),
        THINGS["tin can"](stage, [1.05, BENCH_TOP + 0.16, 0.6]),
        THINGS["wooden crate"](stage, [-3.5, 1.25, -1.2]),
        THINGS["rubber ball"](stage, [2.2, 2.2, 0.1]),
        ...[-3.05, -2.6].map((x) => THINGS["glass bottle"](stage, [x, SHELF_TOP + 0.22, 2.65])),
        ...[-1.9, -0.15].map((x) => THINGS["china vase"](stage, [x, SHELF_TOP + 0.2, 2.65])),
        THINGS["plastic pot"](stage, [-1.3, SHELF_TOP + 0.14, 2.65]),
        THINGS["tin can"](stage, [-0.75, SHELF_TOP + 0.16, 2.65]),
        THINGS["cardboard box"](stage, [1.4, 1.48, 2.5]),
        THINGS["wooden crate"](stage, [3.8, 0.25, 0.6]),
        THINGS["stone block"](stage, [3.8, 0.6, 0.6]),
        THINGS.cushion(stage, [2.4, 0.09, -0.9]),
        THINGS["steel pipe"](stage, [-0.5, 0.03, -0.05]),
        THINGS["steel sheet"](stage, [2.2, 0.002, 1.3]),
        THINGS["oil drum"](stage, [2.9, 0.46, 0.4]),
        THINGS.marble(stage, [-1.9, BENCH_TOP + 0.018, 0.22]),
        THINGS.coin(stage, [0.6, BENCH_TOP + 0.5, 0.25]),
        THINGS.anvil(stage, [0.3, 0.145, -1.1]),
    ];
}

/** Props of every material, a cabinet and a door. One line gives all of them sound. */
export async function createWorkshop(stage: IStage): Promise<void> {
    const foley = await CreateFoleyAsync(stage.scene);
    showRipples(stage, foley, { scale: 0.6, isOnTop: true });

    frameView(stage, [1.5, 2.9, -5.2], [-0.05, 0.85, 0.6]);
    const parts = addShed(stage);
    dragProps(stage, parts);

    let props = setUpProps(stage);
    holdUntilHeard(stage);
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
