import { FootstepBehavior } from "../../src/index.js";
import { between, levelAt, onset, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

test("a row's lift sounds just after the other foot comes down, and makes no event", async () => {
    const studio = await openStudioAsync({
        seconds: 1,
        database: { steps: [{ clips: ["step.wav"], lift: { clips: ["lift.wav"] } }] },
        files: { "step.wav": tone(0.05, 400), "lift.wav": tone(0.05, 3000) },
    });
    const walker = studio.world.addNode("walker", vector());
    walker.addBehavior(new FootstepBehavior({ mode: "interval", interval: 0.6 }), true);
    const { mono } = await studio.finishAsync(() => (walker.position.x += 1 / 60));
    expect(studio.errors).toEqual([]);
    expect(studio.events).toHaveLength(2);
    const [first, second] = studio.events.map((event) => event.time);
    const afterSecond = between(mono, second + 0.08);
    expect(Math.abs(onset(afterSecond) - 0.03)).toBeLessThan(0.025);
    expect(levelAt(afterSecond, 3000)).toBeGreaterThan(10 * levelAt(afterSecond, 400));
    expect(levelAt(afterSecond, 3000)).toBeGreaterThan(10 * levelAt(between(mono, first, second), 3000));
});
