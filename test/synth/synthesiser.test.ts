import { OfflineAudioContext } from "node-web-audio-api";

import { Synthesiser } from "../../src/clips/synthesiser.js";

const TAKES = [0, 1, 2, 3, 4, 5];

// Each piece of work takes a millisecond, whatever the machine.
const realNow = performance.now;
beforeAll(() => {
    let clock = 0;
    performance.now = () => clock++;
});
afterAll(() => (performance.now = realNow));

/** A real-time synthesiser past its warm-up, with six takes of each of 40 recipes to make ahead. */
function createBusy(firstFrequency) {
    const synthesiser = new Synthesiser(new OfflineAudioContext(1, 1, 44100), false);
    synthesiser.endFrame(3);
    const sources = Array.from({ length: 40 }, (_, index) =>
        synthesiser.sourceOf({ model: "step", frequency: firstFrequency + index }, 6, "attack"),
    );
    sources.forEach((source) => TAKES.forEach(source.makeAhead));
    const run = (frames, seconds) => Array.from({ length: frames }, () => synthesiser.endFrame(seconds));
    return { last: sources.at(-1), run };
}

test("once a recipe plays, its other takes are made before those of recipes that have not", () => {
    const { last, run } = createBusy(100);
    expect(last.take(0)).toBeNull();
    run(200, 1 / 60);
    expect(TAKES.filter((take) => !last.take(take))).toEqual([]);
});

test("a slow frame gets more ahead than a quick one", () => {
    const readyAfter = (seconds, frequency) => {
        const { last, run } = createBusy(frequency);
        last.take(0);
        run(40, seconds);
        return TAKES.filter((take) => last.take(take)).length;
    };
    expect(readyAfter(1 / 20, 300)).toBeGreaterThan(readyAfter(1 / 60, 200));
});
