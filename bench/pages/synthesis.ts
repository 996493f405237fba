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
};
