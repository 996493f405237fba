// Which form a body has, and the frequency of its first mode. The constants are those of free bodies.
import type { Form, IResonance, IShape, StatedForm } from "../../core/form.js";
import { clamp } from "../../core/range.js";
import type { IFoleySurfaceSettings } from "../database/format.js";

const { PI, log2, max, min, round, sqrt } = Math;

/** A body so many times as long as it is wide is a bar; so many times as wide as it is thick, a plate. */
const SLENDER = 2.6;
const FLAT = 3.5;
/** The share of a solid's mass from which a body counts as solid. Woods and alloys differ by this much. */
const SOLID_FILL = 0.55;
/** The most that a body which the game calls hollow is filled. */
const HOLLOW_FILL = 0.15;

/** Hertz: the highest first mode of anything that bends. */
const HIGHEST_RING = 12_000;

/** Null when the surface does not ring. A body with no `mass`, in kilograms, counts as solid. */
export function resonanceOf(
    shape: IShape,
    mass: number | undefined,
    stated: StatedForm | null | undefined,
    surface: IFoleySurfaceSettings,
): IResonance | null {
    const { density, stiffness, lossFactor = 0.01, minWall = 0.002 } = surface;
    if (!density || !stiffness) {
        return null;
    }
    const [form, perSpeed, ratio = 1] = inferForm(shape, (mass ?? Infinity) / density, minWall, stated);
    const free = clamp(perSpeed * sqrt((stiffness * 1e9) / density), 1, 30_000);
    const exact = form === "block" || form === "ball" ? free : audible(free);
    const frequency = nearest(exact, 2);
    const resonator = {
        form,
        frequency,
        ratio: nearest(min(ratio, 4), 1),
        size: nearest(clamp(shape.sides[0], 0.03, 2), 1),
        lossFactor,
    };
    return { resonator, key: Object.values(resonator).join(), rate: exact / frequency };
}

/**
 * Steel's formula puts a coin at the edge of hearing, while real ones, of softer alloys, ring at 8 to 12 kHz.
 * All that would ring higher is brought into that range, in the same order.
 */
function audible(hertz: number): number {
    return hertz > HIGHEST_RING ? HIGHEST_RING * (1 - (0.35 * HIGHEST_RING) / hertz) : hertz;
}

/** The form, its first frequency over the material's speed of sound, and its `ratio`. `matter` is in cubic metres. */
function inferForm(
    { outline, sides, volume }: IShape,
    matter: number,
    minWall: number,
    stated: StatedForm | null | undefined,
): [Form, number, number?] {
    const [length, width, thickness] = sides;
    const isRound = outline !== "box";
    const boxVolume = length * width * thickness;
    const roundness = outline === "ball" ? PI / 6 : isRound ? PI / 4 : 1;
    const area = 2 * (length * width + length * thickness + width * thickness) * roundness;
    const isFlat = stated === "plate" || (stated !== "hollow" && width > FLAT * thickness);
    // Games leave masses at 1 kg, so no wall is thinner than such things have. A sheet has one wall, a shell two.
    const leastFill = isFlat ? minWall / thickness : (minWall * area) / (boxVolume * roundness);
    let fill = max(leastFill, min(matter, volume) / (boxVolume * roundness));
    fill = stated === "hollow" ? min(fill, HOLLOW_FILL) : stated === "solid" || fill > SOLID_FILL ? 1 : fill;

    const wall = (fill * boxVolume * roundness) / area;
    const ovalling = (2.683 * wall) / (2 * PI * (width / 2) ** 2 * sqrt(12));

    const isSlender = stated === "bar" || (stated !== "plate" && length > SLENDER * width);
    if (isSlender) {
        const gyration = isFlat
            ? (thickness * fill) / sqrt(12)
            : (thickness * sqrt(2 - fill)) / (isRound ? 4 : sqrt(12));
        const form = fill < 1 && !isFlat ? "tube" : "bar";
        const bending = (22.373 * gyration) / (2 * PI * length ** 2);
        // The wall of a short tube, such as a bottle, rings lower than the whole of it bends.
        return form === "tube" && stated !== "bar" && ovalling < bending
            ? ["vessel", ovalling]
            : [form, bending, width / thickness];
    }
    if (isFlat) {
        const bending = (min(thickness * fill, width / FLAT) / (2 * PI * sqrt(12 * 0.91))) * length ** -2;
        const aspect = length / width;
        if (isRound) {
            return ["disc", 4 * 5.36 * bending];
        }
        return aspect < 1.22
            ? ["plate", 13.46 * bending * sqrt(aspect)]
            : ["oblong", 20.09 * bending * sqrt(aspect / 1.5)];
    }
    if (fill === 1) {
        return outline === "ball" ? ["ball", 2.646 / (1.612 * PI * length)] : ["block", 0.455 / (1.612 * length)];
    }
    return isRound
        ? ["vessel", ovalling]
        : ["panels", (13.46 * wall) / (2 * PI * length * width * sqrt(12 * 0.91)), length / thickness];
}

/** The nearest value on a scale with so many steps to the octave. */
function nearest(value: number, steps: number): number {
    return 2 ** (round(steps * log2(value)) / steps);
}
