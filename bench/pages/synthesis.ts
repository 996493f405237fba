// The built-in sounds in a page that has made none yet. Its scene draws nothing, so a frame's time is Foley's.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";

import { synthesisedBytes, Synthesiser } from "../../src/clips/synthesiser.js";
import { CreateFoleyAsync } from "../../src/index.js";

const scene = new Scene(new NullEngine());
new FreeCamera("camera", Vector3.Zero(), scene);
scene.getEngine().getDeltaTime = () => 1000 / 60;
scene.render();

let foley;
const namesOf = (section) => Object.keys(foley.databases[0].json[section]);
const trigger = (touch) => foley.trigger({ position: new Vector3(0, 0, 1), ...touch }).sounds[0].outcome;

// All synthesis goes through this one method.
let synthesisTime = 0;
const { run } = Synthesiser.prototype;
Synthesiser.prototype.run = function (...parameters) {
    const start = performance.now();
    const isDone = run.apply(this, parameters);
    synthesisTime += performance.now() - start;
    return isDone;
};

/** Returns the milliseconds that each frame took, and how many of them went to synthesis. */
async function runAsync(frames, work) {
    const times = [];
    for (let frame = 0; frame < frames; frame++) {
        const start = performance.now();
        synthesisTime = 0;
        work(frame);
        scene.render();
        times.push({ whole: performance.now() - start, synthesis: synthesisTime });
        await new Promise((resolve) => setTimeout(resolve, 16 - times[frame].whole));
    }
    return times;
}

window.bench = {
    async createAsync() {
        foley = await CreateFoleyAsync(scene, { maxVoices: 256 });
    },
    /** A first hit on half of the surfaces in the very first frame, and on the others, all at once, at two seconds. */
    async hitAsync() {
        const outcomes = [];
        const hitHalf = (half) =>
            namesOf("surfaces").forEach(
                (surface, at) => at % 2 === half && outcomes.push(trigger({ kind: "hit", surface })),
            );
        await runAsync(120, (frame) => frame === 0 && hitHalf(0));
        return { outcomes, times: await runAsync(1, () => hitHalf(1)) };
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
            mostBytes = Math.max(mostBytes, synthesisedBytes());
        });
        return { outcomes, times, mostBytes };
    },
};
