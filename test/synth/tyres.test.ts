import { drive, renderAsync } from "../../scripts/audition/performances.js";
import { between, brightness, decibels, RATE, rms } from "../support/signals.js";
import { mean, peak, spectrum } from "./measure.js";

const slow = (samples) => between(samples, 0.1, 0.35);
const fast = (samples) => between(samples, 1.3, 2);

/** Decibels by which the strongest line from 600 to 1300 Hz stands over that band, averaged over short stretches. */
function squeal(samples) {
    const bin = (hertz) => Math.round((2048 * hertz) / RATE);
    const stretches = Array.from({ length: 12 }, (_, index) =>
        fast(samples).subarray(2048 * index, 2048 * (index + 1)),
    );
    const bands = stretches.map((stretch) => spectrum(stretch).subarray(bin(600), bin(1300)));
    return mean(bands.map((band) => decibels(peak(band) / mean(band))));
}

test("a tyre's hum rises and swells with speed on a road, and gravel crunches far above it", async () => {
    const road = await renderAsync(drive("roll"), "stone");
    expect(brightness(fast(road))).toBeGreaterThan(1.4 * brightness(slow(road)));
    expect(decibels(rms(fast(road)) / rms(slow(road)))).toBeGreaterThan(4);
    expect(brightness(fast(await renderAsync(drive("roll"), "gravel")))).toBeGreaterThan(4 * brightness(fast(road)));
});

test.each(["stone", "wood", undefined])("a skid squeals on %s", async (surface) => {
    expect(squeal(await renderAsync(drive("slide"), surface))).toBeGreaterThan(14);
});

test.each(["gravel", "grass", "snow", "ice"])("a skid on %s is heard, and does not squeal", async (surface) => {
    const samples = await renderAsync(drive("slide"), surface);
    expect(rms(fast(samples))).toBeGreaterThan(0.01);
    expect(squeal(samples)).toBeLessThan(10);
});

test("four wheels add up as unlike sounds do, by 6 dB, where copies would by 12", async () => {
    const one = await renderAsync(drive("roll"), "stone");
    const four = await renderAsync(drive("roll", 4), "stone");
    const gain = decibels(rms(fast(four)) / rms(fast(one)));
    expect(gain).toBeGreaterThan(3);
    expect(gain).toBeLessThan(8);
});
