import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FootstepBehavior, SetSurface } from "../../src/index.js";
import { EventLog, KEPT_FAULTS, KEPT_PER_KIND } from "../../src/inspector/log/event-log.js";
import {
    explainSearch,
    explainSilence,
    explainSurface,
    mixFactorsOf,
    volumeFactorsOf,
} from "../../src/inspector/log/explain.js";
import { openPoolAsync } from "../liquids/pool.js";
import { between, rms, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const clips = [{ synth: { model: "step" }, volume: 0.8 }];
const database = {
    states: { run: { volume: 1.5 } },
    steps: [
        { surface: "wood", volume: 0.5, clips },
        { surface: "rug", silent: true },
        { surface: "moss", volume: 0, clips },
    ],
};
const productOf = (factors) => factors.reduce((product, [, gain]) => product * gain, 1);

async function openLogAsync(options = { database }) {
    const studio = await openStudioAsync(options);
    return { ...studio, log: new EventLog(diagnosticsOf(studio.world.scene)) };
}

test("an explanation tells what happened then, after its row is gone", async () => {
    const studio = await openLogAsync();
    studio.step({ surface: "wood.oak", state: "run" });
    studio.database.update({});
    studio.step({ surface: "wood.oak", state: "run" });
    const [after, before] = studio.log.list().map(({ sides }) => sides[0]);
    expect(volumeFactorsOf(before.sounds[0])).toEqual([
        ["Clip", 0.8],
        ["Row", 0.5],
        ['State "run"', 1.5],
        ["Behavior", 1],
    ]);
    expect(explainSearch(before, () => "Mine")).toEqual(
        expect.arrayContaining(["Mine:", '  steps[0] (surface "wood") wins, and gives the sound.']),
    );
    expect(after.trace.at(-1)).toBe("No row matches.");
});

test("a slide keeps the factors of its start, and each side says where its surface came from", async () => {
    const { world, log, runTo } = await openLogAsync({});
    SetSurface(world.addFloor().transformNode, "stone");
    world.addBox("crate", vector(0.5, 0.5, 0.5), vector(0, 0.25, 2), { mass: 5 }).setLinearVelocity(vector(4, 0, 0));
    runTo(2);
    const { event, sides } = log.list().find(({ event }) => event.kind === "slide" && event.phase === "start");
    expect(sides.map(explainSurface)).toEqual([
        expect.stringContaining('"wood" comes from the name of the node "crate"'),
        '"stone" comes from SetSurface on the node "floor".',
    ]);
    expect(event.sounds[0].volume).toBeGreaterThan(0);
    expect(productOf(volumeFactorsOf(sides[0].sounds[0]))).toBeCloseTo(event.sounds[0].volume, 9);
});

test("what a liquid takes is a factor of its own, for a step and for a hit", async () => {
    const { world, runTo } = await openPoolAsync();
    const log = new EventLog(diagnosticsOf(world.scene));
    const diver = world.addNode("diver", vector(2, -3, 0));
    diver.addBehavior(new FootstepBehavior({ mode: "interval", interval: 0.2 }), true);
    world.addBox("crate", vector(0.4, 0.4, 0.4), vector(-2, -2, 0));
    runTo(1, () => (diver.position.z += 0.02));
    for (const kind of ["step", "hit"]) {
        const { event, sides } = log.list().find(({ event }) => event.kind === kind);
        const factors = volumeFactorsOf(sides[0].sounds[0]);
        expect(productOf(factors)).toBeCloseTo(event.sounds[0].volume, 9);
        expect(factors).toContainEqual(["Under a liquid", 0.35]);
    }
});

describe("the factors shown multiply to the level that is played", () => {
    // Low enough to pass the filters of distance and of water.
    const files = { "hum.wav": tone(0.4, 100) };
    const hum = { steps: [{ volume: 0.5, clips: ["hum.wav"] }] };
    const orbit =
        (radius) =>
        ({ world: { scene } }) => {
            scene.activeCamera = new ArcRotateCamera("orbit", -Math.PI / 2, 1, radius, vector(0, 1, 0), scene);
        };
    const dive = ({ world }) => (world.camera.position.y = -1);
    const turnDown = ({ foley }) => {
        foley.volume = 0.5;
        foley.category("steps").volume = 0.6;
    };
    /** A step's factors, and its rendered level over their product. */
    async function measureAsync(arrange, acoustics = false) {
        const studio = await openPoolAsync({
            seconds: 1.4,
            database: hum,
            files,
            acoustics: acoustics && { reverb: 0 },
        });
        const log = new EventLog(diagnosticsOf(studio.world.scene));
        await studio.foley.whenReadyAsync();
        arrange(studio);
        studio.runTo(1);
        studio.step();
        const { left, right } = await studio.finishAsync();
        const level = Math.hypot(...[left, right].map((channel) => rms(between(channel, 1.1, 1.3))));
        const [sound] = log.list()[0].sides[0].sounds;
        const factors = [...volumeFactorsOf(sound), ...mixFactorsOf(sound)];
        return { factors: new Map(factors), scale: level / productOf(factors) };
    }

    let plain;
    beforeAll(async () => (plain = await measureAsync(() => {})));

    test.each([
        ["from far overhead", orbit(40), false, "Camera's zoom"],
        ["in a close-up", orbit(1.5), false, "Camera's zoom"],
        ["while diving", dive, false, "Listener in a liquid"],
        ["under faders", turnDown, false, 'Category "steps"'],
        ["from far overhead, with acoustics", orbit(40), true, "Camera's zoom"],
        ["while diving, with acoustics", dive, true, "Listener in a liquid"],
    ])("%s", async (_, arrange, acoustics, label) => {
        const { factors, scale } = await measureAsync(arrange, acoustics);
        expect(scale / plain.scale).toBeCloseTo(1, 1);
        expect(Math.abs(factors.get(label) - 1)).toBeGreaterThan(0.3);
    });
});

test("the modes of a hit are those that its body's properties show, at the pitch of its row", async () => {
    const hits = [{ surface: "metal", pitch: 1.5, clips: [{ synth: { model: "hit", resonance: 1 } }] }];
    const { world, foley, log } = await openLogAsync({ database: { hits }, builtInSounds: true });
    const node = world.addCylinder("rod", 0.015, 0.6, vector(0, 1, 0), { mass: 3.3 }).transformNode;
    SetSurface(node, "metal");
    foley.trigger({ kind: "hit", node, surface: "metal", position: node.position, speed: 3 });
    const { modes } = diagnosticsOf(world.scene).ringingOf(node);
    expect(log.list()[0].sides[0].sounds[0].ringing.modes[0]).toBeCloseTo(modes[0], -1);
});

test.each([
    [{ surface: "rug" }, {}, "marked silent"],
    [{ surface: "moss" }, {}, "was 0: Row"],
    [{ surface: "ice" }, {}, "No row has clips"],
    [{ surface: "wood", position: vector(0, 1, 99) }, {}, "100.0 m from the focus, and carries 40 m"],
    [{ surface: "wood" }, { paused: true }, "paused"],
    [{ surface: "wood" }, { volume: 0 }, "was 0: Master volume"],
])("a silent step names its cause: %j, %j", async (touch, master, cause) => {
    const { foley, step, log } = await openLogAsync();
    Object.assign(foley, master);
    step(touch);
    Object.assign(foley, { paused: false, volume: 1 });
    expect(explainSilence(log.list()[0].sides[0].sounds[0])).toContain(cause);
});

test.each([
    [{ paused: true }, 'Its category, "steps", was paused.'],
    [{ volume: 0 }, 'was 0: Category "steps"'],
])("a step that its category silences names the cause: %j", async (settings, cause) => {
    const { foley, step, log } = await openLogAsync();
    Object.assign(foley.category("steps"), settings);
    step({ surface: "wood" });
    expect(explainSilence(log.list()[0].sides[0].sounds[0])).toContain(cause);
});

test("a flood of hits is bounded, and pushes no step out", async () => {
    const { step, log } = await openLogAsync();
    step({ surface: "wood" });
    for (let count = 0; count < 4 * KEPT_PER_KIND; count++) {
        step({ kind: "hit" });
    }
    expect(log.list()).toHaveLength(KEPT_PER_KIND + 1);
    expect(log.list().at(-1).event.kind).toBe("step");
});

test("a frozen log can be filtered, and catches up when thawed", async () => {
    const { step, log } = await openLogAsync();
    const surfaces = () => log.list().map(({ event }) => event.surface);
    ["wood", "rug"].forEach((surface) => step({ surface }));
    log.isFrozen = true;
    step({ surface: "ice" });
    log.filter.outcome = "unheard";
    expect(surfaces()).toEqual(["rug"]);
    log.isFrozen = false;
    expect(surfaces()).toEqual(["ice", "rug"]);
    Object.assign(log.filter, { outcome: "all", text: " WOOD played" });
    expect(surfaces()).toEqual(["wood"]);
});

test("faults from before and after opening are listed, and still reach the game and the console", async () => {
    const { foley, errors } = await openStudioAsync({ database });
    foley.play("early");
    const log = new EventLog(diagnosticsOf(foley.scene));
    foley.play("late");
    expect(errors).toHaveLength(2);
    expect([...log.faults.keys()]).toEqual(errors.map(({ message }) => message));

    foley.onErrorObservable.clear();
    const { Warn } = Logger;
    const warnings = [];
    Logger.Warn = (message) => warnings.push(message);
    for (let count = 0; count < 2 * KEPT_FAULTS; count++) {
        foley.play(`missing ${count}`);
    }
    Logger.Warn = Warn;
    expect([warnings.length, log.faults.size]).toEqual([2 * KEPT_FAULTS, KEPT_FAULTS]);
});

test("a disposed log records nothing", async () => {
    const { foley, step, log } = await openLogAsync();
    log.dispose();
    step({ surface: "wood" });
    foley.play("missing");
    expect([log.list().length, log.faults.size]).toEqual([0, 0]);
});

test.each([
    [32, "clip was not ready"],
    [1, "no room for it"],
])("a virtual slide tells synthesis from a full budget, with %i voices", async (maxVoices, cause) => {
    const slides = [{ clips: [{ synth: { model: "slide" } }] }];
    const { foley, world, log, runTo } = await openLogAsync({
        database: { slides, sounds: { hum: { clips } } },
        maxVoices,
    });
    foley.play("hum", { loop: true });
    // Stands for a frame that has used up its time for synthesis, which an offline context never does.
    const library = foley.sound.clips;
    const sourceOf = library.sourceOf.bind(library);
    library.sourceOf = (...request) => Object.create(sourceOf(...request), { take: { value: () => null } });
    world.addFloor();
    world.addBox("crate", vector(0.5, 0.5, 0.5), vector(0, 0.25, 2), { mass: 5 }).setLinearVelocity(vector(4, 0, 0));
    runTo(0.4);
    const { sides } = log.list().find(({ event }) => event.phase === "start");
    expect(explainSilence(sides[0].sounds[0])).toContain(cause);
});
