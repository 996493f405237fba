import { RUN, WALK } from "../support/rigs.js";
import { testDressedRigs } from "./dressed-cases.js";
import { createWalker } from "./walker.js";

// FOLEY_RIG_RUNS sets the number of rigs, and FOLEY_RIG_SEED draws others.
testDressedRigs(Number(process.env.FOLEY_RIG_RUNS ?? 60), Number(process.env.FOLEY_RIG_SEED ?? 1));

describe("24 s of walk and run", () => {
    const mixes = {
        "half and half": () => 0.5,
        swept: (time) => time / 24,
        jittering: (time) => 0.5 + 0.06 * Math.sin(time * 97),
    };
    const cases = Object.keys(mixes).flatMap((mix) =>
        [15, 30, 60, 144].flatMap((fps) => ["synced", "free"].map((sync) => [mix, sync, fps])),
    );

    test.each(cases)("%s, %s, at %d fps, double no step and miss none", async (mix, sync, fps) => {
        const { stage, walk, run, times } = await createWalker({ fps });
        walk.start(true);
        run.start(true);
        run.syncAllAnimationsWith(sync === "synced" ? walk.animatables[0] : null);
        stage.run(24, () => {
            run.weight = Math.min(1, mixes[mix](stage.world.time));
            walk.weight = 1 - run.weight;
        });
        // Free clips disagree on when a foot lands, so the count is the leading clip's: in a sweep, the walk's 14
        // strides until the run outweighs it at 13.8 s, then the run's 17. In a jitter either may lead throughout.
        const freeCounts = { "half and half": [24], swept: [14 + 17], jittering: [24, 40] };
        for (const own of times) {
            const gaps = own.slice(1).map((time, index) => time - own[index]);
            expect(sync === "synced" ? [24] : freeCounts[mix]).toContain(own.length);
            expect(Math.min(...gaps)).toBeGreaterThan(RUN.seconds / 2);
            expect(Math.max(...gaps)).toBeLessThan(1.2 * WALK.seconds);
        }
    });
});
