import { AnimationEvent } from "@babylonjs/core/Animations/animationEvent.js";

import { Footsteps } from "../../src/features/steps/footsteps.js";
import { FootstepBehavior } from "../../src/index.js";
import { animateByEngineTime, createRig, loadModel, RUN, WALK } from "../support/rigs.js";
import { vector } from "../support/world.js";
import { createStage, distinct } from "./stage.js";

async function createRiggedStage() {
    const stage = await createStage();
    animateByEngineTime(stage.scene);
    const rig = createRig(stage.scene);
    const behavior = new FootstepBehavior({ animationGroups: rig.groups });
    return { stage, rig, behavior, attach: () => rig.root.addBehavior(behavior, true) };
}

test("the glTF character on a controller steps with its walk, on the surface under each foot", async () => {
    const stage = await createStage();
    animateByEngineTime(stage.scene);
    stage.addGround("wood", { to: 3 });
    stage.addGround("gravel", { from: 3 });
    const { root, groups } = await loadModel(stage.scene, "assets/character.glb");
    const hero = stage.addCharacter({ animationGroups: groups }, vector(), root);
    const walk = groups.find((group) => /walk/i.test(group.name));
    hero.walk(0.2, 0);
    walk.start(true);
    const steps = hero.walk(5 * walk.getLength(), 1.4);
    expect(Math.abs(steps.length - 10)).toBeLessThanOrEqual(1);
    expect(distinct(steps, "surface")).toEqual(["wood", "gravel"]);
    for (const [index, step] of steps.entries()) {
        expect(step.surface).toBe(step.position.x < 3 ? "wood" : "gravel");
        expect(step.position.y).toBeCloseTo(0, 2);
        expect(hero.behavior.feet).toContain(step.foot);
        expect(step.foot).not.toBe(steps[index - 1]?.foot);
    }
    hero.jump(6);
    expect(hero.walk(1, 1.4).map((event) => event.state)).toEqual(["jump"]);
});

test("a run in place, with no ground, is a run at the clip's own speed", async () => {
    const { stage, rig, attach } = await createRiggedStage();
    attach();
    rig.run.start(true);
    const steps = stage.run(5 * RUN.seconds);
    expect(steps.map((step) => step.state)).toEqual(Array(10).fill("run"));
    expect(steps[0].speed).toBeCloseTo(RUN.speed, 0);
});

test("an AnimationEvent that calls step() does not double the detected footfalls", async () => {
    const { stage, rig, behavior, attach } = await createRiggedStage();
    attach();
    let calls = 0;
    for (const frame of [3, 40]) {
        rig.walk.targetedAnimations[0].animation.addEvent(new AnimationEvent(frame, () => (calls++, behavior.step())));
    }
    rig.walk.start(true);
    expect(stage.run(4 * WALK.seconds)).toHaveLength(8);
    expect(calls).toBe(8);
});

test("a step() while the feet are sought sounds at once, and its footfall does not sound again", async () => {
    const { stage, rig, behavior, attach } = await createRiggedStage();
    attach();
    rig.walk.start(true).goToFrame(4);
    stage.run(1 / 60);
    expect(behavior.knownGait.knownFeet).toEqual([]);
    behavior.step();
    expect(stage.events).toHaveLength(1);
    expect([stage.run(0.4).length, stage.run(0.5).length]).toEqual([0, 1]);
});

test("marks set before the behavior is attached replace detection", async () => {
    const { stage, rig, behavior, attach } = await createRiggedStage();
    behavior.setFootfalls(rig.walk, [{ frame: 20 }]);
    attach();
    rig.walk.start(true);
    expect(stage.run(4 * WALK.seconds)).toHaveLength(4);
});

test.each(["found", "named"])("a model that arrives late steps, with its feet %s", async (how) => {
    const { stage, rig } = await createRiggedStage();
    const holder = stage.world.addNode("holder", vector());
    const feet = how === "named" ? rig.feet.map(({ name }) => name) : undefined;
    holder.addBehavior(new FootstepBehavior({ animationGroups: rig.groups, feet }), true);
    stage.run(0.5);
    expect(stage.errors.splice(0)).toHaveLength(feet ? 1 : 0);
    rig.root.parent = holder;
    rig.walk.start(true);
    expect(stage.run(4 * WALK.seconds)).toHaveLength(8);
});

test("a walker whose model is not under it says so, once", async () => {
    const { stage, rig, behavior } = await createRiggedStage();
    const capsule = stage.world.addNode("capsule", vector());
    capsule.addBehavior(behavior, true);
    rig.walk.start(true);
    expect(stage.run(5)).toEqual([]);
    expect(stage.errors.splice(0).map(({ message }) => message)).toEqual([
        expect.stringMatching(/"capsule" steps by distance: .*no feet.*the model's root/),
    ]);
    expect(stage.run(2, (seconds) => (capsule.position.x += 1.4 * seconds))).toHaveLength(4);
});

test("a walker steps by distance until its model arrives, and then by its clips", async () => {
    const { stage, rig } = await createRiggedStage();
    const { node, walk } = stage.addWalker({ animationGroups: rig.groups, stride: 1 });
    rig.walk.start(true);
    expect(walk(1.5, 2)).toHaveLength(3);
    rig.root.parent = node;
    expect(stage.run(4 * WALK.seconds)).toHaveLength(8);
});

test("footfalls passed while disabled stay silent", async () => {
    const { stage, rig, behavior, attach } = await createRiggedStage();
    attach();
    rig.walk.start(true);
    behavior.enabled = false;
    expect(stage.run(2 * WALK.seconds)).toEqual([]);
    behavior.enabled = true;
    expect(stage.run(WALK.seconds)).toHaveLength(2);
});

test.each(["animation", "distance"])("in %s mode each step is lifted once, in order", async (mode) => {
    const { stage, rig, behavior, attach } = await createRiggedStage();
    attach();
    behavior.mode = mode;
    behavior.desiredSpeed = 1.4;
    rig.walk.start(true);
    const [steps, lifts] = [[], []];
    const footsteps = new Footsteps(stage.scene, {
        sink: { once: (touch) => steps.push(touch), lift: (touch) => lifts.push(steps.indexOf(touch)) },
        surfaces: { zonesAt: () => null },
        unitsPerMeter: 1,
        condition: () => null,
        reportError: (error) => stage.errors.push(error),
    });
    stage.foley.dispose();
    stage.run(3.1, (seconds) => footsteps.afterFrame(seconds));
    expect(lifts).toEqual([0, 1, 2, 3, 4]);
});
