import { createStage, distinct } from "./stage.js";
import { testUnevenMoves } from "./uneven-cases.js";

testUnevenMoves([30]);

test.each(["interval", "loop"])("in %s mode, steps return after an infinite interval", async (mode) => {
    const stage = await createStage();
    const { behavior, walk } = stage.addWalker({ mode });
    behavior.interval = Infinity;
    walk(1, 1.4);
    expect(walk(2, 1.4)).toEqual([]);
    behavior.interval = 0.5;
    const steps = walk(2.2, 1.4);
    expect([steps.length, distinct(steps, "state")]).toEqual([4, ["walk"]]);
});
