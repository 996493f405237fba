import { animateByEngineTime } from "../support/rigs.js";
import { between, peak } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector } from "../support/world.js";
import { appendAsync, writeLevel } from "./level.js";

const FLOOR = { name: "Floor", translation: [0, -0.5, 0], scale: [20, 1, 20], extras: { surface: "stone" } };

test("a pool, a drawer and a character sound from their extras alone", async () => {
    const { world, foley, events, errors, runTo, finishAsync } = await openStudioAsync({ seconds: 5 });
    const { scene } = world;
    animateByEngineTime(scene);
    const pool = { foleyZone: { liquid: true } };
    const drawer = { surface: "wood", foleyMovable: '{"source": "motion"}' };
    const boxes = [
        FLOOR,
        { name: "Pool", translation: [0, 0.5, 3], scale: [2, 1, 2], extras: pool },
        { name: "Drawer", translation: [1, 1, 0], scale: [0.4, 0.2, 0.4], slide: 0.4, extras: drawer },
    ];
    await appendAsync(scene, writeLevel(boxes, { name: "Guard", extras: { foleyFootsteps: 1 } }));
    await foley.whenReadyAsync();
    const [open, walk] = ["open", "walk"].map((name) => scene.getAnimationGroupByName(name));
    runTo(0.3);
    open.start();
    runTo(1.7);
    walk.start(true);
    runTo(3.7);
    walk.stop();
    runTo(4.2);
    world.addBox("crate", cube(0.3), vector(0, 1.6, 3), { mass: 5 });
    const { mono } = await finishAsync();

    expect(errors).toEqual([]);
    const of = (name) => events.filter(({ node }) => node.name === name);
    expect(of("Drawer").map(({ kind, surface }) => `${kind} ${surface}`)).toEqual(
        expect.arrayContaining(["slide wood", "hit wood"]),
    );
    expect(of("Drawer").find(({ kind }) => kind === "hit").time).toBeCloseTo(0.83, 1);
    const steps = of("Guard");
    expect(steps.length).toBeGreaterThanOrEqual(3);
    expect(steps.length).toBeLessThanOrEqual(5);
    expect(steps.every(({ kind, surface, foot }) => kind === "step" && surface === "stone" && foot)).toBe(true);
    // It falls 0.45 m to the water.
    expect(of("crate").map(({ state, time }) => [state, time])).toEqual([["splash", expect.closeTo(4.52, 1)]]);
    expect(peak(between(mono, 0, 0.29))).toBe(0);
    for (const { time } of [...steps, ...of("crate"), of("Drawer").find(({ kind }) => kind === "hit")]) {
        expect(peak(between(mono, time, time + 0.2))).toBeGreaterThan(0.003);
    }
});
