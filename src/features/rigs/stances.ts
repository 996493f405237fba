// Finds when one foot bears weight. A clip is taken for a loop, so sample numbers may run on past its end.
import { clamp } from "../../core/range.js";
import { mean, quantile } from "../../core/statistics.js";
import type { IFlat, ISoleMotion } from "./sole-motion.js";
import { STANCES } from "./thresholds.js";

/** The sample at which a foot comes down, and the later one at which it leaves. */
export interface IStance {
    readonly strike: number;
    readonly lift: number;
}

export interface ITreading {
    readonly stances: readonly IStance[];
    /** The height at which it stands. */
    readonly level: number;
    /** How far it moves up and down. */
    readonly range: number;
    /** The length of its longest stroke. */
    readonly stride: number;
    /** How far it goes in a sample while it stands. */
    readonly pace: number;
    /** The share of its strokes that it covers at `level`. */
    readonly planted: number;
    /** How much better it bears the body going this way than it would coming back: from about -1 to 1. */
    readonly support: number;
    /** Whether it ends the clip about where it began. */
    readonly comesRound: boolean;
}

/** One stance for each stroke along `way`, so that a dip on the way back makes none. */
export function treadAlong(motion: ISoleMotion, way: IFlat, height: number, floor: number): ITreading {
    const { heights, xMoves, zMoves } = motion;
    const count = xMoves.length;
    const moves = xMoves.map((x, sample) => x * way.x + zMoves[sample] * way.z);
    const { strokes, stride, drift } = strokesOf(moves);
    const level = levelOf(heights, moves, 1);
    const lift = clamp(quantile(heights, 1) - level, 0, STANCES.mostLift * height);
    const tolerance = Math.max(STANCES.down * lift, STANCES.unevenness * height);
    // A sole that sinks through the floor is down once it meets it. Ignore a floor that is halfway up its swing.
    const surface = floor < level + lift / 2 ? Math.max(floor, level) : level;
    const heightAt = (sample: number): number => heights[(sample + count) % count] - surface;
    // A heel may come to rest above the level that the toe later pushes off from.
    const hasSettled = (sample: number, end: number): boolean => {
        const later = sample + Math.ceil((end - sample) / 4);
        return heightAt(sample) < STANCES.swung * lift && Math.abs(heightAt(sample) - heightAt(later)) < tolerance / 2;
    };
    const moveAt = (sample: number): number => Math.abs(moves[(sample + count) % count]);
    /** The earliest sample from which the foot has been down, and has gone no farther than `slide`. */
    const downSince = (sample: number, slide: number): number => {
        let since = sample;
        while (heightAt(since - 1) <= tolerance && (slide -= moveAt(since - 1)) > 0 && sample - since < count - 1) {
            since--;
        }
        return since;
    };
    // A foot may be set down while it still goes forwards. One that glides in bears weight when it stops.
    const touchBefore = (stroke: number): number => {
        const touch = downSince(stroke, STANCES.skid * stride);
        const above = heightAt(touch - 1);
        const isSetDown = above > tolerance && above - heightAt(touch) > STANCES.steep * moveAt(touch - 1);
        return isSetDown ? touch : downSince(stroke, STANCES.stopped * stride);
    };
    const stances: IStance[] = [];
    for (const [start, end] of strokes) {
        let strike = start;
        while (strike < end && heightAt(strike) > tolerance && !hasSettled(strike, end)) {
            strike++;
        }
        let leaves = end;
        while (leaves > strike && heightAt(leaves) > tolerance) {
            leaves--;
        }
        if (strike < end) {
            const first = touchBefore(strike);
            // It came down between two samples.
            const above = heightAt(first - 1);
            const early =
                above > tolerance ? clamp((tolerance - heightAt(first)) / (above - heightAt(first)), 0, 1) : 0;
            stances.push({ strike: first - early + count, lift: leaves + 1 + count });
        }
    }
    const isDown = (sample: number): boolean => Math.abs(heights[sample] - level) <= tolerance;
    const pace =
        quantile(
            moves.filter((move, sample) => move > 0 && isDown(sample)),
            0.5,
        ) || 0;
    const planted = shareNear(heights, moves, level, tolerance);
    const otherLevel = levelOf(heights, moves, -1);
    const range = Math.max(quantile(heights, 1) - quantile(heights, 0), STANCES.unevenness * height);
    const support = planted + (otherLevel - level) / range / 2;
    const comesRound = Math.abs(heights[count] - heights[0]) <= STANCES.swung * range && Math.abs(drift) <= stride / 2;
    return { stances, level, range, stride, pace, planted, support, comesRound };
}

/** One stance after each clear rise. */
export function treadOnTheSpot({ heights }: ISoleMotion, height: number): ITreading {
    const count = heights.length - 1;
    const level = quantile(heights, 0.1);
    const top = quantile(heights.subarray(0, count), 1);
    const lift = Math.min(top - level, STANCES.mostLift * height);
    const stances: { strike: number; lift: number }[] = [];
    // Going round from the top of a swing, no stance is cut in two by the seam.
    const first = heights.indexOf(top);
    let hasSwung = true;
    for (let sample = first; sample < first + count && lift > STANCES.leastMarch * height; sample++) {
        const y = heights[sample % count] - level;
        if (y < STANCES.down * lift) {
            if (hasSwung) {
                stances.push({ strike: sample, lift: sample });
            }
            stances[stances.length - 1].lift = sample + 1;
        }
        hasSwung = y > STANCES.swung * lift || (hasSwung && y >= STANCES.down * lift);
    }
    const planted = mean(heights.map((y) => Number(y - level < STANCES.down * lift)));
    const comesRound = Math.abs(heights[count] - heights[0]) <= STANCES.swung * lift;
    return { stances, level, range: lift, stride: 0, pace: 0, planted, support: 0, comesRound };
}

/** The first and last sample of each long move the positive way, and how far all the moves add up to. */
function strokesOf(moves: Float32Array): { strokes: [number, number][]; stride: number; drift: number } {
    const count = moves.length;
    // A sole that rolls from heel to toe never quite comes back to its start.
    const drift = mean(moves) * count;
    const places = new Float32Array(count);
    let first = 0;
    let last = 0;
    for (let sample = 1; sample < count; sample++) {
        places[sample] = places[sample - 1] + moves[sample - 1] - drift / count;
        first = places[sample] < places[first] ? sample : first;
        last = places[sample] > places[last] ? sample : last;
    }
    const stride = places[last] - places[first];
    const strokes: [number, number][] = [];
    let turn = first;
    let turnPlace = 0;
    let start = first;
    let isGoing = true;
    let place = 0;
    for (let sample = first + 1; sample <= first + count && stride > 0; sample++) {
        place += moves[(sample - 1) % count] - drift / count;
        const beyond = isGoing ? place - turnPlace : turnPlace - place;
        if (beyond > 0) {
            [turn, turnPlace] = [sample, place];
        } else if (-beyond > STANCES.leastStroke * stride) {
            if (isGoing) {
                strokes.push([start, turn]);
            }
            start = turn;
            [turn, turnPlace, isGoing] = [sample, place, !isGoing];
        }
    }
    return { strokes, stride, drift };
}

/** The height at which the sole covers most ground the way of `sign`. This ignores a toe that dips and a heel that kicks up. */
function levelOf(heights: Float32Array, moves: Float32Array, sign: number): number {
    const samples = [...moves.keys()].filter((sample) => sign * moves[sample] > 0);
    samples.sort((one, other) => heights[one] - heights[other]);
    const total = samples.reduce((sum, sample) => sum + Math.abs(moves[sample]), 0);
    // The narrowest band of heights that holds a third of the distance.
    let level = heights[0];
    let narrowest = Infinity;
    for (let low = 0, high = 0, held = 0, below = 0; high < samples.length && below < total / 2; high++) {
        held += Math.abs(moves[samples[high]]);
        for (; held >= total / 3 && low <= high; low++) {
            const width = heights[samples[high]] - heights[samples[low]];
            if (width < narrowest) {
                narrowest = width;
                level = heights[samples[(low + high) >> 1]];
            }
            held -= Math.abs(moves[samples[low]]);
            below += Math.abs(moves[samples[low]]);
        }
    }
    return level;
}

/** The share of the distance in the positive direction that is covered within `tolerance` of `level`. */
function shareNear(heights: Float32Array, moves: Float32Array, level: number, tolerance: number): number {
    let near = 0;
    let total = 0;
    for (let sample = 0; sample < moves.length; sample++) {
        const move = Math.max(moves[sample], 0);
        total += move;
        near += Math.abs(heights[sample] - level) <= tolerance ? move : 0;
    }
    return near / total || 0;
}
