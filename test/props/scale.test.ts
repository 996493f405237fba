import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { jest } from "@jest/globals";

import { FoleyZoneBehavior } from "../../src/index.js";
import { addMesh, createStage } from "../steps/stage.js";
import { cube, GRAVITY, STATIC, vector } from "../support/world.js";

async function openAsync(unitsPerMeter, gravity) {
    const stage = await createStage({ unitsPerMeter, world: { gravity: vector(0, -gravity, 0) } });
    const heard = [];
    stage.foley.onEventObservable.add((event) => event.phase !== "stop" && heard.push(event));
    stage.world.addFloor();
    return { ...stage, heard };
}

const SCENES = {
    hit: ({ world }) => world.addBox("die", cube(0.8), vector(0, 3, 0), { restitution: 0.35, spin: vector(5, 2, 7) }),
    slide: ({ world }) => world.addBox("box", vector(1, 0.2, 1), vector(0, 0.1, 0), { velocity: vector(4, 0, 0) }),
    roll: ({ world }) =>
        world.addBall("ball", 0.5, vector(0, 0.5, 0), { velocity: vector(2, 0, 0), spin: vector(0, 0, -4) }),
    slider({ world }) {
        const chest = world.addBox("chest", cube(0.2), vector(0, 3, 0), { motion: STATIC });
        const drawer = world.addBox("drawer", cube(0.5), vector(0, 3, 0), { velocity: vector(2, 0, 0) });
        world.addJoint(chest, drawer, { freeAxis: "LINEAR_X", min: 0, max: 1 });
    },
    splash({ world, scene }) {
        CreateBox("pool", { size: 4 }, scene).addBehavior(new FoleyZoneBehavior({ liquid: true }), true);
        world.addBall("ball", 0.3, vector(0, 5, 0));
    },
};

test.each(Object.keys(SCENES))("a %s drawn 25 times too large under 9.81 units is as fast as in life", async (name) => {
    const hearAsync = async (unitsPerMeter) => {
        const stage = await openAsync(unitsPerMeter, GRAVITY);
        SCENES[name](stage);
        stage.run(3);
        return stage.heard;
    };
    const large = await hearAsync(1);
    expect(large.flatMap(({ kind, state }) => [kind, state])).toContain(name);
    expect((await hearAsync(25)).map(({ kind, speed }) => [kind, speed])).toEqual(
        large.map(({ kind, speed }) => [kind, expect.closeTo(speed / 5, 3)]),
    );
});

test.each([
    ["centimetres, with gravity scaled", 100, 981, GRAVITY],
    ["centimetres, with gravity left alone", 100, GRAVITY, GRAVITY],
    ["centimetres, with gravity raised by eye", 100, 60, GRAVITY],
    ["a model at a tenth of life size", 0.1, GRAVITY, GRAVITY],
    ["metres, on the moon", 1, 1.62, 1.62],
    ["metres, with strong gravity", 1, 20, 20],
])("a fall of half a metre in %s", async (_, unit, gravity, heardGravity) => {
    const { world, run, heard } = await openAsync(unit, gravity);
    world.scene.getPhysicsEngine().setVelocityLimits(1000, 100);
    world.addBall("ball", 0.1 * unit, vector(0, 0.6 * unit, 0));
    run(4);
    expect(heard[0].speed / Math.sqrt(heardGravity)).toBeCloseTo(1, 1);
});

test("without gravity, a speed is what `unitsPerMeter` makes it", async () => {
    const { world, run, heard } = await openAsync(10, 0);
    world.addBall("ball", 1, vector(0, 5, 0), { velocity: vector(0, -20, 0) });
    run(1);
    expect(heard[0].speed).toBeCloseTo(2, 1);
});

test.each([GRAVITY, 16 * GRAVITY])("a walker in 16 units to the metre jumps and lands under %d", async (gravity) => {
    const stage = await openAsync(16, gravity);
    const { node } = stage.addWalker();
    stage.run(0.2);
    // Half a metre high.
    const takeOff = Math.sqrt(gravity * 16);
    let time = 0;
    stage.run(3, () => {
        time += 1 / 60;
        node.position.y = Math.max(0, takeOff * time - (gravity * time ** 2) / 2);
    });
    expect(stage.heard.map(({ state }) => state)).toEqual(["jump", "land"]);
    expect(stage.heard[1].speed).toBeCloseTo(Math.sqrt(GRAVITY), 0);
});

test.each([1, 2])("another engine, of Physics V%d, is named once; steps and `trigger` are heard", async (version) => {
    const stage = await createStage({ physics: false });
    addMesh(stage, "floor", vector(50, 1, 50), vector(0, -0.5, 0), "wood");
    const warn = jest.spyOn(Logger, "Warn").mockImplementation(() => {});
    stage.run(0.1);
    expect(warn).not.toHaveBeenCalled();
    if (version === 1) {
        await import("@babylonjs/core/Physics/v1/physicsEngineComponent.js");
    }
    const nothing = () => {};
    const plugin = { name: "Other", getPluginVersion: () => version, isSupported: () => true };
    const methods = { setGravity: nothing, setTimeStep: nothing, executeStep: nothing, dispose: nothing };
    expect(stage.scene.enablePhysics(vector(0, -GRAVITY, 0), { ...plugin, ...methods })).toBe(true);
    const { node } = stage.addWalker();
    const heard = new Set();
    stage.foley.onEventObservable.add(({ kind, surface }) => heard.add(`${kind} ${surface}`));
    stage.foley.onErrorObservable.add((error) => heard.add(error.message));
    stage.run(2, () => (node.position.x += 0.025));
    stage.foley.trigger({ kind: "hit", surface: "wood", position: vector(), speed: 2 });
    expect([...heard]).toEqual(["step wood", "hit wood"]);
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/need Havok.*trigger.*startContact/)]]);
    warn.mockRestore();
    stage.scene.disablePhysicsEngine();
});
