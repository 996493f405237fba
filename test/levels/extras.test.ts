import { CreateFoleyAsync } from "../../src/index.js";
import { openStudioAsync } from "../support/studio.js";
import { World } from "../support/world.js";
import { appendAsync, loadAsync, writeLevel } from "./level.js";

const LONG = "x".repeat(100_000);

test("a level loaded before Foley has its behaviors when Foley is ready, in each form that Blender exports", async () => {
    const world = new World();
    const forms = [{ nearest: 1, enabled: 0 }, '{"priority": 2}', true, 1, "true", 0, false];
    const boxes = forms.map((foleyZone, index) => ({ name: `${index}`, extras: { foleyZone } }));
    await appendAsync(
        world.scene,
        writeLevel(boxes, { name: "Guard", extras: { foleyFootsteps: { striker: "boot" } } }),
    );
    await CreateFoleyAsync(world.scene);
    const plain = [expect.objectContaining({ name: "FoleyZone", priority: 0, enabled: true })];
    expect(boxes.map(({ name }) => world.scene.getNodeByName(name).behaviors)).toEqual([
        [expect.objectContaining({ nearest: true, enabled: false })],
        [expect.objectContaining({ priority: 2 })],
        ...[plain, plain, plain, [], []],
    ]);
    const [walker] = world.scene.getNodeByName("Guard").behaviors;
    expect([walker.striker, walker.mode, walker.feet.length]).toEqual(["boot", "animation", 2]);
    world.dispose();
});

test("each wrong extra gets one error that names its node, and the rest load", async () => {
    const { world, foley, errors, runTo } = await openStudioAsync();
    const wrong = [
        [{ foleyZone: { surfase: "mud" } }, 'no option "surfase"'],
        [{ foleyZone: "{surface: mud}" }, "not JSON"],
        [{ foleyZone: { nearest: "yes" } }, "nearest must be true or false"],
        [{ foleyZone: [1] }, "an object of options"],
        [{ foleyZone: LONG }, "not JSON"],
        [{ foleyZone: [LONG] }, "an object of options"],
        [{ foleyZone: { [LONG]: 1 } }, "no option"],
        [{ foleyZone: { priority: LONG } }, "priority must be a number"],
        [{ foleyFootsteps: { animationGroups: [LONG] } }, "no clip named"],
        [{ foleyMovable: { minHitSpeed: "2" } }, "minHitSpeed must be a number"],
        [{ foleyMovable: { source: "keys" } }, "source must be one of"],
        [{ foleyFootsteps: { animationGroups: ["trot"] } }, 'no clip named "trot"'],
        [{ foleyFootsteps: { controller: "player" } }, "set in code"],
    ];
    const boxes = wrong.map(([extras], index) => ({ name: `Bad${index}`, extras }));
    const good = { name: "Good", extras: { foleyZone: 7, foleyMovable: { group: "2" } } };
    const container = await loadAsync(world.scene, writeLevel([...boxes, good]));
    for (const time of [0.1, 0.2]) {
        container.addAllToScene();
        await foley.whenReadyAsync();
        runTo(time);
        container.removeAllFromScene();
    }
    expect(errors).toHaveLength(wrong.length + 1);
    expect(Math.max(...errors.map(({ message }) => message.length))).toBeLessThan(300);
    wrong.forEach(([, words], index) =>
        expect(errors.find(({ message }) => message.includes(`"Bad${index}"`)).message).toContain(words),
    );
    expect(container.meshes.flatMap((mesh) => mesh.behaviors)).toEqual([expect.objectContaining({ group: "2" })]);
});
