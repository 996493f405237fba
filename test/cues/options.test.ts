import { CreateFoleyAsync, FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior } from "../../src/index.js";
import { World } from "../support/world.js";

const MISTAKES = [
    [FootstepBehavior, { mode: "stride" }],
    [FootstepBehavior, { stride: 0 }],
    [FootstepBehavior, { interval: -1 }],
    [FootstepBehavior, { runSpeed: NaN }],
    [FootstepBehavior, { footOffset: NaN }],
    [FootstepBehavior, { volume: -1 }],
    [FootstepBehavior, { feet: "LeftFoot" }],
    [FootstepBehavior, { animationGroups: { name: "Walk" } }],
    [FootstepBehavior, { databases: "shoes.json" }],
    [FootstepBehavior, { striker: ["boot"] }],
    [MovableSoundBehavior, { databases: "crate.json" }],
    [MovableSoundBehavior, { source: "Motion" }],
    [MovableSoundBehavior, { volume: NaN }],
    [MovableSoundBehavior, { slideAngle: "steep" }],
    [MovableSoundBehavior, { surface: 3 }],
    [FoleyZoneBehavior, { condition: true }],
    [FoleyZoneBehavior, { priority: "high" }],
].map(([Behavior, options]) => ({ Behavior, name: Behavior.name, options }));

test.each(MISTAKES)("$name refuses $options by name", ({ Behavior, name, options }) => {
    expect(() => new Behavior(options)).toThrow(`${name}: ${Object.keys(options)[0]} must be`);
});

test.each([FootstepBehavior, MovableSoundBehavior, FoleyZoneBehavior])("%p refuses a name for options", (Behavior) => {
    expect(() => new Behavior("wood")).toThrow("the options must be an object, not wood");
});

test("null asks for the default", async () => {
    const world = new World();
    const foley = await CreateFoleyAsync(world.scene, { builtInSounds: null });
    expect(foley.databases).toHaveLength(1);
    world.dispose();
    expect(new MovableSoundBehavior({ surface: null, minHitSpeed: null, slideAngle: null })).toEqual(
        new MovableSoundBehavior(),
    );
});

test.each([
    { databases: "game.json" },
    { maxVoices: 1.5 },
    { movables: "some" },
    { resolveUrl: "/sounds" },
    { minHitSpeed: Infinity },
    { minHitSpeed: "0.5" },
])("CreateFoleyAsync refuses %o by name", async (options) => {
    const world = new World();
    await expect(CreateFoleyAsync(world.scene, options)).rejects.toThrow(`${Object.keys(options)[0]} must be`);
    world.dispose();
});
