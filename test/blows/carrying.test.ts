import { SetSurface } from "../../src/index.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, STATIC, vector } from "../support/world.js";

const AT = vector(0, 1, 0);
const GUARD = vector(8, 1, 0);

async function openAsync() {
    const { world, foley } = await openStudioAsync();
    const run = foley.trigger({ kind: "step", state: "run", surface: "stone", position: AT, speed: 4 });
    return { world, foley, run };
}

test("a guard hears a bottle break better than a runner, and a larger thing better still", async () => {
    const { foley, run } = await openAsync();
    const broken = { kind: "hit", state: "Break.loud", surface: "glass", position: AT };
    const [bottle, vase] = [0.5, 8].map((mass) => foley.trigger({ ...broken, mass }));
    expect(bottle.intensity).toBeGreaterThan(run.intensity);
    expect(foley.audibility(bottle, GUARD)).toBeGreaterThan(foley.audibility(run, GUARD));
    expect(vase.intensity).toBeGreaterThan(bottle.intensity);
    expect(vase.intensity).toBeLessThan(1);
});

test.each([
    ["a wall", cube(1), { motion: STATIC }],
    ["a can", cube(0.1), { mass: 0.05 }],
])("a bullet in %s carries further than a runner", async (_, size, options) => {
    const { world, foley, run } = await openAsync();
    SetSurface(world.addBox("it", size, AT, options).transformNode, "metal");
    const hit = world.scene.getPhysicsEngine().raycast(vector(0, 1, -2), vector(0, 1, 2));
    expect(foley.strike(hit, { striker: "bullet" }).intensity).toBeGreaterThan(run.intensity);
});
