import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { timeFrames } from "../../src/diagnostics/frame-timer.js";
import { MuteSolo } from "../../src/inspector/voices/mute-solo.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const database = { steps: [{ clips: [{ synth: { model: "step" } }] }] };

test.each([
    ["its kind is muted", (buttons) => buttons.set("mute", "step", true), false],
    ["another kind is muted", (buttons) => buttons.set("mute", "hit", true), true],
    ["its kind is solo", (buttons) => buttons.set("solo", "step", true), true],
    ["another kind is solo", (buttons) => buttons.set("solo", "hit", true), false],
    ["the panel was closed", (buttons) => (buttons.set("mute", "step", true), buttons.dispose()), true],
])("a step is heard or not, with the same event, when %s", async (_, use, isHeard) => {
    const { foley, step, finishAsync } = await openStudioAsync({ database, seconds: 0.3 });
    use(new MuteSolo(diagnosticsOf(foley.scene)));
    expect(step().sounds[0]).toMatchObject({ outcome: "played", volume: 1 });
    const { mono } = await finishAsync();
    expect(mono.some((sample) => Math.abs(sample) > 1e-4)).toBe(isHeard);
});

test("a louder sound counts as a theft, and a fainter one as a drop", async () => {
    const { foley, step } = await openStudioAsync({
        database: { steps: [{ clips: [{ ...database.steps[0].clips[0], variants: 1 }] }] },
        maxVoices: 1,
    });
    [10, 0, 30, 35].forEach((z) => step({ position: vector(0, 1, z) }));
    const { stolen, dropped } = diagnosticsOf(foley.scene).mixer();
    expect({ stolen, dropped }).toEqual({ stolen: 1, dropped: 2 });
});

test("the frame timer counts frame, step and contact callbacks, and patches none", async () => {
    const { foley, world, runTo } = await openStudioAsync({ database });
    runTo(0.1);
    const plugin = world.scene.getPhysicsEngine().getPhysicsPlugin();
    const callbacks = () =>
        [
            world.scene.onAfterRenderObservable,
            world.scene.onAfterPhysicsObservable,
            plugin.onCollisionObservable,
        ].flatMap(({ observers }) => observers.map(({ callback }) => callback));
    const before = callbacks();
    // A clock that ticks when read makes each callback last 1 ms.
    let ticks = 0;
    const timer = timeFrames(world.scene, foley.stopwatch, () => ticks++);
    runTo(0.2);
    expect(callbacks()).toEqual(expect.arrayContaining(before));
    expect(new Set(timer.read())).toEqual(new Set([4]));

    world.addFloor();
    world.addBox("crate", vector(1, 1, 1), vector(0, 0.5, 2), { mass: 5 }).setLinearVelocity(vector(4, 0, 0));
    runTo(0.7);
    expect(Math.max(...timer.read())).toBeGreaterThan(4);

    timer.dispose();
    const ticksAtEnd = ticks;
    runTo(0.8);
    expect(ticks).toBe(ticksAtEnd);
    await new Promise((resolve) => setTimeout(resolve, 5));
    expect(callbacks()).toEqual(before);
});
