// Under Node there is no Web Audio, as on a server: events still name their clips and volumes.
import { CreateFoleyAsync, FoleyDatabase, FootstepBehavior, GetFoley, SetSurface } from "../../src/index.js";
import { knock } from "../support/signals.js";
import { openStudioAsync, serveAsync } from "../support/studio.js";
import { cube, vector, World } from "../support/world.js";

let world;
beforeEach(() => (world = new World()));
afterEach(() => world.dispose());

async function create(json, options = {}) {
    const foley = await CreateFoleyAsync(world.scene, { databases: [json], builtInSounds: false, ...options });
    const errors = [];
    foley.onErrorObservable.add((error) => errors.push(error.message));
    const trigger = (touch = {}) => foley.trigger({ kind: "step", position: vector(), ...touch });
    const sounds = (count, touch?) => Array.from({ length: count }, () => trigger(touch).sounds[0]);
    return { foley, errors, trigger, sounds };
}
const clipsOf = (event) => event.sounds.map(({ clip }) => clip);

test("volumes multiply, and ranges are drawn anew for each step", async () => {
    const { trigger, sounds } = await create({
        states: { crouch: { volume: 0.6 }, tiptoe: { volume: [0.2, 0.4] } },
        conditions: { wet: { volume: 0.8 } },
        steps: [{ clips: ["a.ogg"], volume: 0.75, pitch: [0.9, 1.1] }],
    });
    expect(trigger({ condition: "wet" }).sounds[0]).toMatchObject({ volume: expect.closeTo(0.6), outcome: "no-audio" });
    expect(trigger({ condition: "wet", state: "crouch" }).sounds[0].volume).toBeCloseTo(0.36);
    const drawn = sounds(500, { condition: "wet", state: "tiptoe" });
    const span = (field) => [Math.min, Math.max].map((most) => most(...drawn.map((sound) => sound[field])));
    expect(span("volume")).toEqual([expect.closeTo(0.12), expect.closeTo(0.24)]);
    expect(span("pitch")).toEqual([expect.closeTo(0.9), expect.closeTo(1.1)]);
});

test("picks follow their weights and never repeat", async () => {
    const clips = ["a", "b", "c", { url: "rare", weight: 0.2 }];
    const picks = (await create({ steps: [{ clips }] })).sounds(5000).map(({ clip }) => clip);
    const share = (name) => picks.filter((clip) => clip === name).length / picks.length;
    expect(picks.filter((clip, index) => clip === picks[index - 1])).toEqual([]);
    // With no repeats, a clip's share is in proportion to its weight times the weight of the others.
    expect(["a", "b", "c", "rare"].map(share)).toEqual(
        [2.2, 2.2, 2.2, 0.6].map((part) => expect.closeTo(part / 7.2, 1.5)),
    );
});

test("clips are limited by speed, mass and the striker's hardness", async () => {
    const { foley, trigger } = await create({
        surfaces: { felt: { hardness: 0.1 } },
        hits: [
            {
                surface: "wood",
                clips: [
                    { url: "tap", speed: [0, 2] },
                    { url: "bang", speed: [2, 99] },
                ],
            },
            {
                surface: "tin",
                clips: [
                    { url: "dull", strikerHardness: [0, 0.3] },
                    { url: "sharp", strikerHardness: [0.3, 1] },
                ],
            },
            {
                surface: "rock",
                clips: [
                    { url: "pebble", mass: [0, 1] },
                    { url: "boulder", mass: [1, 999] },
                ],
            },
        ],
    });
    const clipOf = (touch) => clipsOf(trigger({ kind: "hit", ...touch }))[0];
    expect([1, 1, 5, undefined].map((speed) => clipOf({ surface: "wood", speed }))).toEqual([
        "tap",
        "tap",
        "bang",
        "bang",
    ]);
    expect(["felt", "other"].map((striker) => clipOf({ surface: "tin", striker }))).toEqual(["dull", "sharp"]);

    const heard = [];
    foley.onEventObservable.add((event) => heard.push(clipsOf(event)[0]));
    world.addFloor();
    SetSurface(world.addBall("light", 0.1, vector(0, 0.3, 0), { mass: 0.1 }).transformNode, "rock");
    SetSurface(world.addBall("heavy", 0.1, vector(2, 1, 0), { mass: 50 }).transformNode, "rock");
    while (world.time < 1) {
        world.step(1 / 60);
    }
    expect(heard).toEqual(["pebble", "boulder"]);
});

test("a row without clips gives its actions and tags, the next its sound, and overlays play on top", async () => {
    const { foley, trigger } = await create({
        surfaces: { mud: { tags: ["wet"] } },
        steps: [
            { surface: "mud", actions: ["Alert"], tags: ["soft"] },
            { surface: "void", silent: true, actions: ["alert"] },
            { condition: "rain", overlay: true, clips: ["drip"] },
            { clips: ["any"] },
        ],
    });
    const alerts = [];
    foley.registerAction("alert", (event) => alerts.push(event));
    const [mud, nothing] = [trigger({ surface: "mud", condition: "rain" }), trigger({ surface: "void" })];
    expect([clipsOf(mud), mud.tags]).toEqual([
        ["any", "drip"],
        ["soft", "wet"],
    ]);
    expect(nothing.sounds).toEqual([{ clip: null, volume: 0, pitch: 1, outcome: "silent" }]);
    expect(trigger({ kind: "hit" }).sounds.map(({ outcome }) => outcome)).toEqual(["no-match"]);
    expect(alerts).toEqual([mud, nothing]);
});

test("a change to the layers is heard at the next event", async () => {
    const { foley, trigger } = await create({ steps: [{ clips: ["first"] }] });
    const added = await foley.loadDatabaseAsync({ steps: [{ clips: ["added"] }] });
    expect(clipsOf(trigger())).toEqual(["added"]);
    added.update({ steps: [{ clips: ["edited"] }] });
    expect(clipsOf(trigger())).toEqual(["edited"]);
    await expect(foley.loadDatabaseAsync({ steps: [{ clip: "typo" }] })).rejects.toThrow('"clips"');
    expect(foley.databases[0]).toBe(added);
    foley.removeDatabase(added);
    expect(clipsOf(trigger())).toEqual(["first"]);
    expect(foley.resolve({ kind: "step" }, [added]).soundRow.clips).toEqual(["edited"]);
});

test("a file is one layer, however often and by whom its URL is loaded", async () => {
    const drip = { overlay: true, clips: ["drip"] };
    const files = { "game.json": JSON.stringify({ steps: [{ surface: "mud", clips: ["old"] }, drip] }) };
    const server = await serveAsync(files);
    const url = `${server.url}game.json`;
    const { foley, trigger } = await create({}, { databases: [url, url, { steps: [{ clips: ["any"] }] }] });
    expect(clipsOf(trigger({ surface: "mud" }))).toEqual(["old", "drip"]);

    files["game.json"] = JSON.stringify({ steps: [drip] });
    const reloaded = await foley.loadDatabaseAsync(url);
    const node = world.addNode("walker", vector());
    node.addBehavior(new FootstepBehavior({ mode: "manual", databases: [url] }));
    await foley.whenReadyAsync();
    server.close();
    expect(foley.databases.map((layer) => layer === reloaded)).toEqual([true, false]);
    expect(clipsOf(trigger({ surface: "mud" }))).toEqual(["any", "drip"]);
    expect(clipsOf(trigger({ surface: "mud", node }))).toEqual(["any", "drip"]);
});

test("a behavior's layers come first, load from URLs, and can leave the project's out", async () => {
    const server = await serveAsync({
        "shoes.json": JSON.stringify({ steps: [{ surface: "wood", clips: ["squeak"] }] }),
    });
    const { foley, trigger } = await create({ steps: [{ clips: ["project"] }] }, { builtInSounds: true });
    const feet = new FootstepBehavior({ mode: "manual", databases: [`${server.url}shoes.json`], volume: 0.5 });
    const node = world.addNode("clown", vector());
    node.addBehavior(feet);
    await foley.whenReadyAsync();
    server.close();
    expect(trigger({ node, surface: "wood" }).sounds[0]).toMatchObject({ clip: "squeak", volume: 0.5 });
    expect(clipsOf(trigger({ node, surface: "stone" }))).toEqual(["project"]);
    expect(clipsOf(trigger({ surface: "wood" }))).toEqual(["project"]);
    feet.useProjectDatabases = false;
    expect(clipsOf(trigger({ node, surface: "stone" }))).toEqual([expect.stringContaining("synth:step/stone")]);
    expect(server.requests).toEqual(["shoes.json"]);
});

test("a trigger takes what it leaves out from the scene, and keeps vectors of its own", async () => {
    const { foley, trigger } = await create({});
    const other = world.addFloor().transformNode;
    SetSurface(other, "stone");
    foley.condition = "wet";
    const position = vector(1, 2, 3);
    const event = trigger({ other, position });
    position.setAll(0);
    expect(event).toMatchObject({ surface: "stone", condition: "wet", speed: 3 });
    expect([event.other.name, event.position.asArray()]).toEqual(["floor", [1, 2, 3]]);
    expect(trigger({ kind: "hit", surface: "metal", other })).toMatchObject({ surface: "metal", striker: "stone" });
});

test("intensity follows speed and state, whatever the clips", async () => {
    const { trigger } = await create({ states: { tiptoe: { volume: [0.2, 0.4] } } });
    const [tiptoe, walk, run] = [{ speed: 1, state: "tiptoe" }, { speed: 1 }, { speed: 5 }].map(
        (touch) => trigger(touch).intensity,
    );
    expect(tiptoe).toBeCloseTo(0.3 * walk);
    expect(run).toBeGreaterThan(1.3 * walk);
    expect(trigger({ kind: "hit", speed: 1e9 }).intensity).toBeCloseTo(1);
});

test("an action or observer that throws is reported, and stops neither the others nor the frame", async () => {
    const { foley, errors } = await create({ hits: [{ actions: ["explode", "unknown"] }] });
    const seen = [];
    foley.registerAction("explode", () => JSON.parse("{"));
    foley.onEventObservable.add(() => {
        throw new Error("observer");
    });
    foley.onEventObservable.add(({ kind }) => seen.push(kind));
    world.addFloor();
    world.addBall("ball", 0.1, vector(0, 0.5, 0));
    while (world.time < 0.6) {
        world.step(1 / 60);
    }
    expect(seen).toEqual(["hit"]);
    expect(errors).toEqual([expect.stringContaining("JSON"), expect.stringContaining('"unknown"'), "observer"]);
});

test("every observer sees a start before its stop, even when one disposes Foley at the start", async () => {
    const { foley } = await create({});
    const seen = [];
    foley.onEventObservable.add(() => foley.dispose());
    foley.onEventObservable.add(({ id, phase }) => seen.push(`${phase} ${id}`));
    world.addFloor();
    world.addBox("box", cube(0.4), vector(0, 0.2, 0), { velocity: vector(4, 0, 0) });
    while (world.time < 0.5) {
        world.step(1 / 60);
    }
    expect(seen).toEqual(["start 1", "stop 1"]);
    expect(GetFoley(world.scene)).toBeNull();
});

test("an observer that triggers for every event is cut short", async () => {
    const { foley, errors, trigger } = await create({});
    foley.onEventObservable.add(() => trigger());
    trigger();
    expect(errors).toEqual([expect.stringContaining("without end")]);
});

test("a scene has one Foley, and a failed creation leaves none", async () => {
    await expect(CreateFoleyAsync(world.scene, { databases: [{ version: 99 }] })).rejects.toThrow("99");
    await expect(CreateFoleyAsync(world.scene, { unitsPerMeter: 0 })).rejects.toThrow("unitsPerMeter");
    const [first, second] = await Promise.allSettled([CreateFoleyAsync(world.scene), CreateFoleyAsync(world.scene)]);
    expect(GetFoley(world.scene)).toBe(first.value);
    expect(second.reason.message).toContain("already has a Foley");
});

test("an unknown sound is reported, and gives a handle that has ended", async () => {
    const { foley, errors } = await create({});
    expect(foley.play("wind").isPlaying).toBe(false);
    expect(errors).toEqual(['No database has "wind" under "sounds".']);
});

test("the seed alone decides clips, volumes and pitches: not the listener, the budget or audio itself", async () => {
    const json = { steps: [{ clips: ["{1..4}.wav"], volume: [0.5, 1], pitch: [0.9, 1.1] }] };
    const files = Object.fromEntries([1, 2, 3, 4].map((name) => [`${name}.wav`, knock()]));
    const drawsOf = (trigger) =>
        Array.from({ length: 20 }, () => trigger().sounds.map(({ clip, volume, pitch }) => [clip, volume, pitch]));
    const near = await openStudioAsync({ database: json, files, seed: 7, maxVoices: 2 });
    const far = await openStudioAsync({ database: json, files, seed: 7 });
    far.world.camera.position.x = 1e4;
    const expected = drawsOf((await create(new FoleyDatabase(json), { seed: 7 })).trigger);
    expect(drawsOf(near.step)).toEqual(expected);
    expect(drawsOf(far.step)).toEqual(expected);
    expect(drawsOf((await openStudioAsync({ database: json, files, seed: 8 })).step)).not.toEqual(expected);
});

test("a disposed Foley stays silent when it is unpaused, and its new handles have ended", async () => {
    const { foley, step } = await openStudioAsync({
        builtInSounds: true,
        database: { sounds: { hum: { clips: [{ synth: { model: "hit" } }] } } },
    });
    expect([foley.play("hum", { loop: true }).isPlaying, step().sounds[0].outcome]).toEqual([true, "played"]);
    foley.dispose();
    foley.paused = false;
    expect(foley.play("hum", { loop: true }).isPlaying).toBe(false);
    expect(step().sounds[0].outcome).toBe("silent");
    expect(foley.voices.length).toBe(0);
});
