import type { IAttenuation } from "../../core/mix-rules.js";
import { clamp } from "../../core/range.js";
import { OPEN_CUTOFF } from "../../core/response.js";

/** The last share of the range, over which a sound fades to nothing instead of stopping short. */
const EDGE = 0.25;
/** Metres past `minDistance` at which the cutoff has halved. Far more than air does, as games expect. */
const DULLING_DISTANCE = 8;

/** 1 within `minDistance`; 0 from `maxDistance` on, and for a distance that is not a number. */
export function distanceGain(distance: number, { minDistance, maxDistance, rolloff }: IAttenuation): number {
    if (distance <= minDistance && distance < maxDistance) {
        return 1;
    }
    const edge = clamp((maxDistance - distance) / (Math.max(0, maxDistance - minDistance) * EDGE), 0, 1);
    return edge > 0 ? edge * (Math.max(minDistance, 0.01) / Math.max(distance, 0.01)) ** rolloff : 0;
}

/** Hertz. */
export function distanceCutoff(distance: number, { minDistance }: IAttenuation): number {
    return OPEN_CUTOFF / (1 + Math.max(0, distance - minDistance) / DULLING_DISTANCE);
}
