import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { FootstepBehavior } from "../../src/index.js";
import { tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const files = { "a.wav": tone(0.3, 400) };
const clips = ["a.wav"];
const open = (database) => openStudioAsync({ database, files });

test("an action's name ignores case, spaces and how an accent is composed, and it runs once an event", async () => {
    const { foley, errors } = await open({
        hits: [
            { surface: "wood", actions: ["Cafe\u0301 "] },
            { surface: "stone", actions: ["CAF\u00c9"] },
        ],
    });
    let runs = 0;
    foley.registerAction(" caf\u00e9", () => runs++);
    foley.trigger({ kind: "hit", surface: "wood", striker: "stone", position: vector(0, 1, 0) });
    expect([runs, errors.length]).toEqual([1, 0]);
});

test("rows share a concurrency or a preset however they spell its name", async () => {
    const { step, errors } = await open({
        concurrencies: { one: { max: 1, steal: "none" } },
        steps: [
            { surface: "a", clips, concurrency: "one", attenuation: "Impacts " },
            { surface: "b", clips, concurrency: " One" },
        ],
    });
    expect(["a", "b"].map((surface) => step({ surface }).sounds[0].outcome)).toEqual(["played", "limit"]);
    expect(errors.length).toBe(0);
});

test("a sound is heard within its minDistance, even when that is past the preset's range", async () => {
    const { step } = await open({
        attenuations: { far: { minDistance: 100 } },
        steps: [{ clips, attenuation: "far" }],
    });
    const outcomes = [90, 150, 250].map((z) => step({ position: vector(0, 1, z) }).sounds[0].outcome);
    expect(outcomes).toEqual(["played", "played", "too-far"]);
});

test("a maxDistance inside the preset's minDistance still fades", async () => {
    const { step, foley } = await open({
        attenuations: { tiny: { maxDistance: 1.5 } },
        steps: [{ clips, attenuation: "tiny" }],
    });
    step({ position: vector(0, 1, 0.49) });
    expect(foley.voices[0].gain).toBeLessThan(0.05);
});

test("resolve counts a first layer once when the project has it too", async () => {
    const { foley, database } = await open({ steps: [{ overlay: true, clips }] });
    expect(foley.resolve({ kind: "step" }, [database]).overlays).toHaveLength(1);
});

test("a walker's condition wins over the scene's in a triggered step", async () => {
    const { foley, world, step } = await open({ steps: [{ clips }] });
    const node = new TransformNode("walker", world.scene);
    node.addBehavior(new FootstepBehavior({ mode: "manual", condition: "muddy" }), true);
    foley.condition = "wet";
    const conditions = [{}, { node }, { node, condition: "icy" }].map((touch) => step(touch).condition);
    expect(conditions).toEqual(["wet", "muddy", "icy"]);
});

test("resolve refuses an unknown kind by name", async () => {
    const { foley } = await open({});
    expect(() => foley.resolve({ kind: "steps" })).toThrow('not "steps"');
});
