// Tests of crowds of hits, splashes and shards, for any frame rate.
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { SetSurface } from "../../src/index.js";
import { openPoolAsync } from "../liquids/pool.js";
import { createRandom } from "../support/random.js";
import { decibels, knock, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, euler, STATIC, vector } from "../support/world.js";
import { addCharacter } from "./character.js";

const KNOCKS = { database: { hits: [{ clips: ["knock.wav"] }] }, files: { "knock.wav": knock() } };
const outcomeOf = ({ sounds }) => sounds[0].outcome;

export function testManyAtOnce(fps) {
    test("ten pellets each return their event, and sound as one hit 6 dB louder", async () => {
        const [levels, outcomes] = [[], []];
        for (const pellets of [1, 10]) {
            const { world, foley, runTo, finishAsync } = await openStudioAsync({ fps, seconds: 0.5, ...KNOCKS });
            world.addBox("wall", vector(9, 9, 0.2), vector(0, 1, 10), { motion: STATIC });
            runTo(0.1);
            for (let index = 0; index < pellets; index++) {
                const hit = world.scene.getPhysicsEngine().raycast(vector(0, 1, 0), vector(index / 10, 1, 20));
                outcomes.push(outcomeOf(foley.strike(hit)));
            }
            levels.push(rms((await finishAsync()).mono));
        }
        expect(outcomes).toEqual(["played", "played", ...Array(9).fill("merged")]);
        expect(decibels(levels[1] / levels[0])).toBeCloseTo(6, 0);
    });

    test("a hit is not merged into one that is far off, far weaker or a frame older", async () => {
        const { world, foley } = await openStudioAsync({ fps, ...KNOCKS });
        const hit = (x, speed) => outcomeOf(foley.trigger({ kind: "hit", position: vector(x, 1, 2), speed }));
        const outcomes = [hit(0, 0.4), hit(0, 8), hit(3, 8), hit(0, 8)];
        world.step(1 / fps);
        expect([...outcomes, hit(0, 8)]).toEqual(["played", "played", "played", "merged", "played"]);
    });

    test.each([
        ["break", 1, 5],
        [undefined, 100, 100],
    ])("100 pieces that fall into a canal after the state %s splash %i to %i times", async (state, least, most) => {
        const { world, foley, runTo, splashes } = await openPoolAsync({ fps, builtInSounds: false });
        const random = createRandom("canal");
        foley.trigger({ kind: "hit", state, surface: "glass", size: 2, position: vector(0, 2, 0) });
        for (let index = 0; index < 100; index++) {
            const place = vector((index % 10) / 5 - 1, random.between(1, 3), Math.floor(index / 10) / 5 - 1);
            SetSurface(world.addBox("shard", cube(0.05), place, { mass: 0.02 }).transformNode, "glass");
        }
        runTo(1);
        expect(splashes().length).toBeGreaterThanOrEqual(least);
        expect(splashes().length).toBeLessThanOrEqual(most);
    });

    test.each([
        ["flesh", 1, 4],
        [null, 11, 11],
    ])("a ragdoll of 11 limbs with the surface %s splashes %i to %i times", async (surface, least, most) => {
        const { world, runTo, splashes } = await openPoolAsync({ fps, builtInSounds: false });
        const ragdoll = addCharacter(world, 0, surface);
        runTo(0.1);
        ragdoll.ragdoll();
        runTo(1.5);
        expect(splashes().length).toBeGreaterThanOrEqual(least);
        expect(splashes().length).toBeLessThanOrEqual(most);
    });

    test("a model of several meshes has its shards by those meshes", async () => {
        const { world, foley, events, runTo } = await openStudioAsync({ fps, builtInSounds: false });
        const node = world.addNode("window", vector(0, 1, 0));
        CreateBox("pane", { width: 3, height: 2, depth: 0.05 }, world.scene).parent = node;
        world.addFloor();
        foley.trigger({ kind: "hit", state: "break", node, position: vector(0, 1, 0) });
        for (const x of [-1, 0, 1]) {
            world.addBall("shard", 0.05, vector(x, 1, 0));
            world.addBall("grenade", 0.05, vector(x, 1, -2));
        }
        runTo(1);
        const landings = events.filter(({ speed }) => speed > 3.5).map((event) => event.node.name);
        expect(landings.sort()).toEqual(["grenade", "grenade", "grenade", "shard"]);
    });

    test.each([
        ["of metal, 0.3 m from it", "metal", 0.3, 3],
        ["with no surface, 2 m from it", null, 2, 3],
        ["of glass, 2 m from it", "glass", 2, 3],
        ["of a kind of glass, 0.3 m from it", "glass.thin", 0.3, 1],
        ["with no surface, 0.3 m from it", null, 0.3, 1],
        ["of wood, in its place", "wood", 0, 1],
    ])("after a window breaks, of three bodies %s, only shards are thinned", async (_, surface, gap, landings) => {
        const { world, foley, events, runTo } = await openStudioAsync({ fps, builtInSounds: false });
        const rotation = euler(0, Math.PI / 4, 0);
        world.addFloor();
        const pane = CreateBox("pane", { width: 3, height: 2, depth: 0.05 }, world.scene);
        pane.position.y = 1;
        pane.rotationQuaternion = rotation;
        SetSurface(pane, "glass");
        foley.trigger({ kind: "hit", state: "break", node: pane, position: vector(0, 1, 0) });
        pane.dispose();
        runTo(0.2);
        for (const x of [-1, 0, 1]) {
            const place = vector(x, 1, -gap).applyRotationQuaternion(rotation);
            SetSurface(world.addBall("thing", 0.05, place).transformNode, surface);
        }
        runTo(1);
        expect(events.filter(({ speed }) => speed > 3.5).length).toBe(landings);
    });
}
