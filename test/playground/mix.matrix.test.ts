// The demos' background sounds against their footsteps, rendered from the demos themselves.
import { OfflineAudioContext } from "node-web-audio-api";

import { between, decibels, envelope, RATE, rms } from "../support/signals.js";
import { vector } from "../support/world.js";
import { FRAME, openStage, startDemoAsync } from "./page.js";

/** Seconds for the focus and the room to follow a teleport, and for which each sound is then measured. */
const [SETTLE, LISTEN] = [1.5, 2];

/** The weighting of ITU-R BS.1770, near enough: the ear makes little of the lowest bass, and more of the treble. */
async function weighAsync(buffer) {
    const context = new OfflineAudioContext(2, buffer.length, RATE);
    const source = Object.assign(context.createBufferSource(), { buffer });
    const [bass, treble] = ["highpass", "highshelf"].map((type) =>
        Object.assign(context.createBiquadFilter(), { type }),
    );
    [bass.frequency.value, treble.frequency.value, treble.gain.value] = [50, 1500, 4];
    source.connect(bass).connect(treble).connect(context.destination);
    source.start();
    const weighed = await context.startRendering();
    const [left, right] = [0, 1].map((channel) => weighed.getChannelData(channel).slice());
    return left.map((sample, at) => Math.hypot(sample, right[at]));
}

/**
 * At each spot, listens to the background alone, and then to the player's steps alone, or the others' if it has no `keys`.
 * Gives, in decibels, the background's mean level and that of the steps' loudest tenth of a second.
 * `restartKey` is pressed before each spot, so that the guard never gets to the player.
 */
async function measureAsync(loadAsync, playerName, spots, restartKey?) {
    const { world, stage, send } = openStage(1 / 60);
    const { scene, camera } = stage;
    const seconds = Object.keys(spots).length * (SETTLE + 2 * LISTEN + 1);
    const audioContext = new OfflineAudioContext(2, Math.ceil(seconds * RATE), RATE);
    camera.radius = 6;
    const foley = await startDemoAsync(stage, loadAsync, { audioContext });
    await foley.whenReadyAsync();
    const walkers = scene.transformNodes.flatMap((node) => node.getBehaviorByName("Footstep") ?? []);
    const player = walkers.find(({ attachedNode }) => attachedNode.name === playerName);
    const others = walkers.filter((walker) => walker !== player);
    const waitAsync = async (length) => {
        const from = world.time;
        while (world.time < from + length - 1e-6) {
            world.step(FRAME);
            await new Promise(setImmediate);
        }
        return [from, world.time];
    };
    const solo = (name) =>
        ["steps", "props", "sounds"].forEach((each) => (foley.category(each).volume = +(each === name)));

    const spans = [];
    for (const [name, { at, heading = 0, beta = 1.28, keys = ["KeyW"] }] of Object.entries(spots)) {
        if (restartKey) {
            send("keydown", restartKey);
        }
        player.controller.setPosition(vector(...at).addInPlaceFromFloats(0, 0.95, 0));
        others.forEach((walker) => (walker.enabled = keys.length === 0));
        Object.assign(camera, { alpha: -Math.PI / 2 - heading, beta });
        solo("sounds");
        await waitAsync(SETTLE);
        const background = await waitAsync(LISTEN);
        solo("steps");
        keys.forEach((code) => send("keydown", code));
        // By then a diver is under water.
        await waitAsync(1);
        const steps = await waitAsync(LISTEN);
        keys.forEach((code) => send("keyup", code));
        spans.push({ name, background, steps });
    }
    const sound = await weighAsync(await audioContext.startRendering());
    world.dispose();
    return Object.fromEntries(
        spans.map(({ name, background, steps }) => [
            name,
            {
                background: decibels(rms(between(sound, ...background))),
                steps: decibels(Math.max(...envelope(between(sound, ...steps), 0.1))),
            },
        ]),
    );
}

const TIPTOE = ["KeyW", "KeyC"];

const maskedIn = (levels) => Object.entries(levels).filter(([, { background, steps }]) => !(steps > background + 6));

test("the House's wind is heard, fainter indoors, and under every step; a diver's strokes are still heard", async () => {
    const east = Math.PI / 2;
    const spots = {
        porch: { at: [0, 0, -3.9] },
        tiptoeOnPorch: { at: [0, 0, -3.5], keys: TIPTOE },
        guardFromPorch: { at: [0, 0, -1.6], keys: [] },
        swimming: { at: [2, -4.4, 1.5], heading: east },
        diving: { at: [2, -4.4, 1.5], heading: east, beta: 0.7 },
        // Not straight after the porch, as the wind takes a few seconds to fade.
        bedroom: { at: [1, 3, 3], keys: TIPTOE },
    };
    const loadAsync = async () => (await import("../../playground/demos/house.js")).createHouse;
    const levels = await measureAsync(loadAsync, "thief", spots, "KeyR");
    const { porch, bedroom, swimming, diving } = levels;
    expect(maskedIn(levels)).toEqual([]);
    expect(porch.background).toBeGreaterThan(porch.steps - 25);
    expect(porch.background - bedroom.background).toBeGreaterThan(10);
    expect(diving.steps).toBeLessThan(swimming.steps - 3);
    expect(diving.steps).toBeGreaterThan(swimming.steps - 15);
});

test("the Trail's stream stands out from the wind on its bank, and hides no step there or in it", async () => {
    const levels = await measureAsync(
        async () => (await import("../../playground/demos/trail.js")).createTrail,
        "hiker",
        {
            farOff: { at: [-25, 0, -12] },
            tiptoeOnCarpet: { at: [7, 0, -9], keys: TIPTOE },
            bank: { at: [10.3, 0, -12], keys: TIPTOE },
            inStream: { at: [12.9, 0, -12] },
        },
    );
    expect(maskedIn(levels)).toEqual([]);
    expect(levels.bank.background - levels.farOff.background).toBeGreaterThan(5);
});
