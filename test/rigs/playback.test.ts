import { AnimationGroupMask, AnimationGroupMaskMode } from "@babylonjs/core/Animations/animationGroupMask.js";
import fc from "fast-check";

import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { createRig, RUN, Stage, WALK } from "../support/rigs.js";

let stage, rig, gait, idle, walk, run;
function setUp() {
    stage = new Stage();
    rig = createRig(stage.scene, { skin: "none" });
    ({ idle, walk, run } = rig);
    gait = preparedGait();
}
function preparedGait() {
    const prepared = new AnimatedGait(rig.root, rig.groups);
    rig.groups.forEach((group) => prepared.footfallsOf(group));
    return prepared;
}
function startOver() {
    stage.dispose();
    setUp();
}
beforeEach(setUp);
afterEach(() => stage.dispose());

const strikesIn = (...args) => stage.play(gait, ...args).strikes;
const tenths = (steps) => steps.map(({ time }) => Math.round(time * 10));
const gapsOf = (strikes) =>
    rig.feet.flatMap((foot) => {
        const times = strikes.filter((strike) => strike.foot === foot).map((strike) => strike.time);
        return times.slice(1).map((time, index) => time - times[index]);
    });

describe("one clip", () => {
    test.each([15, 30, 60, 144])("strikes and lifts each foot in turn at %d fps", (fps) => {
        walk.start(true);
        const { strikes, lifts } = stage.play(gait, 3, fps);
        expect(strikes.map(({ foot }) => rig.feet.indexOf(foot))).toEqual([0, 1, 0, 1, 0, 1]);
        strikes.forEach(({ time }, step) => expect(Math.abs(time - 0.1 - step / 2)).toBeLessThan(0.02 + 1 / fps));
        expect(lifts.map(({ foot }) => rig.feet.indexOf(foot))).toEqual([0, 1, 0, 1, 0]);
    });

    test("sounds a mark once a cycle, wherever it is and however the clip is played", () => {
        const frames = fc.oneof(fc.constantFrom(0, 59, 60), fc.double({ min: 0, max: 60, noNaN: true }));
        const speeds = fc.constantFrom(-3, -1, 0.5, 1, 2, 6);
        const property = fc.property(frames, speeds, fc.integer({ min: 15, max: 144 }), (frame, speed, fps) => {
            startOver();
            gait.setFootfalls(walk, [{ frame }]);
            walk.start(true, speed);
            strikesIn(0.37, fps);
            expect(strikesIn(2, fps)).toHaveLength(2 * Math.abs(speed));
        });
        fc.assert(property, { seed: 1, numRuns: 60 });
    });

    test("in reverse, strikes where the foot used to lift", () => {
        walk.start(true, -1);
        expect(tenths(strikesIn(2))).toEqual([3, 8, 13, 18]);
    });

    test("plays backwards when `from` is after `to`", () => {
        walk.start(true, 1, 60, 0);
        expect(tenths(strikesIn(2))).toEqual([3, 8, 13, 18]);
    });

    test("loses no step to frames longer than the scene's clock allows", () => {
        walk.start(true);
        expect(strikesIn(4.4, 2.5)).toHaveLength(8);
    });

    test("follows the scene's animation time scale", () => {
        stage.scene.animationTimeScale = 2;
        walk.start(true);
        expect(strikesIn(2)).toHaveLength(8);
    });

    test("sounds marks on its first and last frames when played once, and each time again", () => {
        gait.setFootfalls(walk, [{ frame: 0 }, { frame: 60 }]);
        for (let round = 0; round < 2; round++) {
            walk.start(false);
            expect(tenths(strikesIn(2, 30))).toEqual([0, 10]);
        }
    });

    test("keeps stepping when the game restarts it as it ends", () => {
        expect(strikesIn(4, 60, () => walk.isStarted || walk.start(false))).toHaveLength(8);
    });

    test("sounds only the part that is played", () => {
        walk.start(true, 1, 30, 60);
        expect(strikesIn(2).map(({ foot }) => foot)).toEqual(Array(4).fill(rig.feet[1]));
    });

    test("skips what a seek skips, and goes on from there", () => {
        walk.start(true);
        strikesIn(0.05);
        walk.goToFrame(48);
        expect(tenths(strikesIn(1))).toEqual([3, 8]);
    });

    test("does not repeat a step that a short seek takes it back over", () => {
        walk.start(true);
        expect(strikesIn(0.25)).toHaveLength(1);
        walk.goToFrame(0);
        expect(strikesIn(0.3)).toEqual([]);
    });

    test("is silent and still while paused or stopped", () => {
        walk.start(true);
        strikesIn(0.3);
        walk.pause();
        expect([strikesIn(1), gait.groundSpeed]).toEqual([[], 0]);
        walk.play();
        expect(tenths(strikesIn(0.5))).toEqual([3]);
        walk.stop();
        expect([strikesIn(1), gait.groundSpeed]).toEqual([[], 0]);
    });

    test("is silent when a mask keeps it from the legs", () => {
        walk.mask = new AnimationGroupMask(
            rig.feet.map((foot) => foot.name),
            AnimationGroupMaskMode.Exclude,
        );
        walk.start(true);
        expect(strikesIn(2)).toEqual([]);
        walk.stop().mask = null;
        walk.start(true);
        expect(strikesIn(2)).toHaveLength(4);
    });

    test("has its ground speed in world units, at its speed ratio", () => {
        rig.root.scaling.setAll(2);
        rig.root.rotation.y = 1;
        run.start(true, -1.5);
        strikesIn(0.1);
        expect(gait.groundSpeed).toBeCloseTo(RUN.speed * 3, 1);
    });
});

describe("blends", () => {
    const mixes = {
        "half and half": () => 0.5,
        swept: (time) => time / 24,
        jittering: (time) => 0.5 + 0.06 * Math.sin(time * 97),
        "swinging wildly": (time) => 0.5 + 0.45 * Math.sin(time * 5.3),
    };
    function blend(mix, fps, synced) {
        walk.start(true);
        run.start(true);
        run.syncAllAnimationsWith(synced ? walk.animatables[0] : null);
        return strikesIn(24, fps, (time) => {
            run.weight = mixes[mix](time);
            walk.weight = 1 - run.weight;
        });
    }
    const cases = Object.keys(mixes).flatMap((mix) => [15, 60, 144].map((fps) => [mix, fps]));

    test.each(cases)("of synced clips, %s at %d fps, give each step once", (mix, fps) => {
        const strikes = blend(mix, fps, true);
        expect(strikes.map(({ foot }) => rig.feet.indexOf(foot)).join("")).toBe("01".repeat(24));
    });

    test.each(cases)("of free clips, %s at %d fps, neither double a step nor fall silent", (mix, fps) => {
        const gaps = gapsOf(blend(mix, fps, false));
        expect(gaps.length).toBeGreaterThanOrEqual(46);
        expect(Math.min(...gaps)).toBeGreaterThan(RUN.seconds / 2 - 0.001);
        expect(Math.max(...gaps)).toBeLessThan(1.5 * WALK.seconds + 1 / fps);
    });

    test("with an idle step only once the walk can be seen, and without a burst", () => {
        idle.start(true);
        walk.start(true);
        const strikes = strikesIn(6, 60, (time) => {
            walk.weight = time < 2 ? 0 : time < 4.3 ? 0.1 : 0.4;
            idle.weight = 1 - walk.weight;
        });
        expect(tenths(strikes)).toEqual([46, 51, 56]);
    });

    test("cut from one clip to another at any moment never double a step", () => {
        for (let moment = 1; moment < 2; moment += 0.05) {
            startOver();
            walk.start(true);
            const strikes = strikesIn(3, 60, (time) => time >= moment && walk.stop() && run.start(true));
            expect(Math.min(...gapsOf(strikes))).toBeGreaterThan(RUN.seconds / 2 - 0.001);
        }
    });
});

describe("marks", () => {
    test("replace detection for one walker, until they are taken away", () => {
        const other = preparedGait();
        const toe = rig.feet[1].getChildren()[0];
        gait.setFootfalls(walk, [{ frame: 24, foot: toe }, { frame: 18, foot: toe }, { frame: 48 }]);
        walk.start(true);
        const strikes = strikesIn(1);
        expect(tenths(strikes)).toEqual([3, 4, 8]);
        expect(strikes.map(({ foot }) => foot)).toEqual([rig.feet[1], rig.feet[1], null]);
        expect(other.footfallsOf(walk)).toHaveLength(2);
        gait.setFootfalls(walk, []);
        expect([strikesIn(1), gait.groundSpeed]).toEqual([[], 0]);
        gait.setFootfalls(walk, null);
        expect(tenths(strikesIn(1))).toEqual([1, 6]);
    });

    test("come from the glTF extra, as frames or times", () => {
        idle.metadata = { gltf: { extras: { footfalls: [6, { time: 1.5, foot: rig.feet[0].name }, { frame: 30 }] } } };
        gait = preparedGait();
        idle.start(true);
        const strikes = strikesIn(2);
        expect(tenths(strikes)).toEqual([1, 5, 15]);
        expect(strikes.map(({ foot }) => foot)).toEqual([null, null, rig.feet[0]]);
    });

    test.each([
        ["12, 40", "must be a list"],
        [[61], "from 0 to 60, not 61"],
        [["6"], 'not "6"'],
        [[{ foot: "joint4" }], "needs a frame"],
        [[{ frame: 3, foot: "Hoof" }], '"Hoof" is not a node'],
    ])("in a malformed extra, %j, are refused with the cause", (footfalls, message) => {
        walk.metadata = { gltf: { extras: { footfalls } } };
        expect(() => new AnimatedGait(rig.root, rig.groups)).toThrow(message);
    });

    test("of another character's clip are not heard, nor is a clip that was only asked about", () => {
        const stranger = createRig(stage.scene);
        stranger.walk.metadata = { gltf: { extras: { footfalls: [6] } } };
        gait = new AnimatedGait(rig.root, [idle, ...stranger.groups]);
        expect(gait.footfallsOf(walk)).toHaveLength(2);
        [walk, stranger.walk, stranger.run].forEach((group) => group.start(true));
        expect(strikesIn(1)).toEqual([]);
        gait.setFootfalls(walk, null);
        expect(strikesIn(1)).toHaveLength(2);
    });

    test("that are refused change nothing", () => {
        gait.setFootfalls(walk, [{ frame: 5 }]);
        expect(() => gait.setFootfalls(walk, [{ frame: 1 }, { frame: NaN }])).toThrow("not NaN");
        expect(gait.footfallsOf(walk)).toEqual([{ frame: 5 }]);
    });
});
