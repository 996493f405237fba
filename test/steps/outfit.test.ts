import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { FootstepBehavior } from "../../src/index.js";
import { between, levelAt, peak, rms, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { euler, vector } from "../support/world.js";

/** Outfits that are steady tones, and steps that are silent. */
const TONES = {
    database: { version: 1, sounds: { low: { clips: ["low.wav"] }, high: { clips: ["high.wav"] } } },
    files: { "low.wav": tone(1, 400), "high.wav": tone(1, 2000) },
};

/** A character with one arm of 0.5 m, and the function that turns it. */
function addWaver(world, outfit, isLinked = false) {
    const node = CreateBox("hero", { height: 3.6, width: 0.4, depth: 0.4 }, world.scene);
    const skeleton = (node.skeleton = new Skeleton("rig", "rig", world.scene));
    const shoulder = new Bone("shoulder", skeleton, null, Matrix.Translation(0, 1.4, 0));
    const hand = new Bone("hand", skeleton, shoulder, Matrix.Translation(0.5, 0, 0));
    let joint = shoulder;
    if (isLinked) {
        shoulder.linkTransformNode((joint = world.addNode("shoulder", vector(0, 1.4, 0), euler(), node)));
        hand.linkTransformNode(world.addNode("hand", vector(0.5, 0, 0), euler(), joint));
    }
    const behavior = new FootstepBehavior({ outfit });
    node.addBehavior(behavior, true);
    let angle = 0;
    /** Moves the hand for one frame, at `speed` metres per second. */
    const wave = (speed) => void (joint.rotationQuaternion = euler(0, 0, (angle += speed / 0.5 / 60)));
    return { node, behavior, wave };
}

test.each([false, true])("it follows a hand while the character stands (linked bones: %s)", async (isLinked) => {
    const { world, foley, events, errors, runTo, finishAsync } = await openStudioAsync({ seconds: 4, ...TONES });
    const { wave } = addWaver(world, "low", isLinked);
    runTo(0.5, () => wave(0.1));
    runTo(1.5, () => wave(0.8));
    runTo(2.5, () => wave(4));
    const { mono } = await finishAsync();
    expect(peak(between(mono, 0, 0.5))).toBe(0);
    expect(rms(between(mono, 1, 1.5))).toBeGreaterThan(0.01);
    expect(rms(between(mono, 2, 2.5))).toBeGreaterThan(2 * rms(between(mono, 1, 1.5)));
    expect(peak(between(mono, 3))).toBeLessThan(1e-4);
    expect([events, errors, foley.voices]).toEqual([[], [], []]);
});

test.each(["cloth", "leather", "chainmail", "armor"])("%s is built in, and goes with the steps", async (outfit) => {
    const { world, foley, errors, runTo, finishAsync } = await openStudioAsync();
    const { wave } = addWaver(world, outfit);
    runTo(1, () => wave(3));
    foley.category("steps").volume = 0;
    const { mono } = await finishAsync(() => wave(3));
    expect(rms(between(mono, 0.3, 1))).toBeGreaterThan(0.002);
    expect(peak(between(mono, 1.5))).toBeLessThan(1e-4);
    expect(errors).toEqual([]);
});

test("a rig that is carried, turned or teleported with its limbs still is silent", async () => {
    const { world, runTo, finishAsync } = await openStudioAsync({ seconds: 1.5, ...TONES });
    const { node, wave } = addWaver(world, "low", true);
    runTo(1, () => {
        node.position.x += Math.abs(world.time - 0.5) < 0.01 ? 5 : 0.03;
        node.rotation.y += 0.05;
    });
    const { mono } = await finishAsync(() => wave(3));
    expect(peak(between(mono, 0, 1))).toBe(0);
    expect(rms(between(mono, 1.2))).toBeGreaterThan(0.001);
});

test("with no rig it swells at each step, and moves with the walker", async () => {
    const { world, events, runTo, finishAsync } = await openStudioAsync({ seconds: 4, ...TONES });
    const node = world.addNode("hero", vector(-1.5, 0, 0));
    node.addBehavior(new FootstepBehavior({ outfit: "low" }), true);
    runTo(2.5, () => (node.position.x += 1.2 / 60));
    const { left, right } = await finishAsync();
    const level = (from, to) => Math.hypot(rms(between(left, from, to)), rms(between(right, from, to)));
    const { time } = events[2];
    expect(level(time + 0.05, time + 0.15)).toBeGreaterThan(1.3 * level(time - 0.1, time));
    expect(rms(between(left, 0, 0.7))).toBeGreaterThan(1.5 * rms(between(right, 0, 0.7)));
    expect(rms(between(right, 1.9, 2.5))).toBeGreaterThan(1.5 * rms(between(left, 1.9, 2.5)));
    expect(level(3.2, 4)).toBeLessThan(1e-4);
});

test.each([
    ["is taken off", ({ behavior }) => (behavior.outfit = null)],
    ["has its behavior disabled", ({ behavior }) => (behavior.enabled = false)],
    ["has its node disabled", ({ node }) => node.setEnabled(false)],
    ["is detached", ({ node, behavior }) => node.removeBehavior(behavior)],
    ["has its node disposed", ({ node }) => node.dispose()],
    ["has its Foley disposed", (_, foley) => foley.dispose()],
])("it stops when it %s", async (_, end) => {
    const { world, foley, runTo, finishAsync } = await openStudioAsync({ seconds: 1, ...TONES });
    const waver = addWaver(world, "low");
    runTo(0.5, () => waver.wave(3));
    end(waver, foley);
    const { mono } = await finishAsync(() => waver.wave(3));
    expect(rms(between(mono, 0.3, 0.5))).toBeGreaterThan(0.01);
    expect(peak(between(mono, 0.7))).toBeLessThan(1e-4);
});

test("it can be changed as it plays, and falls silent when frames stop", async () => {
    const { world, runTo, renderAsync } = await openStudioAsync({ ...TONES });
    const { behavior, wave } = addWaver(world, "low");
    runTo(0.5, () => wave(3));
    behavior.outfit = "high";
    runTo(1, () => wave(3));
    const { mono } = await renderAsync();
    const [before, after] = [between(mono, 0.3, 0.5), between(mono, 0.7, 0.9)];
    expect(levelAt(before, 400)).toBeGreaterThan(20 * levelAt(before, 2000));
    expect(levelAt(after, 2000)).toBeGreaterThan(20 * levelAt(after, 400));
    expect(peak(between(mono, 1.8))).toBeLessThan(1e-3);
});

test("a crowd's outfits take six voices", async () => {
    const { world, foley, runTo } = await openStudioAsync();
    const crowd = Array.from({ length: 20 }, () => addWaver(world, "cloth"));
    runTo(0.5, () => crowd.forEach(({ wave }) => wave(3)));
    expect(foley.voices.length).toBe(6);
});

test("an unknown name is reported once, and what is no name is refused", async () => {
    const { world, errors, runTo } = await openStudioAsync();
    const { wave } = addWaver(world, "tweed");
    runTo(3, () => wave(world.time < 0.5 || world.time > 2 ? 3 : 0));
    expect(errors.map(({ message }) => message)).toEqual(['No database has "tweed" under "sounds".']);
    expect(() => new FootstepBehavior({ outfit: 3 })).toThrow("outfit must be a name");
});
