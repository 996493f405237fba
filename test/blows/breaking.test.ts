import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { SetSurface } from "../../src/index.js";
import { createRandom } from "../support/random.js";
import { between, brightness, peak, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, STATIC, vector } from "../support/world.js";
import { testManyAtOnce } from "./many-at-once.js";

const AT = vector(0, 1, 0);
const THINGS = {
    "a dynamic body": (world, size) => world.addBox("it", cube(size), AT, { mass: 100 * size ** 3 }).transformNode,
    "a static pane": (world, size) =>
        world.addBox("it", vector(size, size, 0.01), AT, { motion: STATIC }).transformNode,
    "a mesh with no body": (world, size) => {
        const mesh = CreateBox("it", {}, world.scene);
        mesh.scaling.setAll(size);
        return mesh;
    },
};

describe.each(Object.entries(THINGS))("%s", (_, add) => {
    test("breaks more loudly and deeply the larger it is, though it is disposed at once", async () => {
        const heard = [];
        for (const size of [0.1, 1.5]) {
            const { world, foley, finishAsync, errors } = await openStudioAsync({ seconds: 1 });
            const node = add(world, size);
            SetSurface(node, "glass");
            const event = foley.trigger({ kind: "hit", state: "break", node, position: AT });
            node.dispose();
            heard.push((await finishAsync()).mono);
            expect([event.surface, event.sounds.length, errors]).toEqual(["glass", 1, []]);
        }
        expect(rms(heard[1])).toBeGreaterThan(2 * rms(heard[0]));
        expect(brightness(heard[0])).toBeGreaterThan(1.3 * brightness(heard[1]));
    });
});

test("a mesh that is already disposed still gives its size", async () => {
    const { world, foley } = await openStudioAsync();
    const volumes = [0.1, 1.5].map((size) => {
        const node = THINGS["a mesh with no body"](world, size);
        node.dispose();
        return foley.trigger({ kind: "hit", state: "break", surface: "glass", node, position: AT }).sounds[0].volume;
    });
    expect(volumes[1]).toBeGreaterThan(2 * volumes[0]);
});

test("what breaks a pane changes neither the row nor the size", async () => {
    const sounds = [];
    for (const options of [{ speed: 350 }, { striker: "bullet", mass: 0.008 }]) {
        const { world, foley } = await openStudioAsync();
        SetSurface(THINGS["a static pane"](world, 1.5), "glass");
        const hit = world.scene.getPhysicsEngine().raycast(vector(0, 1, -1), vector(0, 1, 1));
        sounds.push(foley.strike(hit, { state: "break", ...options }).sounds);
    }
    expect(sounds[1]).toEqual(sounds[0]);
});

test("only the pane breaks, and not the stone or the hammer that broke it", async () => {
    const { world, foley } = await openStudioAsync();
    const pane = THINGS["a static pane"](world, 1.5);
    const stone = world.addBall("stone", 0.1, vector(3, 1, 0)).transformNode;
    SetSurface(pane, "glass");
    SetSurface(stone, "stone");
    const hit = world.scene.getPhysicsEngine().raycast(vector(0, 1, -1), vector(0, 1, 1));
    const broken = { kind: "hit", state: "break", position: AT };
    const events = [
        foley.strike(hit, { state: "break", striker: "metal" }),
        foley.trigger({ ...broken, node: pane, striker: "stone" }),
        foley.trigger({ ...broken, node: stone, other: pane, striker: "stone" }),
        foley.trigger({ ...broken, node: pane, other: stone, surface: "glass" }),
    ];
    expect(events.map(({ surface, sounds }) => [surface, sounds.length])).toEqual(Array(4).fill(["glass", 1]));
});

/** Breaks a bottle over a floor, if `state` says so, and spawns shards in its place. */
async function shatterAsync(state, count, spread, speed) {
    const studio = await openStudioAsync({ seconds: 3 });
    const { world, foley, events } = studio;
    const random = createRandom("shards");
    const draw = (reach) => vector(...[0, 1, 2].map(() => random.between(-reach, reach)));
    SetSurface(world.addFloor().transformNode, "stone");
    studio.runTo(0.1);
    foley.trigger({ kind: "hit", state, surface: "glass", size: 0.3, position: AT });
    for (let shard = 0; shard < count; shard++) {
        const options = { mass: 0.02, restitution: 0.3, velocity: draw(speed), spin: draw(10) };
        SetSurface(
            world.addBox("shard", vector(0.06, 0.02, 0.04), AT.add(draw(spread)), options).transformNode,
            "glass",
        );
    }
    const { mono } = await studio.finishAsync();
    const voiced = events.slice(1).filter(({ sounds }) => sounds.some(({ outcome }) => outcome === "played"));
    const hits = voiced.filter(({ kind }) => kind === "hit");
    const densest = Math.max(...hits.map((a) => hits.filter((b) => b.time >= a.time && b.time < a.time + 0.25).length));
    return { ...studio, mono, hits, densest, loops: voiced.length - hits.length };
}

test.each([
    ["20 that overlap", 20, 0.03, 0],
    ["40 that fly apart", 40, 0.1, 3],
])("shards tinkle and do not machine-gun: %s", async (_, ...shards) => {
    const plain = await shatterAsync(undefined, ...shards);
    const broken = await shatterAsync("break", ...shards);
    expect(plain.densest).toBeGreaterThan(12);
    expect(broken.densest).toBeLessThanOrEqual(4);
    expect(broken.hits.length).toBeGreaterThanOrEqual(3);
    expect(broken.loops).toBeLessThanOrEqual(4);
    expect(broken.hits.filter(({ other }) => other.name === "shard")).toEqual([]);
    expect(peak(between(broken.mono, 0.4))).toBeLessThan(peak(between(broken.mono, 0, 0.3)));
});

test("bodies that were there before a break, or come later or elsewhere, keep all their hits", async () => {
    const { world, foley, events, runTo } = await openStudioAsync();
    const drop = (name, x) => [0, 0.2].forEach((z) => world.addBox(name, cube(0.1), vector(x, 1, z)));
    world.addFloor();
    drop("before", -0.2);
    runTo(0.05);
    foley.trigger({ kind: "hit", state: "break", surface: "glass", size: 0.3, position: AT });
    drop("elsewhere", 3);
    runTo(0.5);
    drop("later", 0.2);
    runTo(1.5);
    const landings = events.filter(({ speed }) => speed > 4).map(({ node }) => node.name);
    expect(landings).toEqual(["before", "before", "elsewhere", "elsewhere", "later", "later"]);
});

describe("many at once, at 60 Hz", () => testManyAtOnce(60));

describe("how far a blow carries", () => {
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
});
