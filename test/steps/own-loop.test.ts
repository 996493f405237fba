// A render loop that never calls `engine.beginFrame`, so that `engine.getDeltaTime()` stays 0.
import { PrecisionDate } from "@babylonjs/core/Misc/precisionDate.js";
import { jest } from "@jest/globals";

import { createRig } from "../support/rigs.js";
import { vector } from "../support/world.js";
import { createStage } from "./stage.js";

afterEach(() => jest.restoreAllMocks());

/** Its frames pass on a mock of the wall clock. */
async function createOwnLoop(options) {
    const stage = await createStage({ physics: false, ...options });
    let now = 1000;
    jest.spyOn(PrecisionDate, "Now", "get").mockImplementation(() => now);
    delete stage.world.engine.getDeltaTime;
    stage.world.step = (seconds) => {
        now += 1000 * seconds;
        stage.scene.render();
    };
    stage.addGround("stone");
    return stage;
}

describe.each([30, 144])("in a loop of the game's own at %d fps", (fps) => {
    test("a clip steps, at the right scene times", async () => {
        const stage = await createOwnLoop({ fps });
        const rig = createRig(stage.scene);
        rig.root.parent = stage.addWalker({ animationGroups: rig.groups }).node;
        await stage.foley.whenReadyAsync();
        rig.walk.start(true);
        const steps = stage.run(3);
        expect(stage.world.engine.getDeltaTime()).toBe(0);
        expect(steps).toHaveLength(6);
        steps.forEach(({ time }, step) => expect(Math.abs(time - 0.1 - step / 2)).toBeLessThan(0.02 + 1 / fps));
    });

    test("a clip that is moved by goToFrame steps", async () => {
        const stage = await createOwnLoop({ fps });
        const rig = createRig(stage.scene);
        rig.root.parent = stage.addWalker({ animationGroups: rig.groups }).node;
        await stage.foley.whenReadyAsync();
        rig.walk.start(true).pause();
        expect(stage.run(0.5)).toEqual([]);
        let frame = 0;
        const steps = stage.run(3, (seconds) => rig.walk.goToFrame((frame += 60 * seconds) % 60));
        expect(steps).toHaveLength(6);
        expect(steps.at(-1).speed).toBeCloseTo(1.2, 1);
    });

    test("a walker steps by distance at its true speed, with animations disabled too", async () => {
        const stage = await createOwnLoop({ fps });
        stage.scene.animationsEnabled = false;
        const { walk } = stage.addWalker({ stride: 0.75 });
        walk(1, 1.5);
        const steps = walk(4, 1.5);
        expect(steps).toHaveLength(8);
        expect(steps.at(-1).speed).toBeCloseTo(1.5, 1);
    });

    test("a walking loop starts and stops", async () => {
        const databases = [{ steps: [{ surface: "stone", loop: true, clips: ["rustle.wav"] }] }];
        const stage = await createOwnLoop({ fps, databases });
        const { walk } = stage.addWalker({ mode: "loop" });
        expect([...walk(1, 1.5), ...walk(1, 0)].map(({ phase }) => phase)).toEqual(["start", "stop"]);
    });
});

test("scene time follows useConstantAnimationDeltaTime, and not the wall clock", async () => {
    const stage = await createOwnLoop({ fps: 10 });
    stage.scene.useConstantAnimationDeltaTime = true;
    stage.run(10);
    expect(stage.foley.trigger({ kind: "step", position: vector() }).time).toBeCloseTo(1.6);
});

test("scene time stands still when an engine that has timed frames reports 0", async () => {
    const stage = await createOwnLoop({ fps: 10 });
    stage.world.engine.getDeltaTime = () => 100;
    stage.run(1);
    stage.world.engine.getDeltaTime = () => 0;
    stage.run(1);
    expect(stage.foley.trigger({ kind: "step", position: vector() }).time).toBeCloseTo(1);
});
