// Blends and marks as a game meets them: through a `FootstepBehavior` and Foley's events.
import { AnimationEvent } from "@babylonjs/core/Animations/animationEvent.js";
import { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import { createWalker } from "./walker.js";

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
        idle.stop();
        expect(count(3)).toBe(6);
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
