// The built-in sounds in a page that has made none yet. Its scene draws nothing, so a frame's time is Foley's.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";

import { takeCache } from "../../src/sound/clips/take-cache.js";
import { CreateFoleyAsync } from "../../src/index.js";

const scene = new Scene(new NullEngine());
new FreeCamera("camera", Vector3.Zero(), scene);
scene.getEngine().getDeltaTime = () => 1000 / 60;
scene.render();

let foley;
const namesOf = (section) => Object.keys(foley.databases.at(-1).json[section]);
const trigger = (touch) => foley.trigger({ position: new Vector3(0, 0, 1), ...touch }).sounds[0].outcome;

// Finished takes arrive between frames. A listener before Foley's and one after it time what it does with them.
let receivingTime = 0;
window.Worker = class extends Worker {
    constructor(url, options) {
        if (location.search === "?no-worker") {
            throw new Error("This page has no workers.");
        }
        super(url, options);
        let start = 0;
        this.addEventListener("message", () => (start = performance.now()));
        const addLast = () => this.addEventListener("message", () => (receivingTime += performance.now() - start));
        this.addEventListener("message", addLast, { once: true });
    }
};

/** Returns the milliseconds that each frame took, with the worker's messages since the frame before. */
async function runAsync(frames, work) {
    const times = [];
    receivingTime = 0;
    for (let frame = 0; frame < frames; frame++) {
        const start = performance.now();
        work(frame);
        scene.render();
        times.push(performance.now() - start + receivingTime);
        receivingTime = 0;
        await new Promise((resolve) => setTimeout(resolve, 16 - times[frame]));
    }
    return times;
}

/** The longest time, in milliseconds, for which a 1 ms timer could not run during `workAsync`. */
async function longestHoldAsync(workAsync) {
    let longest = 0;
    let last = performance.now();
    const timer = setInterval(() => {
        longest = Math.max(longest, performance.now() - last);
        last = performance.now();
    }, 1);
    await workAsync();
    await new Promise((resolve) => setTimeout(resolve, 50));
    clearInterval(timer);
    return longest;
}

window.bench = {
    async createAsync() {
        // A step in every frame would fill the budget, and one that is refused is not late.
        const databases = [{ concurrencies: { footsteps: { max: 256 } } }];
        foley = await CreateFoleyAsync(scene, { maxVoices: 256, databases });
    },
    /** A first hit on half of the surfaces in the very first frame, and on the others, all at once, at two seconds. */
    async hitAsync() {
        const outcomes = [];
        const hitHalf = (half) =>
            namesOf("surfaces").forEach(
                (surface, at) => at % 2 === half && outcomes.push(trigger({ kind: "hit", surface })),
            );
        return { outcomes, times: await runAsync(121, (frame) => frame % 120 === 0 && hitHalf(frame / 120)) };
    },
    /** Every combination of surface, state, striker and condition, a new one in each frame. */
    async stepAsync() {
        const touches = namesOf("states").flatMap((state) =>
            namesOf("strikers").flatMap((striker) =>
                [undefined, "wet"].flatMap((condition) =>
                    namesOf("surfaces").map((surface) => ({ kind: "step", state, striker, condition, surface })),
                ),
            ),
        );
        const outcomes = [];
        let mostBytes = 0;
        const times = await runAsync(touches.length, (frame) => {
            outcomes.push(trigger(touches[frame]));
            mostBytes = Math.max(mostBytes, takeCache.bytes);
        });
        return { outcomes, times, mostBytes };
    },
    /** Loads a recording as a one-shot, a loop and a walk to slice, and plays each. */
    async loadLongAsync(url) {
        const database = {
            steps: [{ surface: "long", clips: [{ url, slice: "auto" }] }],
            sounds: { long: { clips: [url] } },
        };
        const load = await longestHoldAsync(() => foley.loadDatabaseAsync(database));
        let outcome;
        const play = await longestHoldAsync(() => {
            [true, false].forEach((loop) => foley.play("long", { loop }));
            outcome = trigger({ kind: "step", surface: "long" });
            scene.render();
        });
        return { load, play, isPlaying: outcome === "played" && foley.voices.length >= 2 };
    },
    /** What the browser's own decoder holds the thread for, with no Foley. */
    async decodeLongAsync() {
        const bytes = await (await fetch("long.wav")).arrayBuffer();
        const context = new AudioContext();
        return longestHoldAsync(() => context.decodeAudioData(bytes));
    },
};
