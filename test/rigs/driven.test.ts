import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { createRig, Stage, WALK } from "../support/rigs.js";

let stage, rig, gait, walk;
beforeEach(async () => {
    stage = new Stage();
    rig = createRig(stage.scene, { skin: "none" });
    gait = new AnimatedGait(rig.root, rig.groups);
    walk = rig.walk;
    await gait.prepareAsync();
});
afterEach(() => stage.dispose());

/** Sends the walk to `secondsAt(time)` of its endless loop, after each frame's animations. Returns the strikes. */
function drive(seconds, fps, secondsAt) {
    let now = 0;
    const observer = stage.scene.onBeforeRenderObservable.add(() =>
        walk.goToFrame((((60 * secondsAt(now)) % 60) + 60) % 60),
    );
    const { strikes } = stage.play(gait, seconds, fps, (time) => (now = time));
    stage.scene.onBeforeRenderObservable.remove(observer);
    return strikes;
}
const feetOf = (strikes) => strikes.map(({ foot }) => rig.feet.indexOf(foot)).join("");
const tenths = (strikes) => strikes.map(({ time }) => Math.round(time * 10));

const holds = {
    paused: () => walk.start(true).pause(),
    "paused, and not a loop": () => walk.start(false).pause(),
    "at speedRatio 0": () => walk.start(true, 0),
    "at animationTimeScale 0": () => (walk.start(true).getScene().animationTimeScale = 0),
    "with animations disabled": () => (walk.start(true).getScene().animationsEnabled = false),
};

describe.each(Object.keys(holds))("a clip that is %s and moved by goToFrame", (hold) => {
    beforeEach(() => void holds[hold]());

    test.each([10, 30, 60, 144])("strikes each foot on time at %d fps", (fps) => {
        const strikes = drive(3, fps, (time) => time);
        expect(feetOf(strikes)).toBe("010101");
        strikes.forEach(({ time }, step) => expect(Math.abs(time - 0.1 - step / 2)).toBeLessThan(0.02 + 1 / fps));
        expect(gait.groundSpeed).toBeCloseTo(WALK.speed, 1);
    });

    test.each([0.25, 3, -1, -2].flatMap((pace) => [15, 144].map((fps) => [pace, fps])))(
        "has the steps and the speed of %d times its pace at %d fps",
        (pace, fps) => {
            drive(1, fps, (time) => pace * time);
            expect(drive(4, fps, (time) => pace * (1 + time))).toHaveLength(8 * Math.abs(pace));
            expect(gait.groundSpeed).toBeCloseTo(WALK.speed * Math.abs(pace), 1);
        },
    );

    test("strikes in reverse where the foot used to lift, and goes on after a turn", () => {
        expect(tenths(drive(4, 60, (time) => (time < 2 ? -time : time)))).toEqual([3, 8, 13, 18, 21, 26, 31, 36]);
    });

    test("keeps its steps and its speed between the ticks of a 10 Hz clock", () => {
        const speeds = [];
        const strikes = drive(3, 60, (time) => {
            speeds.push(gait.groundSpeed);
            return Math.floor(time * 10 + 1e-6) / 10;
        });
        expect(feetOf(strikes)).toBe("010101");
        speeds.slice(30).forEach((speed) => expect(speed).toBeCloseTo(WALK.speed, 1));
    });

    test("steps when the game moves it between renders", () => {
        expect(feetOf(stage.play(gait, 3, 60, (time) => walk.goToFrame((60 * time) % 60)).strikes)).toBe("010101");
        expect(gait.groundSpeed).toBeCloseTo(WALK.speed, 1);
    });

    test("sounds a mark on its first frame once it moves", () => {
        gait.setFootfalls(walk, [{ frame: 0 }]);
        expect(tenths(drive(2, 60, (time) => Math.max(0, time - 0.5)))).toEqual([5, 15]);
    });

    test("is silent and has no speed once the game's clock stops", () => {
        expect(feetOf(drive(2, 60, (time) => Math.min(time, 0.9)))).toBe("01");
        expect(gait.groundSpeed).toBe(0);
    });

    test.each([15, 60])("makes no step for single seeks at %d fps, even onto a footfall", (fps) => {
        const places = [0, 0.3, 0.7, gait.footfallsOf(walk)[0].frame / 60, 0.9, 0.5];
        expect(drive(3, fps, (time) => places[Math.floor(time * 2)])).toEqual([]);
        expect(feetOf(drive(1, fps, (time) => 0.5 + time))).toBe("10");
    });

    test("skips what a jump in the timeline skips", () => {
        expect(tenths(drive(2, 60, (time) => (time < 0.4 ? time : time + 7.4)))).toEqual([1, 7, 12, 17]);
    });
});

test("at speedRatio 0 Babylon undoes a goToFrame made between renders, and the gait's watch on it ends", () => {
    const { onBeforeAnimationsObservable } = stage.scene;
    walk.start(true, 0);
    stage.play(gait, 0.1, 60, () => walk.goToFrame(20));
    expect([walk.getCurrentFrame(), onBeforeAnimationsObservable.hasObservers()]).toEqual([0, true]);
    walk.stop();
    stage.play(gait, 0.1);
    expect(onBeforeAnimationsObservable.hasObservers()).toBe(false);
});

test("a clip that passes between Babylon and the game neither loses nor doubles a step", () => {
    walk.start(true);
    const played = stage.play(gait, 1.05).strikes;
    const start = walk.pause().getCurrentFrame() / 60;
    const driven = drive(1, 60, (time) => start + time + 1 / 60);
    walk.play();
    expect([played, driven, stage.play(gait, 1).strikes].map(feetOf)).toEqual(["01", "01", "01"]);
});
