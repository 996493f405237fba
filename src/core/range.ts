import type { Random } from "./random.js";

/** One number, or an inclusive `[low, high]` from which a number is drawn for each event. */
export type FoleyRange = number | readonly [number, number];

/** An absent range counts as 1. Only a true range takes a number from `random`. */
export function drawRange(range: FoleyRange | undefined, random: Random): number {
    return typeof range === "object" ? random.between(range[0], range[1]) : (range ?? 1);
}

/** NaN gives `low`, so that it spreads no further. */
export function clamp(value: number, low: number, high: number): number {
    return value > low ? (value < high ? value : high) : low;
}

/** An absent range counts as 1. */
export function middleOf(range: FoleyRange | undefined): number {
    return typeof range === "object" ? (range[0] + range[1]) / 2 : (range ?? 1);
}
