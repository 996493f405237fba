// Drops other people's characters into the playground, in Chromium, and listens. Screenshots and sound go to out/.
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";

import { drawFewPixels, logEvents } from "../browser/harness/playground.js";
import { buildPlayground } from "../browser/harness/site.js";
import { Visit } from "../browser/harness/visit.js";

const FOLDER = resolve(process.env.FOLEY_DATA, "more-characters");
const CYCLES = 4;
/** How long after its frame a sound may start, in seconds: the audio thread renders ahead in blocks. */
const LATENCY = 0.12;
/** What the circuit crosses or comes near. */
const SURFACES = "stone gravel dirt snow wood metal plastic glass ceramic carpet".split(" ");

const labels = JSON.parse(readFileSync(resolve(FOLDER, "footfalls.json"), "utf8"));

let site;
let visit;
beforeAll(() => (site = buildPlayground()), 400_000);
afterEach(() => visit?.close());

/** In the page: notes the character's steps and, in each frame, how many seconds of the clip have played. */
function keepLog(name, clipName) {
    const { scene, foley } = window.playground;
    const node = scene.getTransformNodeByName(name);
    const clip = scene.getAnimationGroupByName(clipName);
    const now = () => window.audioTap.context.currentTime;
    const log = (window.log = { steps: [], frames: [], cycles: 0 });
    foley.onEventObservable.add(
        (event) =>
            event.node === node &&
            log.steps.push({
                foot: event.foot?.name,
                at: now(),
            }),
    );
    let last = 0;
    scene.onAfterRenderObservable.add(() => {
        const frame = clip.getCurrentFrame();
        log.cycles += Number(frame < last);
        last = frame;
        const played = (log.cycles * (clip.to - clip.from) + frame) / 60;
        log.frames.push({ at: now(), played, place: node.position.asArray() });
    });
    // The listener follows it, so that no step is faint with distance.
    scene.onBeforeRenderObservable.add(() => (scene.activeCamera.target.copyFrom(node.position).y += 1));
}

/** In the page: whether ten rounds of steps have found their takes made. A busy machine drops a step that has none. */
function isSynthesised(surfaces) {
    const { scene, foley } = window.playground;
    const position = scene.activeCamera.target;
    const sounds = surfaces.flatMap(
        (surface) => foley.trigger({ kind: "step", state: "walk", surface, position }).sounds,
    );
    window.readyRounds = sounds.some(({ outcome }) => outcome === "loading") ? 0 : (window.readyRounds ?? 0) + 1;
    return window.readyRounds >= 10;
}

/** In the page: the heights of the character's lowest and highest points, in metres. */
function measure(name) {
    const node = window.playground.scene.getTransformNodeByName(name);
    node.getChildMeshes().forEach((mesh) => mesh.refreshBoundingInfo({ applySkeleton: true }));
    const { min, max } = node.getHierarchyBoundingVectors();
    return { bottom: min.y, top: max.y };
}

test.each([
    ["kaykit/Knight.glb", "Walking_A"],
    ["quaternius/Velociraptor.glb", "Armature|Velociraptor_Walk"],
])("%s stands on the floor, travels, and gives one pulse per footfall of %s", async (file, clip) => {
    const name = basename(file);
    const { feet, locomotion } = labels.models.find((model) => model.file === file);
    const { duration, strikes } = locomotion.find((labelled) => labelled.clip === clip);

    visit = await Visit.open(site, { query: "?demo=own&quality=low", viewport: { width: 640, height: 400 } });
    await visit.until(() => !!window.playground);
    await drawFewPixels(visit);
    await visit.page.mouse.click(30, 20);
    await visit.until(() => window.audioTap.recordedUntil > 0);
    await visit.until(isSynthesised, SURFACES);
    await visit.untilSilent(0.3);
    await visit.drop(resolve(FOLDER, "characters", file));
    await visit.until(() => document.querySelector("#report").ariaBusy === "false");
    expect(await visit.page.locator("#report > *").allTextContents()).toEqual([
        `${name} walks, with the clip "${clip}".`,
        expect.stringMatching(/^Feet: [^,]+, [^,]+\. Clips: /),
    ]);

    await visit.evaluate(keepLog, name, clip);
    await visit.until((cycles) => window.log.cycles > cycles + 2, CYCLES);
    const { steps, frames } = await visit.evaluate(() => window.log);
    const recording = await visit.recording();
    recording.save(`out/${name}.wav`);
    await visit.evaluate(() => window.playground.scene.getEngine().setHardwareScalingLevel(1));
    await visit.page.screenshot({ path: `out/${name}.png` });

    const { bottom, top } = await visit.evaluate(measure, name);
    expect(Math.abs(bottom)).toBeLessThan(0.15);
    expect(top).toBeGreaterThan(1);
    expect(top).toBeLessThan(2.2);
    const [start, end] = [frames[0].place, frames.find(({ played }) => played > frames[0].played + 2).place];
    expect(Math.hypot(end[0] - start[0], end[2] - start[2])).toBeGreaterThan(1.5);

    // Each labelled footfall, as the frames that open and close its window. The first cycle is left to loading.
    const footfalls = Array.from({ length: CYCLES }, (_, cycle) =>
        Object.entries(strikes).flatMap(([foot, times]) =>
            times.map(({ window }) => {
                const [from, to] = window.map(
                    (time) => frames.find(({ played }) => played >= time + (cycle + 1) * duration).at,
                );
                return { from, to, accept: feet.find(({ node }) => node === foot).accept };
            }),
        ),
    )
        .flat()
        .sort((one, other) => one.from - other.from);
    const [from, to] = [footfalls[0].from - 0.04, footfalls.at(-1).to + LATENCY + 0.04];
    const pulses = recording.onsets(from, to);
    const heard = steps.filter(({ at }) => at >= from && at <= to);
    expect([heard.length, pulses.length]).toEqual([footfalls.length, footfalls.length]);
    for (const [index, footfall] of footfalls.entries()) {
        expect(footfall.accept).toContain(heard[index].foot);
        expect(pulses[index]).toBeGreaterThan(footfall.from - 0.04);
        expect(pulses[index]).toBeLessThan(footfall.to + LATENCY);
    }
    expect(visit.takeProblems()).toEqual([]);
});

test("a sealed level is entered on a floor, and a dog's walk is a walk", async () => {
    const viewport = { width: 800, height: 500 };
    visit = await Visit.open(site, { query: "?demo=own&quality=low", isRecorded: false, viewport });
    await logEvents(visit);
    await drawFewPixels(visit);
    await visit.page.mouse.click(30, 20);
    await visit.drop(resolve(FOLDER, "characters/quaternius/Husky.glb"));
    const state = await visit.until(
        () => window.events.find(({ node, kind }) => node?.name === "Husky.glb" && kind === "step")?.state,
    );
    expect(state).toBe("walk");
    await visit.page.getByRole("button", { name: "Remove Husky.glb" }).click();

    await visit.drop(resolve(process.env.FOLEY_DATA, "levels/zdm2.glb"));
    await visit.page.getByText("zdm2.glb is a level, and you are in it").waitFor();
    await visit.page.keyboard.down("w");
    await visit.until(() =>
        window.events.some(
            ({ node, kind, position }) => node?.name === "hiker" && kind === "step" && position.x < -200,
        ),
    );
    await visit.page.keyboard.up("w");
    await visit.evaluate(() => window.playground.scene.getEngine().setHardwareScalingLevel(1));
    await visit.page.screenshot({ path: "out/own-zdm2.png" });
    expect(await visit.page.locator("#report").innerText()).toMatch(/(Surfaces|No surface): .*zdm2/);
    expect(visit.takeProblems()).toEqual([]);
});
