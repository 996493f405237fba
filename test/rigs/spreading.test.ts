import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { createRig, Stage, WALK } from "../support/rigs.js";

let stage;
beforeEach(() => (stage = new Stage()));
afterEach(() => stage.dispose());

/** The frames that each of some rigs, all set up at once, takes to know its feet. */
function framesToFeet(rigs) {
    const gaits = rigs.map(({ root, groups }) => new AnimatedGait(root, groups));
    const frames = gaits.map(() => 0);
    while (gaits.some((gait) => gait.knownFeet.length === 0)) {
        stage.step(1 / 60);
        for (const [index, gait] of gaits.entries()) {
            frames[index] += Number(gait.knownFeet.length === 0);
            gait.advance(
                1 / 60,
                () => {},
                () => {},
            );
        }
    }
    return frames;
}

test("the search takes the same frames in every run, and more for more legs", () => {
    const [first, again, spider] = [2, 2, 8].map((legs) => {
        stage.dispose();
        stage = new Stage();
        return framesToFeet([createRig(stage.scene, { legs })])[0];
    });
    expect(first).toBeGreaterThan(2);
    expect(again).toBe(first);
    expect(spider).toBeGreaterThan(first);
});

test("the rigs of one scene share a frame's allowance", () => {
    const [first, second] = framesToFeet([2, 2].map((legs) => createRig(stage.scene, { legs })));
    expect(second).toBeGreaterThan(1.5 * first);
});

test("a footfall that has just passed when the search ends is still heard", () => {
    const [frames] = framesToFeet([createRig(stage.scene)]);
    const rig = createRig(stage.scene);
    const clip = rig.addClip("walk", { ...WALK, phase: (frames - 4) / 60 }).start(true);
    const { strikes } = stage.play(new AnimatedGait(rig.root, [clip]), frames / 60 + 0.2);
    expect(strikes.map(({ foot }) => rig.feet.indexOf(foot))).toEqual([0]);
    expect(strikes[0].time).toBeGreaterThan((frames - 4) / 60);
});
