// No event is made while nobody observes. Nothing else may change for that.
import { SetSurface } from "../../src/index.js";
import { knock, peak } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector } from "../support/world.js";

const recipe = (frequency, more = {}) => ({ synth: { model: "hit", frequency }, variants: 3, ...more });
const RANGES = { volume: [0.5, 1], pitch: [0.9, 1.1] };
const DATABASE = {
    attenuations: { near: { minDistance: 1, maxDistance: 5 } },
    conditions: { oily: { volume: [0.6, 0.8] } },
    hits: [
        { surface: "glass", pick: "in-order", clips: [recipe(2000), recipe(2600, RANGES)], attenuation: "near" },
        { surface: "metal", clips: [recipe(500, { speed: [2, 99] })], ...RANGES },
        { striker: "wood", overlay: true, clips: [recipe(900)], attenuation: "near", ...RANGES },
        { surface: "rubber", silent: true },
    ],
};
const SURFACES = ["glass", "metal", "wood", "rubber", "stone"];

function dropProps(world) {
    world.addFloor();
    for (let index = 0; index < 20; index++) {
        const place = vector(0.3 * (index % 4), 0.5 + 0.5 * index, 0.1 * (index % 3));
        const body = index % 3 ? world.addBox("box", cube(0.4), place) : world.addBall("ball", 0.2, place);
        SetSurface(body.transformNode, SURFACES[index % 5]);
    }
}

/** What an observer that comes at `time` is told, with the listener `distance` away. */
async function observeFrom(time, distance) {
    const { world, foley, runTo, errors } = await openStudioAsync({ builtInSounds: true, database: DATABASE, seed: 3 });
    const events = [];
    foley.onEventObservable.clear();
    foley.condition = "oily";
    world.camera.position.z = -distance;
    dropProps(world);
    runTo(time);
    foley.onEventObservable.add(({ time, id, kind, phase, intensity, sounds }) =>
        events.push({
            time,
            id,
            kind,
            phase,
            intensity,
            sounds: sounds.map(({ clip, volume, pitch }) => [clip, volume, pitch]),
        }),
    );
    runTo(2);
    expect(errors).toEqual([]);
    return events;
}

test.each([
    ["in range", 1],
    ["in range of some rows", 20],
    ["out of range", 500],
])("a late observer is told what an early one is, when the listener was %s", async (_, distance) => {
    const [early, late] = [await observeFrom(0, 1), await observeFrom(1, distance)];
    expect(new Set(late.map(({ phase }) => phase))).toEqual(new Set(["once", "start", "stop"]));
    expect(early.length - late.length).toBeGreaterThan(20);
    expect(late).toEqual(early.slice(-late.length));
    expect(early.at(-late.length - 1).time).toBeLessThan(1.001);
});

test("the audio is the same with an observer and without", async () => {
    const renderAsync = async (isObserved) => {
        const { world, foley, finishAsync } = await openStudioAsync({ builtInSounds: true, database: DATABASE });
        if (!isObserved) {
            foley.onEventObservable.clear();
        }
        world.camera.position.z = -4.5;
        dropProps(world);
        return (await finishAsync()).mono;
    };
    const [observed, unobserved] = [await renderAsync(true), await renderAsync(false)];
    expect(peak(observed)).toBeGreaterThan(0.05);
    expect(peak(observed.map((sample, index) => sample - unobserved[index]))).toBeLessThan(1e-5);
});

test("an action is given its whole event, however far away and with no observer", async () => {
    const { world, foley, runTo } = await openStudioAsync({
        database: { hits: [{ surface: "wood", clips: ["knock.wav"], actions: ["alert"] }] },
        files: { "knock.wav": knock() },
    });
    const sounds = [];
    foley.onEventObservable.clear();
    foley.registerAction("alert", (event) => sounds.push(event.sounds[0]));
    world.camera.position.z = -500;
    world.addFloor();
    SetSurface(world.addBox("box", cube(0.4), vector(0, 0.5, 0)).transformNode, "wood");
    runTo(0.5);
    expect(sounds).toMatchObject([{ clip: "knock.wav", outcome: "too-far" }]);
});
