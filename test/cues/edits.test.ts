// What is compiled for one use must not leak into another, nor outlive an edit.
import { CreateFoleyAsync, FoleyDatabase, FootstepBehavior, MovableSoundBehavior } from "../../src/index.js";
import { Audition } from "../../src/diagnostics/audition.js";
import { between, knock, levelAt, noise, RATE, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector, World } from "../support/world.js";

test("a row that is auditioned before it first plays keeps the preset of its kind", async () => {
    const { foley, database } = await openStudioAsync({
        database: { hits: [{ clips: ["a.wav"] }] },
        files: { "a.wav": knock() },
    });
    await new Audition(foley).playAsync(database, database.json.hits[0], false);
    expect(foley.voices).toHaveLength(1);
    // Named sounds carry 60 m, and impacts 80.
    expect(foley.trigger({ kind: "hit", position: vector(0, 1, 69) }).sounds[0].outcome).toBe("played");
});

test.each(["edited", "replaced", "dropped"])(
    "a running loop follows when its behavior's database is %s",
    async (change) => {
        const slides = (clip) => ({ slides: [{ clips: [clip] }] });
        const files = { "low.wav": tone(1, 300), "high.wav": tone(1, 1500) };
        const { world, foley, server, runTo, finishAsync } = await openStudioAsync({
            database: slides("high.wav"),
            files,
        });
        const own = new FoleyDatabase(slides("low.wav"), server.url);
        const behavior = new MovableSoundBehavior({ databases: [own] });
        world.addFloor({ friction: 0.01 });
        const crate = world.addBox("crate", cube(0.4), vector(-2, 0.2, 1), {
            velocity: vector(2, 0, 0),
            friction: 0.01,
        });
        crate.transformNode.addBehavior(behavior, true);
        await foley.whenReadyAsync();
        runTo(1);
        expect(foley.voices.map(({ clip }) => clip).sort()).toEqual(["high.wav", "low.wav"]);
        if (change === "edited") {
            own.update(slides("high.wav"));
        } else {
            behavior.databases = change === "replaced" ? [new FoleyDatabase(slides("high.wav"), server.url)] : [];
        }
        const { mono } = await finishAsync();
        expect(foley.voices.map(({ clip }) => clip)).toEqual(["high.wav", "high.wav"]);
        const lowIn = (from) =>
            Math.max(
                ...Array.from({ length: 60 }, (_, step) => levelAt(between(mono, from, from + 0.1), 240 + 2 * step)),
            );
        expect(lowIn(1.5)).toBeLessThan(lowIn(0.7) / 10);
    },
);

test("a sliced recording has the same name in events with audio and without", async () => {
    const database = { steps: [{ clips: [{ url: "walk.wav", slice: "auto" }] }] };
    const files = { "walk.wav": noise(3, (time) => 0.5 * Math.exp(-40 * (time % 0.5))) };
    const { step, world } = await openStudioAsync({ database, files });
    const server = new World();
    const deaf = await CreateFoleyAsync(server.scene, { databases: [database], builtInSounds: false });
    const clipOf = ({ sounds: [{ clip, volume, pitch }] }) => [clip, volume, pitch];
    for (let turn = 0; turn < 4; turn++) {
        expect(clipOf(step())).toEqual(clipOf(deaf.trigger({ kind: "step", position: vector() })));
        world.step(1000 / RATE);
    }
    server.dispose();
});

test("a thousand behaviors' databases are read a few in a frame, but at once for one that sounds", async () => {
    const { world, foley } = await openStudioAsync();
    let reads = 0;
    const walkers = Array.from({ length: 1000 }, (_, index) => {
        const json = {
            get steps() {
                read.add(index);
                return [{ clips: [{ synth: { model: "step" } }], tags: [`own ${index}`] }];
            },
        };
        const node = world.addNode("walker", vector());
        node.addBehavior(new FootstepBehavior({ mode: "manual", databases: [json] }), true);
        return node;
    });
    const read = new Set();
    for (let frame = 0; frame < 3; frame++) {
        world.step(1 / 60);
        expect(read.size - reads).toBe(8);
        reads = read.size;
    }
    expect(foley.trigger({ kind: "step", node: walkers[999], position: vector() }).tags).toEqual(["own 999"]);
});
