import { SetSurface } from "../../src/index.js";
import { ball, box, disc, place } from "../support/props.js";
import { dropAsync } from "./drops.js";
import { between, brightness, decibels, envelope, levelAt, mean, RATE, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { euler, vector } from "../support/world.js";
import { spectrum } from "../synth/measure.js";

/** Two seconds of a steel ball that rolls at `speed` with the listener beside it. */
async function rollAsync(radius, speed) {
    const { world, finishAsync } = await openStudioAsync({ seconds: 2.4 });
    SetSurface(world.addFloor().transformNode, "stone");
    const body = place(world, ball(radius), { drop: 0, mass: 400 * radius });
    const { mono } = await finishAsync(() => {
        body.setLinearVelocity(vector(speed));
        body.setAngularVelocity(vector(0, 0, -speed / radius));
        world.camera.position.x = body.transformNode.position.x + speed / 60;
    });
    return between(mono, 0.4);
}

/** How far the level swings at `hertz`, as a share of its mean. */
function swingAt(samples, hertz) {
    const levels = envelope(samples, 0.002);
    const average = mean(levels);
    return (
        levelAt(
            levels.map((level) => level - average),
            hertz * 0.002 * RATE,
        ) / average
    );
}

test.each([
    [0.1, 2],
    [0.02, 1.8],
])("a ball of radius %d m at %d m/s swells once a turn", async (radius, speed) => {
    const roll = await rollAsync(radius, speed);
    const turns = speed / (2 * Math.PI * radius);
    expect(swingAt(roll, turns)).toBeGreaterThan(0.25);
    expect(swingAt(roll, 1.5 * turns)).toBeLessThan(0.15);
});

test("a roll keeps rising in level and brightness up to 40 m/s", async () => {
    let last = await rollAsync(0.5, 3);
    for (const speed of [7, 18, 40]) {
        const roll = await rollAsync(0.5, speed);
        expect(decibels(rms(roll) / rms(last))).toBeGreaterThan(1.5);
        expect(brightness(roll)).toBeGreaterThan(1.08 * brightness(last));
        last = roll;
    }
});

test("a sliding bar excites its own modes", async () => {
    /** The level around 1,790 Hz, the second mode of a 0.4 m bar, over that around 1,150 Hz, that of a 0.5 m one. */
    const balanceAsync = async (length) => {
        const options = { drop: 0, velocity: vector(2), friction: 0.02 };
        const magnitudes = spectrum((await dropAsync(box(length, 0.02, 0.02), options)).mono);
        const binOf = (hertz) => (2 * hertz * magnitudes.length) / RATE;
        const around = (hertz) => rms(magnitudes.subarray(binOf(0.88 * hertz), binOf(1.05 * hertz)));
        return decibels(around(1790) / around(1150));
    };
    expect((await balanceAsync(0.4)) - (await balanceAsync(0.5))).toBeGreaterThan(6);
});

/** Octaves by which the fine shape of the spectrum of `second` lies above that of `first`. */
function shiftBetween(first, second) {
    const STEPS = 48;
    const [low, high] = [first, second].map((samples) => {
        const magnitudes = spectrum(samples);
        const binOf = (step) => (2 * 300 * 2 ** (step / STEPS) * magnitudes.length) / RATE;
        const levelAround = (step, width) =>
            decibels(rms(magnitudes.subarray(binOf(step - width), binOf(step + width))));
        return Array.from({ length: 4.5 * STEPS }, (_, step) => levelAround(step, 1) - levelAround(step, 12));
    });
    const shifts = Array.from({ length: 2 * STEPS }, (_, index) => index - STEPS);
    const fits = shifts.map((shift) => mean(low.map((level, step) => level * (high[step + shift] ?? 0))));
    return shifts[fits.indexOf(Math.max(...fits))] / STEPS;
}

test("a slide's resonances stay where they are at ten times the speed, and move with its size", async () => {
    const slideAsync = async (length, speed) => {
        const options = { drop: 0, velocity: vector(speed), friction: 0.002 };
        return between((await dropAsync(box(length, 0.02, 0.02), options)).mono, 0.2);
    };
    const [slow, fast] = [await slideAsync(0.4, 0.4), await slideAsync(0.4, 4)];
    expect(Math.abs(shiftBetween(slow, fast))).toBeLessThan(0.03);
    expect(brightness(fast)).toBeGreaterThan(1.2 * brightness(slow));
    expect(shiftBetween(slow, await slideAsync(0.36, 0.4))).toBeGreaterThan(0.2);
});

test("a roll's resonances stay where they are from 1 to 30 m/s", async () => {
    expect(Math.abs(shiftBetween(await rollAsync(0.5, 1), await rollAsync(0.5, 30)))).toBeLessThan(0.03);
});

/** Two seconds of a creak that the game drives at `speed`. */
async function creakAsync(speed, synth) {
    const database = {
        slides: [{ surface: "hinge", clips: [{ synth: { model: "creak", ...synth } }] }, { silent: true }],
    };
    const { foley, finishAsync } = await openStudioAsync({ seconds: 2.2, database });
    foley.startContact({ kind: "slide", surface: "hinge", speed, position: vector(0, 1, 0) });
    return between((await finishAsync()).mono, 0.2);
}

test("a faster creak slips more often, through the same resonances", async () => {
    const groan = { frequency: 400, lossFactor: 0.01, ring: 1, noise: 0.1, grains: 0, unevenness: 0.8 };
    expect(Math.abs(shiftBetween(await creakAsync(0.2, groan), await creakAsync(8, groan)))).toBeLessThan(0.03);

    const squeal = { frequency: 500, topFrequency: 1500, lossFactor: 0.3, grains: 0, unevenness: 0, slipRate: 800 };
    const pitchAsync = async (speed) => {
        const magnitudes = spectrum(await creakAsync(speed, squeal));
        const band = magnitudes.subarray(0, (2 * 1100 * magnitudes.length) / RATE);
        return band.indexOf(Math.max(...band));
    };
    expect((await pitchAsync(8)) / (await pitchAsync(0.2))).toBeCloseTo(1.45, 0.8);
});

test("a plate that spins down whirrs faster as it sinks", async () => {
    const { world, foley, runTo } = await openStudioAsync();
    SetSurface(world.addFloor().transformNode, "stone");
    const [radius, lean] = [0.12, 1.4];
    place(world, disc(radius, 0.008), {
        surface: "ceramic",
        drop: radius * Math.sin(lean),
        rotation: euler(Math.PI / 2 - lean),
        spin: vector(0, Math.sin(lean), Math.cos(lean)).scale(36),
        friction: 0.9,
    });
    // Havok keeps it on its rim for half a second only, too short to measure the rate from the samples.
    const rates = [];
    runTo(2, () => rates.push([...foley.sound.cues.loops.values()][0]?.cues[0].voice.turnRate));
    const whirring = rates.filter((rate) => rate > 0);
    expect(whirring.length).toBeGreaterThan(15);
    expect(mean(whirring.slice(-5))).toBeGreaterThan(3 * mean(whirring.slice(0, 5)));
    expect(foley.sound.cues.loops.size).toBe(0);
});
