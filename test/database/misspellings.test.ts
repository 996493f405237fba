import { Logger } from "@babylonjs/core/Misc/logger.js";

import { CreateFoleyAsync, FootstepBehavior } from "../../src/index.js";
import { vector, World } from "../support/world.js";

const realWarn = Logger.Warn;
let world;
let warnings;
beforeEach(() => {
    world = new World();
    warnings = [];
    Logger.Warn = (message) => message.includes("did you mean") && warnings.push(message);
});
afterEach(() => {
    Logger.Warn = realWarn;
    world.dispose();
});

async function warningsOf(json) {
    await CreateFoleyAsync(world.scene, { databases: [json] });
    world.step(1 / 60);
    world.step(1 / 60);
    return warnings;
}

test.each([
    ["steps", "surface", "wod", "wood", "surfaces"],
    ["steps", "surface", "Gravle.fine", "gravel", "surfaces"],
    ["steps", "state", "runn", "run", "states"],
    ["steps", "striker", "boots", "boot", "strikers"],
    ["hits", "striker", "metel", "metal", "surfaces"],
    ["slides", "condition", "wett", "wet", "conditions"],
])("in %s, the %s %s gets one warning that suggests %s", async (table, key, typed, meant, section) => {
    expect(await warningsOf({ [table]: [{ [key]: typed, silent: true }] })).toEqual([
        `Foley: A row names the ${key} "${typed}": did you mean "${meant}"? If not, declare it under "${section}".`,
    ]);
});

test("names that are built in, declared, numbered or words of their own get none", async () => {
    const steps = ["Wood", "wood.old", "wood2", "lava", "brass", "petal", "petal.rose"].map((surface) => ({ surface }));
    expect(await warningsOf({ surfaces: { Petal: {} }, steps })).toEqual([]);
});

test("a behavior's database and an edit are looked at too", async () => {
    const foley = await CreateFoleyAsync(world.scene, { databases: [{}] });
    world.step(1 / 60);
    foley.databases[0].update({ hits: [{ surface: "glas" }] });
    world
        .addNode("walker", vector())
        .addBehavior(new FootstepBehavior({ databases: [{ steps: [{ state: "wlak" }] }] }));
    world.step(1 / 60);
    expect(warnings).toEqual([expect.stringContaining('"glass"'), expect.stringContaining('"walk"')]);
});
