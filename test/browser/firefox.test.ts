import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { toWav, tone } from "../support/signals.js";
import { runInFirefoxAsync } from "./harness/firefox.js";
import { buildPage } from "./harness/site.js";

let result;
beforeAll(async () => {
    const folder = await buildPage("test/browser/pages/smoke.ts");
    writeFileSync(join(folder, "beep.wav"), toWav(tone(0.2, 3000)));
    result = await runInFirefoxAsync(folder);
    expect(result.errors).toEqual([]);
});

test("a step through Babylon's audio engine plays, or is told as locked where no sound card lets it run", () => {
    expect(result.live.outcome).toBe(result.live.isRunning ? "played" : "locked");
});

test("HRTF keeps right on the right when Babylon turns the context's listener", () => {
    expect(result.turned.right).toBeGreaterThan(1.5 * result.turned.left);
});

describe.each(["stereo", "hrtf"])("rendered offline with %s panning", (panning) => {
    test("a game's hits, slides, rolls and steps are heard, and end with the game", () => {
        const { played, left, right, tail } = result[panning].game;
        expect(played).toEqual(["hit", "roll", "slide", "step"]);
        expect(Math.min(left, right)).toBeGreaterThan(1e-3);
        expect(tail).toBeLessThan(1e-5);
    });

    test("a recording is louder in the nearer ear", () => {
        const { onLeft, onRight } = result[panning];
        expect(onLeft.left).toBeGreaterThan(1.5 * onLeft.right);
        expect(onRight.right).toBeGreaterThan(1.5 * onRight.left);
    });
});
