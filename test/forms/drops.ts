import { MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { place } from "../support/props.js";
import { peak, RATE } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { spectrum } from "../synth/measure.js";

/** Renders one drop on `floor`, which makes no sound of its own unless `isFloorHeard`. */
export async function dropAsync(prop, { floor = "stone", isFloorHeard, seconds = 1.2, studio, ...options } = {}) {
    const opened = await openStudioAsync({ seconds, ...studio });
    const ground = opened.world.addFloor().transformNode;
    SetSurface(ground, floor);
    if (!isFloorHeard) {
        ground.addBehavior(new MovableSoundBehavior({ volume: 0 }));
    }
    place(opened.world, prop, options);
    const { mono } = await opened.finishAsync();
    expect(opened.errors).toEqual([]);
    return { ...opened, mono };
}

/** Hertz of the strongest lines, strongest first. A line is the highest point within 5% either way. */
export function strongestLines(samples, count) {
    const magnitudes = spectrum(samples);
    const isLine = (bin) => magnitudes[bin] === peak(magnitudes.subarray(0.95 * bin, 1.05 * bin + 2));
    const lines = [];
    for (const bin of [...magnitudes.keys()].sort((first, second) => magnitudes[second] - magnitudes[first])) {
        if (lines.length < count && isLine(bin)) {
            lines.push((bin * RATE) / 2 / magnitudes.length);
        }
    }
    return lines;
}
