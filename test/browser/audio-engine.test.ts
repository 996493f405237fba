import { toWav, tone } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const beep = `data:audio/wav;base64,${toWav(tone(0.2, 440)).toString("base64")}`;
const DATABASE = { steps: [{ clips: [beep] }], sounds: { hum: { clips: [beep], volume: 0.1 } } };

let visit;
beforeAll(async () => {
    visit = await Visit.open(await buildPage("test/browser/pages/bare-scene.ts"));
    await visit.until(() => !!window.bare);
    await visit.evaluate(async (database) => {
        const { CreateFoleyAsync, createScene, Vector3 } = window.bare;
        window.createAsync = (options) => CreateFoleyAsync(createScene(), { databases: [database], ...options });
        window.step = (foley) => foley.trigger({ kind: "step", position: new Vector3(0, 0, 1) }).sounds[0].outcome;
        window.foley = await window.createAsync();
    }, DATABASE);
});
afterAll(() => visit?.close());
afterEach(() => expect(visit.errors).toEqual([]));

/** The level of the loudest 20 ms that one step gives, after `prepare` has chosen a Foley in the page. */
async function levelOfStep(prepare) {
    await visit.evaluate(prepare);
    const from = await visit.untilSilent(0.2);
    expect(await visit.evaluate(() => window.step(window.foley))).toBe("played");
    const to = await visit.untilSilent(0.4);
    return Math.max(...(await visit.recording()).envelope(from, to).map(({ level }) => level));
}

test("nothing asked for while audio is locked bursts out when a key unlocks it, and a loop then starts", async () => {
    const locked = await visit.evaluate(() => {
        window.hum = window.foley.play("hum", { loop: true });
        return [...new Set(Array.from({ length: 20 }, () => window.step(window.foley))), window.foley.voices.length];
    });
    expect(locked).toEqual(["locked", 0]);
    await visit.page.keyboard.press("w");
    await visit.until(() => window.foley.voices.length === 1 && window.audioTap.lastSoundAt > 0.5);
    await visit.evaluate(() => window.hum.stop());
    const end = await visit.untilSilent(0.2);
    const levels = (await visit.recording()).envelope(0, end).map(({ level }) => level);
    // The hum alone: a tone of 0.3 at a volume of 0.1, shared between two channels.
    expect(Math.max(...levels)).toBeCloseTo(0.015, 2);
});

test("the audio engine's master volume and buses apply", async () => {
    const full = await levelOfStep(() => {});
    const master = await levelOfStep(() => void (window.bare.LastCreatedAudioEngine().volume = 0.5));
    const bus = await levelOfStep(async () => {
        const outBus = await window.bare.LastCreatedAudioEngine().createBusAsync("effects", { volume: 0.5 });
        window.foley = await window.createAsync({ outBus });
    });
    expect([full, master / full, bus / full]).toEqual([0.15, 0.5, 0.25].map((level) => expect.closeTo(level, 1.5)));
});

test("scenes share one audio engine, which outlives them", async () => {
    const [isSame, state] = await visit.evaluate(async () => {
        const engine = window.bare.LastCreatedAudioEngine();
        (await window.createAsync()).dispose();
        return [window.bare.LastCreatedAudioEngine() === engine, engine.state];
    });
    expect([isSame, state]).toEqual([true, "running"]);
});

test("a category goes to its own bus, past the main one", async () => {
    const level = await levelOfStep(async () => {
        const engine = window.bare.LastCreatedAudioEngine();
        engine.volume = 1;
        const outBus = await engine.createBusAsync("muted", { volume: 0 });
        const steps = { outBus: await engine.createBusAsync("steps", { volume: 0.5 }) };
        window.foley = await window.createAsync({ outBus, categories: { steps } });
    });
    expect(level).toBeCloseTo(0.075, 2);
});

test("the engine that Foley creates adds no button to the page", async () => {
    expect(await visit.evaluate(() => document.querySelectorAll("button").length)).toBe(0);
});
