import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import {
    CreateFoleyAsync,
    FoleyZoneBehavior,
    FootstepBehavior,
    type IFoleyDatabaseJson,
    type IFoleyVoice,
    MovableSoundBehavior,
} from "babylon-foley";

import { showAction, showStatus } from "../kit/hud.js";
import { createPlayer } from "../kit/player.js";
import { showRipples } from "../kit/ripples.js";
import type { IStage } from "../kit/stage.js";
import { addCar } from "../kit/trail/car.js";
import { addLandscape } from "../kit/trail/landscape.js";
import { createClown, createGuard } from "../kit/trail/people.js";
import { createRain } from "../kit/trail/rain.js";
import { WIND } from "../kit/wind.js";

/** Metres from which the guard hears a step of intensity 1. */
const EARSHOT = 14;

const HUM = { model: "creak", slipRate: 100, frequency: 100, topFrequency: 900, unevenness: 0, grains: 0 } as const;
const STREAM = { model: "slide", frequency: 400, topFrequency: 3000, ring: 1, unevenness: 0.6, grains: 1 } as const;
const RAIN = { model: "slide", noise: 0.2, ring: 0, thump: 0, unevenness: 0, grains: 2, grainRate: 1500 } as const;
const SQUEAK = { model: "hit", frequency: 1500, modes: 2, damping: 30, ring: 2, noise: 0, thump: 0 } as const;

const AMBIENCE: IFoleyDatabaseJson = {
    sounds: {
        hum: { clips: [{ synth: HUM }], volume: 0.5 },
        wind: { clips: [{ synth: WIND }], volume: 0.08 },
        stream: { clips: [{ synth: STREAM }], volume: 0.15 },
        rain: { clips: [{ synth: RAIN }], volume: 0.15 },
    },
};

/** An overlay plays on top of the ground's own step. Wet shoes squeak a second time, higher. */
const SQUEAKY_SHOES: IFoleyDatabaseJson = {
    steps: [
        { overlay: true, clips: [{ synth: SQUEAK }], volume: 0.4, pitch: [0.9, 1.15] },
        { overlay: true, condition: "wet", clips: [{ synth: SQUEAK }], volume: 0.3, pitch: [1.4, 1.7] },
    ],
};

/** A walk over every ground, past a guard who listens. Each surface is found from its material's name. */
export async function createTrail(stage: IStage): Promise<void> {
    const { puddle, stream, machine } = addLandscape(stage);
    const wheels = addCar(stage);
    const player = await createPlayer(stage, new Vector3(0, 0, -8));
    const clown = await createClown(stage, new Vector3(5, 0, -5), new Vector3(5, 0, 8));
    const guard = await createGuard(stage, new Vector3(-3, 0, 0));
    const switchRain = createRain(stage);

    const foley = await CreateFoleyAsync(stage.scene, { databases: [AMBIENCE], builtInEffects: true });
    foley.play("wind", { loop: true });
    foley.play("hum", { at: machine, loop: true });
    // Heard from its nearest point, wherever the player walks along it.
    foley.play("stream", { at: stream, area: true, loop: true });
    for (const water of [puddle, stream]) {
        water.addBehavior(new FoleyZoneBehavior({ surface: "water" }));
    }
    for (const wheel of wheels) {
        wheel.addBehavior(new MovableSoundBehavior({ source: "ground" }));
    }

    const footsteps = new FootstepBehavior({ controller: player.controller, animationGroups: player.animationGroups });
    player.node.addBehavior(footsteps);
    // With no state, the speed tells a walk from a run.
    player.onGaitObservable.add((gait) => (footsteps.state = gait === "tiptoe" ? "tiptoe" : null));

    const { controller, animationGroups } = clown;
    clown.node.addBehavior(new FootstepBehavior({ controller, animationGroups, databases: [SQUEAKY_SHOES] }));

    foley.onEventObservable.add(({ node, position, intensity }) => {
        if (node === player.node && Vector3.Distance(position, guard.node.position) < EARSHOT * intensity) {
            guard.turnTowards(position);
        }
    });

    let rain: IFoleyVoice | null = null;
    const labelRain = showAction("R", "start the rain", () => {
        const isRaining = switchRain();
        foley.condition = isRaining ? "wet" : null;
        rain?.stop(1);
        rain = isRaining ? foley.play("rain", { loop: true }) : null;
        labelRain(isRaining ? "stop the rain" : "start the rain");
    });
    // Distance is measured from what the camera looks at, so the player is still heard from far overhead.
    const labelView = showAction("V", "overhead", () => labelView(player.switchView()));
    showStatus("Can you pass the guard unheard?");
    showRipples(stage, foley);
}
