import { writeFileSync } from "node:fs";

import { drawFewPixels } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const SETUP_TIMEOUT_MS = 400_000;
/** An RMS level: -80 dB. */
const SILENCE = 1e-4;
/** The walk clip covers 1.4 m in two steps. */
const STEP_METRES = 0.7;
/** How long after its event a sound may start, in seconds: the audio thread renders ahead in blocks. */
const LATENCY = 0.12;

let folder;
let visit;
let recording;
let stateBeforeClick;
let crate;
let walk;

/** In the page: notes every event and frame at its time on the audio clock. */
function keepLog() {
    const { scene, foley } = window.playground;
    const now = () => window.audioTap.context.currentTime;
    window.log = { events: [], frames: [] };
    foley.onEventObservable.add(({ id, kind, phase, surface, node, other, foot, sounds }) =>
        window.log.events.push({
            id,
            kind,
            phase,
            surface,
            node: node?.name,
            other: other?.name,
            foot: foot?.name,
            sounds,
            at: now(),
        }),
    );
    scene.onAfterRenderObservable.add(() => window.log.frames.push(now()));
}

/** In the page: the pixel at which a mesh's centre is drawn. */
function findOnScreen(name) {
    const { scene } = window.playground;
    const { position } = scene.getMeshByName(name);
    const { x, y } = position.constructor.TransformCoordinates(position, scene.getTransformMatrix());
    return [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight];
}

/** Does something between two silences, and returns its span and the events within it. */
async function between(action) {
    const from = await visit.untilSilent(0.5);
    const result = await action();
    const to = await visit.untilSilent(0.7);
    const { events, frames } = await visit.evaluate(() => window.log);
    return { ...result, from, to, frames, events: events.filter(({ at }) => at >= from) };
}

async function throwCrate() {
    await visit.page.mouse.click(...(await visit.evaluate(findOnScreen, "ramp")));
    await visit.until(() => !!window.playground.scene.getMeshByName("crate"));
    // It stops where four slabs meet, so the one that it is last heard on varies.
    await visit.until(() => window.log.events.some(({ node, kind }) => node === "crate" && kind === "slide"));
    await visit.until(
        () => window.playground.scene.getMeshByName("crate").physicsBody.getLinearVelocity().length() < 0.001,
    );
}

async function walkOntoGravel() {
    const position = () => window.playground.scene.getTransformNodeByName("hiker").position.z;
    const start = await visit.evaluate(position);
    await visit.page.keyboard.down("KeyW");
    await visit.until(() => window.playground.scene.getTransformNodeByName("hiker").position.z > 6);
    await visit.page.keyboard.up("KeyW");
    await visit.until(() => window.playground.scene.getAnimationGroupByName("idle").weight > 0.99);
    return { metres: (await visit.evaluate(position)) - start };
}

beforeAll(async () => {
    folder = buildPlayground();
    visit = await Visit.open(folder, { query: "?demo=yard&quality=low" });
    await visit.until(() => window.playground?.scene.getFrameId() > 30);
    await drawFewPixels(visit);
    await visit.evaluate(keepLog);
    stateBeforeClick = await visit.evaluate(() => window.audioTap.context.state);
    // On the title, so that it throws nothing.
    await visit.page.mouse.click(30, 20);
    await visit.until(() => window.audioTap.recordedUntil > 0);

    crate = await between(throwCrate);
    walk = await between(walkOntoGravel);
    recording = await visit.recording();
    recording.save("out/playground.wav");
    writeFileSync("out/playground-events.json", JSON.stringify([...crate.events, ...walk.events], null, 4));
    await visit.page.close();
}, SETUP_TIMEOUT_MS);

afterAll(() => visit?.close());

test("audio is locked until the first click", () => {
    expect(stateBeforeClick).toBe("suspended");
});

test("a thrown crate is silent in flight, and is heard as it hits the ramp", () => {
    const hit = crate.events.find(({ kind }) => kind === "hit");
    expect(hit).toMatchObject({ node: "crate", other: "ramp", surface: "wood" });
    const [onset] = recording.pulses(crate.from, crate.to);
    expect(Math.abs(onset - hit.at)).toBeLessThan(LATENCY);
    expect(recording.level(crate.from, onset - LATENCY)).toBeLessThan(SILENCE);
    expect(recording.level(onset, onset + 0.1)).toBeGreaterThan(100 * SILENCE);
});

test("the crate's slide is heard without a gap, long after any hit, and ends", () => {
    const { events, frames } = crate;
    const slides = events
        .filter(({ kind, phase }) => kind === "slide" && phase === "start")
        .map(({ id, at }) => ({ from: at, to: events.find((event) => event.id === id && event.phase === "stop")?.at }));
    expect(slides.map(({ to }) => to)).not.toContain(undefined);

    const isSliding = (time) => slides.some(({ from, to }) => time > from + 0.2 && time < to - 0.2);
    const isRinging = (time) => events.some(({ kind, at }) => kind === "hit" && time > at - 0.05 && time < at + 0.4);
    // The library fades its loops when frames stop coming, as they may on a busy machine.
    const isStalled = (time) =>
        frames.some((at, index) => at - frames[index - 1] > 0.13 && time > frames[index - 1] + 0.1 && time < at + 0.1);
    const levels = recording
        .envelope(crate.from, crate.to)
        .filter(({ time }) => isSliding(time) && !isRinging(time) && !isStalled(time))
        .map(({ level }) => level);
    expect(levels.length * 0.02).toBeGreaterThan(0.4);
    expect(Math.min(...levels)).toBeGreaterThan(SILENCE);

    const end = Math.max(...events.map(({ at }) => at));
    expect(recording.level(end + 0.5, crate.to)).toBeLessThan(SILENCE);
});

test("the walker steps once a pace, on alternate feet, on stone and then gravel", () => {
    const { events, metres } = walk;
    expect(Math.abs(events.length - metres / STEP_METRES)).toBeLessThan(1.5);
    expect(events.map(({ kind, surface }) => `${kind}:${surface} `).join("")).toMatch(
        /^(step:stone ){3,}(step:gravel ){3,}$/,
    );
    expect(events.filter(({ foot }, index) => foot === events[index - 1]?.foot)).toEqual([]);
});

test("each step is one pulse in the output", () => {
    const pulses = recording.onsets(walk.from, walk.to);
    expect(pulses).toHaveLength(walk.events.length);
    for (const [index, onset] of pulses.entries()) {
        expect(Math.abs(onset - walk.events[index].at)).toBeLessThan(LATENCY);
    }
});

test("the page logs no error and asks nothing of another host", () => {
    expect(visit.errors).toEqual([]);
    expect(visit.foreignRequests).toEqual([]);
});

test("at full quality, with shadows, the page draws without an error", async () => {
    const full = await Visit.open(folder, { viewport: { width: 1280, height: 720 } });
    try {
        await full.until(() => window.playground?.scene.getFrameId() > 3);
        const drawsShadows = await full.evaluate(() => {
            const { scene } = window.playground;
            let isDrawn = false;
            const shadows = scene.getLightByName("sun").getShadowGenerator();
            shadows.onAfterShadowMapRenderObservable.add(() => (isDrawn = true));
            scene.getEngine().stopRenderLoop();
            scene.render();
            return isDrawn;
        });
        expect(drawsShadows).toBe(true);
        await full.page.screenshot({ path: "out/playground.png" });
        expect(full.errors).toEqual([]);
        expect(full.foreignRequests).toEqual([]);
    } finally {
        await full.close();
    }
});
