import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let folder;
let visit;
beforeAll(async () => void (folder = await buildPage("test/browser/pages/bare-scene.ts", "unlock")));
beforeEach(async () => {
    visit = await Visit.open(folder, { isRecorded: false, hasTouch: true });
    await visit.until(() => !!window.bare);
    await visit.evaluate(() => {
        const { CreateFoleyAsync, createScene, Vector3 } = window.bare;
        const databases = [{ steps: [{ clips: [{ synth: { model: "step" } }] }] }];
        // As a game's canvas does: the page does not scroll, and the event goes no further.
        document.documentElement.style.touchAction = "none";
        for (const type of ["keydown", "pointerdown", "pointerup", "touchend", "click"]) {
            document.documentElement.addEventListener(type, (event) => event.stopPropagation());
        }
        window.createAsync = (options) =>
            CreateFoleyAsync(createScene(), { databases, builtInSounds: false, ...options });
        window.isLocked = (foley) =>
            foley.trigger({ kind: "step", position: Vector3.Zero() }).sounds[0].outcome === "locked";
    });
});
afterEach(async () => {
    await visit.close();
    expect(visit.errors).toEqual([]);
});

const GESTURES = {
    key: () => visit.page.keyboard.press("w"),
    "mouse button": () => visit.page.mouse.click(100, 100),
    async swipe() {
        await visit.touch("touchStart", { x: 50, y: 100 });
        await visit.touch("touchMove", { x: 150, y: 100 });
        await visit.touch("touchMove", { x: 250, y: 100 });
        await visit.touch("touchEnd");
    },
};

test.each(Object.keys(GESTURES))("a %s unlocks Foley's engine, a game's engine and a game's context", async (name) => {
    const locked = await visit.evaluate(async () => {
        window.foleys = [
            await window.createAsync(),
            await window.createAsync({
                audioEngine: await window.bare.CreateAudioEngineAsync({ disableDefaultUI: true }),
            }),
            await window.createAsync({ destination: new AudioContext().destination }),
        ];
        return window.foleys.map(window.isLocked);
    });
    expect(locked).toEqual([true, true, true]);
    await GESTURES[name]();
    expect(await visit.until(() => !window.foleys.some(window.isLocked))).toBe(true);
});

test("a key unlocks the engine that the option audioEngine: true makes", async () => {
    const isLocked = await visit.evaluate(async () => {
        new window.bare.Engine(document.createElement("canvas"), false, { audioEngine: true });
        const legacy = window.bare.LastCreatedAudioEngine();
        window.foley = await window.createAsync();
        return legacy === window.bare.LastCreatedAudioEngine() && window.isLocked(window.foley);
    });
    expect(isLocked).toBe(true);
    await GESTURES.key();
    expect(await visit.until(() => !window.isLocked(window.foley))).toBe(true);
});

test("a gesture resumes nothing that the game holds, nor the context of a disposed Foley", async () => {
    await visit.evaluate(async () => {
        const { CreateAudioEngineAsync } = window.bare;
        const manual = await CreateAudioEngineAsync({ disableDefaultUI: true, resumeOnInteraction: false });
        const paused = await CreateAudioEngineAsync({ disableDefaultUI: true });
        await paused.pauseAsync();
        const [left, suspended] = [new AudioContext(), new AudioContext()];
        await window.createAsync({ audioEngine: manual });
        await window.createAsync({ audioEngine: paused });
        await window.createAsync({ audioContext: suspended });
        (await window.createAsync({ audioContext: left })).dispose();
        Object.assign(window, { suspended, held: [manual, paused, left, suspended] });
    });
    await GESTURES.key();
    await visit.until(() => window.suspended.currentTime > 0.1);
    await visit.evaluate(() => window.suspended.suspend());
    await GESTURES.key();
    // A context that was asked to resume at that key would be running before this one has run for long.
    await visit.evaluate(() => void (window.witness = new AudioContext()));
    await visit.until(() => window.witness.currentTime > 0.3);
    expect(await visit.evaluate(() => window.held.map(({ state }) => state))).toEqual(Array(4).fill("suspended"));
});

test("on an iPhone, a silent media element loops while Foley can be heard, unless the engine opts out", async () => {
    await visit.evaluate(async () => {
        const { Audio, bare } = window;
        window.elements = [];
        window.Audio = function (url) {
            window.elements.push(new Audio(url));
            return window.elements.at(-1);
        };
        await window.createAsync();
        // The first Foley resumes the shared context. As on a busy machine, it runs before the second sees the gesture.
        const engine = bare.LastCreatedAudioEngine();
        const stall = () => {
            const deadline = performance.now() + 2000;
            while (engine.currentTime === 0 && performance.now() < deadline) {
                // The task must not end, or the state would catch up.
            }
        };
        addEventListener("pointerup", stall, true);
        Object.defineProperty(navigator, "userAgent", { value: "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4)" });
        window.foley = await window.createAsync();
        const options = { disableDefaultUI: true, disableIOSRingerSwitchWorkaround: true };
        await window.createAsync({ audioEngine: await bare.CreateAudioEngineAsync(options) });
    });
    await GESTURES.swipe();
    await visit.until(() => window.elements[0].played.length > 0);
    const read = () => window.elements.map(({ loop, paused }) => ({ loop, paused }));
    expect(await visit.evaluate(read)).toEqual([{ loop: true, paused: false }]);
    for (const [name, off, on] of [
        ["paused", true, false],
        ["volume", 0, 1],
    ]) {
        const setAsync = (value) =>
            visit.evaluate((change) => void Object.assign(window.foley, change), { [name]: value });
        await setAsync(off);
        await GESTURES.key();
        expect(await visit.evaluate(read)).toEqual([{ loop: true, paused: true }]);
        await setAsync(on);
        expect(await visit.evaluate(read)).toEqual([{ loop: true, paused: false }]);
    }
    await visit.evaluate(() => window.foley.dispose());
    expect(await visit.evaluate(read)).toEqual([{ loop: true, paused: true }]);
});
