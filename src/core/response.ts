// How speed, size, load and the two surfaces shape a sound. Speeds are in metres per second.
import { clamp } from "./range.js";

/** Hertz: a low-pass that lets everything through. */
export const OPEN_CUTOFF = 24_000;
export const DEFAULT_HARDNESS = 0.7;
export const DEFAULT_ROUGHNESS = 0.5;
/** The powers of a size by which the pitch falls. */
export const HIT_SIZE_POWER = 0.35;
export const FRICTION_SIZE_POWER = 0.18;
/** The power of a hit's intensity that a break has. The noise is the thing's own, so the blow counts for little. */
export const BREAK_POWER = 0.25;
/** Metres across: the object that recipes describe, and that recordings are taken to be of. */
export const REFERENCE_SIZE = 0.4;
/** Kilograms of that object. */
const REFERENCE_MASS = 5;
/** From this hardness on, a striker dulls nothing. */
const FULL_HARDNESS = 0.85;

/** In proportion to `speed` while it is small, 0.71 at `knee`, and never quite 1: faster is always louder. */
function saturate(speed: number, knee: number): number {
    return speed / Math.sqrt(speed * speed + knee * knee);
}

export function hitGain(speed: number): number {
    return saturate(speed, 5);
}

export function landingGain(speed: number): number {
    return saturate(speed, 3);
}

/** `load` is the pressing force over the mover's weight. */
export function frictionGain(speed: number, load: number): number {
    return saturate(speed, 3) ** 0.7 * clamp(load, 0.1, 4) ** 0.35;
}

/** A rough surface has more bumps per metre to excite the mover, so it is louder and coarser. */
export function roughnessGain(roughness: number): number {
    return 0.6 + 0.8 * roughness;
}

export function frictionPitch(speed: number, load: number, roughness: number): number {
    return (0.75 + (0.5 * speed) / (speed + 2)) * clamp(load, 0.25, 4) ** -0.06 * (1.1 - 0.2 * roughness);
}

/** What rolls fast keeps growing louder and brighter, where a slide levels off. 1 at rest, 5 at 40 m/s. */
export function rollRush(speed: number): number {
    return Math.hypot(1, speed / 8);
}

/** What a party's mass and size do to a sound. */
export interface IWeight {
    /** Linear. */
    readonly gain: number;
    /** Metres across of a reference-density object with the same pitch. */
    readonly size: number;
}

/**
 * For a party of `mass` kilograms and `size` metres; undefined if neither is known. True levels would put a die 60 dB
 * under an anvil, and size counts by itself because games leave every mass at 1 kg.
 */
export function weightOf(mass: number | undefined, size: number | undefined): IWeight | undefined {
    if (!mass && !size) {
        return undefined;
    }
    const scaleOfMass = mass && Math.cbrt(mass / REFERENCE_MASS);
    const scale = size ? size / REFERENCE_SIZE : scaleOfMass!;
    return {
        gain: clamp((mass ? mass / REFERENCE_MASS : scale) ** 0.13 * scale ** 0.3, 0.08, 2.8),
        size:
            size && scaleOfMass
                ? size ** 0.75 * (REFERENCE_SIZE * scaleOfMass) ** 0.25
                : size || REFERENCE_SIZE * scale,
    };
}

/**
 * Linear gain on what is struck, which sounds only as much as the `lighter` party can move it. A floor or a heavy thing
 * counts as the reference object. The gain never reaches 0, and is 1 for ground that is mostly loose `grains` (the
 * recipe's level), which anything can move.
 */
export function answerGain(lighter: IWeight, own: IWeight | undefined, grains = 0): number {
    const moved = (lighter.gain / Math.min(1, own?.gain ?? 1)) ** 5;
    return clamp(Math.max(moved, 4 * (grains - 0.1)), 0.18, 1);
}

/** A factor on a hit's cutoff: a small thing's contact is over sooner. `size` is in metres. */
export function contactBriefness(size: number): number {
    return Math.max(1, Math.sqrt(REFERENCE_SIZE / size));
}

/** A true model would be in inverse proportion, but a clip shifted that far no longer sounds like its material. */
export function sizePitch(size: number | undefined, power: number): number {
    return size ? clamp((REFERENCE_SIZE / size) ** power, 0.5, 2.4) : 1;
}

/**
 * Hertz. A slow or soft blow stays in contact longer, which takes the top off its spectrum. Only slides and rolls
 * have a `load`; a hit's cutoff climbs later and more steeply, so that it sweeps through dark sounds too.
 */
export function contactCutoff(speed: number, strikerHardness: number, load?: number): number {
    const softness = Math.max(0, 1 - strikerHardness / FULL_HARDNESS);
    const vigour = load === undefined ? saturate(speed, 3) ** 2 : saturate(speed * clamp(load, 0.25, 4) ** 0.3, 3);
    // Slowness and softness add as squares: their plain sum would filter a soft thing's tap to silence.
    const octaves = Math.sqrt((3.7 * (1 - vigour)) ** 2 + 5.2 ** 2 * softness * softness * softness);
    return OPEN_CUTOFF * Math.exp(-Math.LN2 * octaves);
}

/** Of a sound in a liquid. `muffling` is from 0 to 1, where it loses 9 dB and all above 600 Hz. */
export function muffledGain(muffling: number): number {
    return 0.35 ** muffling;
}

export function muffledCutoff(muffling: number): number {
    return OPEN_CUTOFF * 0.025 ** muffling;
}

/** How far a step carries, from 0 to 1, before the volumes of its state, condition and striker. */
export function stepIntensity(speed: number): number {
    return 0.25 + 0.45 * saturate(speed, 4);
}

/** A heavy thing carries further. `mass` is in kilograms. */
export function massIntensity(mass: number | undefined): number {
    return mass ? clamp((mass / 10) ** 0.15, 0.3, 1.3) : 1;
}
