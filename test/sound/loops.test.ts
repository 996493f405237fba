import { SetSurface } from "../../src/index.js";
import * as signals from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, GRAVITY, STATIC, vector } from "../support/world.js";

const { between, brightness, envelope, lastSound, noise, peak, rms, steepest, strongestRepeat, tone } = signals;

const recorded = (clip, surfaces = {}) => ({
    database: { surfaces, slides: [{ surface: "wood", clips: ["slide.wav"] }] },
    files: { "slide.wav": clip },
});

/** A wooden box that the game drives along the floor at `drive.speed`, with the camera beside it. */
async function openSlide(options = {}) {
    const studio = await openStudioAsync(options);
    const { world } = studio;
    SetSurface(world.addFloor({ friction: 0.05 }).transformNode, options.ground ?? "stone");
    const box = world.addBox("box", cube(0.4), vector(-40, 0.2, 0));
    SetSurface(box.transformNode, "wood");
    const drive = { speed: 2, press: 0 };
    const eachFrame = () => {
        if (drive.speed !== null) {
            box.setLinearVelocity(vector(drive.speed, 0, 0));
            box.applyImpulse(vector(0, (-drive.press * GRAVITY) / 60, 0), box.getObjectCenterWorld());
        }
        world.camera.position.x = box.transformNode.position.x;
    };
    return { ...studio, box, drive, eachFrame, runTo: (time) => studio.runTo(time, eachFrame) };
}

async function slideAt(settings, options) {
    const slide = await openSlide({ seconds: 1.5, ...options });
    Object.assign(slide.drive, settings);
    const { mono } = await slide.finishAsync(slide.eachFrame);
    return { steady: between(mono, 0.8), pitch: slide.foley.voices[0].pitch };
}

test("gain, brightness and pitch rise with speed", async () => {
    const slow = await slideAt({ speed: 0.4 }, recorded(noise(1)));
    const fast = await slideAt({ speed: 4 }, recorded(noise(1)));
    expect(rms(fast.steady)).toBeGreaterThan(2 * rms(slow.steady));
    expect(brightness(fast.steady)).toBeGreaterThan(2 * brightness(slow.steady));
    const low = await slideAt({ speed: 0.4 }, recorded(tone(1, 400)));
    const high = await slideAt({ speed: 4 }, recorded(tone(1, 400)));
    expect(brightness(high.steady)).toBeGreaterThan(1.2 * brightness(low.steady));
});

test("a box that is pressed down is louder, brighter and lower", async () => {
    const free = await slideAt({ speed: 1 }, recorded(noise(1)));
    const pressed = await slideAt({ speed: 1, press: 3 }, recorded(noise(1)));
    expect(rms(pressed.steady)).toBeGreaterThan(1.3 * rms(free.steady));
    expect(brightness(pressed.steady)).toBeGreaterThan(1.05 * brightness(free.steady));
    expect(pressed.pitch).toBeLessThan(0.97 * free.pitch);
});

test("a rough ground is louder and coarser than a smooth one", async () => {
    const recording = recorded(noise(1), { ice: { roughness: 0 }, grit: { roughness: 1 } });
    const smooth = await slideAt({}, { ground: "ice", ...recording });
    const rough = await slideAt({}, { ground: "grit", ...recording });
    expect(rms(rough.steady)).toBeGreaterThan(1.5 * rms(smooth.steady));
    expect(rough.pitch).toBeLessThan(0.9 * smooth.pitch);
});

test("a sudden change of speed is followed without a click", async () => {
    const slide = await openSlide({ seconds: 2, ...recorded(tone(1, 200)) });
    slide.drive.speed = 0.3;
    slide.runTo(1);
    slide.drive.speed = 5;
    const { mono } = await slide.finishAsync(slide.eachFrame);
    expect(steepest(between(mono, 0.9, 1.2))).toBeLessThan(1.5 * steepest(between(mono, 1.2)));
});

describe.each([30, 60, 144])("at %i Hz a slide is silent within 200 ms of", (fps) => {
    const halt = ({ box, drive }, upwards = 0) => {
        drive.speed = null;
        box.setLinearVelocity(vector(upwards, upwards, 0));
    };
    test.each([
        ["rest", halt],
        ["leaving the ground", (slide) => halt(slide, 6)],
        ["its body's disposal", (slide) => (halt(slide), slide.box.dispose())],
        ["Foley's disposal", ({ foley }) => foley.dispose()],
        ["a pause", ({ foley }) => (foley.paused = true)],
        ["the last frame", null],
    ])("%s", async (_, end) => {
        const slide = await openSlide({ seconds: 1.5, fps, ...recorded(noise(1)) });
        slide.runTo(1);
        end?.(slide);
        const { mono } = await (end ? slide.finishAsync(slide.eachFrame) : slide.renderAsync());
        expect(rms(between(mono, 0.9, 1))).toBeGreaterThan(0.01);
        expect(lastSound(mono)).toBeLessThan(1.2);
    });
});

test("a slide comes back after a pause", async () => {
    const slide = await openSlide({ seconds: 1.5, ...recorded(noise(1)) });
    slide.runTo(0.5);
    slide.foley.paused = true;
    slide.runTo(1);
    slide.foley.paused = false;
    const { mono } = await slide.finishAsync(slide.eachFrame);
    expect(peak(between(mono, 0.6, 0.99))).toBeLessThan(1e-6);
    expect(rms(between(mono, 1.1)) / rms(between(mono, 0.3, 0.5))).toBeCloseTo(1, 0);
    expect(slide.events.filter(({ kind }) => kind === "slide")).toHaveLength(1);
});

describe("a 20 s slide at constant speed", () => {
    /** Low in pitch, so that any seam is far steeper than the sound itself. */
    const rumble = (seconds, level) => {
        let [first, second] = [0, 0];
        return noise(seconds, level).map(
            (sample) => 8 * (second += 0.03 * ((first += 0.03 * (sample - first)) - second)),
        );
    };
    async function expectNoGapOrRepeat(options) {
        const slide = await openSlide({ seconds: 20.5, ...options });
        const steady = between((await slide.finishAsync(slide.eachFrame)).mono, 0.5);
        expect(strongestRepeat(steady, 0.3, 10)).toBeLessThan(0.5);
        expect(strongestRepeat(steady, 0.3, 10, 0.05)).toBeLessThan(0.5);
        expect(Math.min(...envelope(steady, 0.1))).toBeGreaterThan(0.35 * rms(steady));
        return steady;
    }

    // Its ticks are meant, so a click cannot be told from them; it goes through the same player as the recordings.
    test("has no gap or repeat from the built-in sound", () => expectNoGapOrRepeat({}));

    const swell = (time) => 0.3 * Math.sin((Math.PI * time) / 0.6) ** 2 * (1 + 0.5 * Math.sin(40 * time));
    test.each([
        ["a scrape that swells and dies", recorded(rumble(0.6, swell))],
        ["a 0.25 s knock with an offset", recorded(rumble(0.25, (time) => Math.exp(-12 * time)).map((s) => s + 0.1))],
    ])("has no click, gap or repeat from %s", async (_, options) => {
        const steady = await expectNoGapOrRepeat(options);
        const slopes = steady.subarray(1).map((sample, index) => sample - steady[index]);
        expect(peak(slopes) / rms(slopes)).toBeLessThan(7);
    });
});

test("a skidding ball crossfades from its slide to its roll", async () => {
    const studio = await openStudioAsync({
        database: {
            slides: [{ surface: "ball", clips: ["slide.wav"] }],
            rolls: [{ surface: "ball", clips: ["roll.wav"] }],
        },
        files: { "slide.wav": tone(1, 2000), "roll.wav": tone(1, 200) },
    });
    const { world } = studio;
    world.addFloor();
    const ball = world.addBall("ball", 0.2, vector(0, 0.2, 0), { velocity: vector(5, 0, 0), friction: 0.2 });
    SetSurface(ball.transformNode, "ball");
    const { mono } = await studio.finishAsync(() => (world.camera.position.x = ball.transformNode.position.x));
    expect(brightness(between(mono, 0.1, 0.3))).toBeGreaterThan(1500);
    expect(brightness(between(mono, 1.2))).toBeLessThan(300);
    expect(Math.min(...envelope(between(mono, 0.1), 0.02))).toBeGreaterThan(0.005);
});

test.each([
    ["a door creaks", "hinge", "ANGULAR_Y", { spin: vector(0, 2, 0) }, 1.6],
    ["a drawer runs", "slider", "LINEAR_X", { velocity: vector(0.75, 0, 0) }, 0.6],
])("%s until it bangs against its limit", async (_, state, freeAxis, motion, max) => {
    const { world, events, finishAsync } = await openStudioAsync();
    const frame = world.addBox("frame", cube(0.5), vector(0, 1, 1), { motion: STATIC });
    world.addJoint(frame, world.addBox("part", cube(0.5), vector(0, 1, 1), motion), { freeAxis, min: -max, max });
    const { mono } = await finishAsync();
    const [start] = events;
    const hit = events.find(({ kind }) => kind === "hit");
    expect(start.sounds).toEqual([
        expect.objectContaining({ clip: expect.stringContaining(state), outcome: "played" }),
    ]);
    expect(Math.min(...envelope(between(mono, 0.2, 0.7), 0.1))).toBeGreaterThan(0.002);
    expect(hit.time).toBeCloseTo(0.8, 0.7);
    expect(peak(between(mono, hit.time, hit.time + 0.05))).toBeGreaterThan(peak(between(mono, 0.2, 0.7)));
    expect(lastSound(mono)).toBeLessThan(hit.time + 0.6);
});
