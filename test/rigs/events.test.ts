// Blends and marks as a game meets them: through a `FootstepBehavior` and Foley's events.
import { AnimationEvent } from "@babylonjs/core/Animations/animationEvent.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import { FootstepBehavior } from "../../src/index.js";
import { animateByEngineTime, createRig, RUN, WALK } from "../support/rigs.js";
import { createStage } from "../steps/stage.js";

async function createWalker({ fps = 60, prepare = undefined, ...options } = {}) {
    const stage = await createStage({ fps, physics: false });
    animateByEngineTime(stage.scene);
    const rig = createRig(stage.scene, { skin: "none" });
    prepare?.(rig, stage.scene);
    const behavior = new FootstepBehavior({ animationGroups: rig.groups, ...options });
    rig.root.addBehavior(behavior, true);
    await stage.foley.whenReadyAsync();
    const times = [[], []];
    stage.foley.onEventObservable.add(({ foot }) => times[rig.feet.indexOf(foot)]?.push(stage.world.time));
    return { ...rig, stage, behavior, times, count: (seconds) => stage.run(seconds).length };
}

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

describe.each([15, 144])("at %d fps, one step for each footfall comes from", (fps) => {
    test("marks in code", async () => {
        const { behavior, walk, feet, count, times } = await createWalker({ fps });
        behavior.setFootfalls(
            walk,
            [10, 30, 50].map((frame, index) => ({ frame, foot: feet[index % 2] })),
        );
        walk.start(true);
        expect([count(5), ...times.map((own) => own.length)]).toEqual([15, 10, 5]);
    });

    test("marks in glTF extras", async () => {
        const prepare = ({ walk }) => (walk.metadata = { gltf: { extras: { footfalls: [10, 30, { time: 0.8 }] } } });
        const { walk, count } = await createWalker({ fps, prepare });
        walk.start(true);
        expect(count(5)).toBe(15);
    });

    test.each(["manual", "animation"])("an AnimationEvent in %s mode", async (mode) => {
        const { behavior, walk, feet, count } = await createWalker({ fps, mode });
        const { animation } = walk.targetedAnimations[0];
        feet.forEach((foot, leg) => animation.addEvent(new AnimationEvent(8 + 30 * leg, () => behavior.step(foot))));
        walk.start(true);
        expect(count(5)).toBe(10);
    });
});

describe("of clips without weights", () => {
    test("the one started last is heard, and the one under it when that stops", async () => {
        const { idle, walk, run, count } = await createWalker();
        run.start(true);
        expect(count(3)).toBe(10);
        walk.start(true);
        expect(count(3)).toBe(6);
        idle.start(true);
        expect(count(3)).toBe(0);
        idle.stop();
        expect(count(3)).toBe(6);
    });

    test("a higher play order wins over a later start", async () => {
        const { idle, walk, count } = await createWalker();
        walk.playOrder = 1;
        walk.start(true);
        idle.start(true);
        expect(count(3)).toBe(6);
    });

    test("none is heard under a weighted clip", async () => {
        const { idle, walk, count } = await createWalker();
        idle.start(true).weight = 1;
        walk.start(true);
        expect(count(3)).toBe(0);
    });

    test("one that leaves the legs alone hides nothing", async () => {
        const prepare = ({ groups, idle, hips }, scene) => {
            groups.push(new AnimationGroup("sway", scene));
            groups[3].addTargetedAnimation(idle.targetedAnimations[0].animation, hips);
        };
        const { groups, walk, count } = await createWalker({ prepare });
        walk.start(true);
        groups[3].start(true);
        expect(count(3)).toBe(6);
    });
});

test("an additive clip neither steps nor hides the walk under it, but its marks sound", async () => {
    const prepare = ({ run }) => AnimationGroup.MakeAnimationAdditive(run);
    const { behavior, walk, run, count } = await createWalker({ prepare });
    walk.start(true);
    run.start(true).weight = 1;
    expect(count(3)).toBe(6);
    walk.stop();
    expect(count(3)).toBe(0);
    behavior.setFootfalls(run, [{ frame: 10 }]);
    expect(count(3)).toBe(5);
});

test("a clip that is started again inside its own end callback keeps stepping", async () => {
    const { walk, count } = await createWalker();
    walk.onAnimationGroupEndObservable.addOnce(() => walk.start(true));
    walk.start(false);
    expect(count(4)).toBe(8);
});
