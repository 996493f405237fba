import type { Voice } from "./voice.js";

/** The root sum of squared gains up to which contacts are left alone: about one slam close by, with both its surfaces. */
const COMFORTABLE = 0.85;
/** Under 1, so that a larger crash is still somewhat louder. */
const FIRMNESS = 0.85;
/** Seconds in which the gain recovers 63% of its way. */
const RELEASE = 0.4;
/** A slide's or a roll's peak, as a share of that of a hit with the same gain. */
const LOOP_PEAK = 0.25;

/**
 * Turns a crowd of contacts down before it reaches the limiter, where it would distort and take the steps and the
 * game's own sounds with it. Unlike a compressor it knows what is about to start, and adds no delay.
 */
export class Headroom {
    private gain = 1;
    private fittedAt = 0;

    fit(voices: readonly Voice[], now: number): void {
        let power = 0;
        for (const voice of voices) {
            power += voice.request.rules.yieldsHeadroom ? (voice.loudness * (voice.isLoop ? LOOP_PEAK : 1)) ** 2 : 0;
        }
        const recovered = 1 - (1 - this.gain) * Math.exp((this.fittedAt - now) / RELEASE);
        this.gain = Math.min(recovered, (COMFORTABLE / Math.sqrt(power)) ** FIRMNESS);
        this.fittedAt = now;
    }

    gainFor(voice: Voice): number {
        return voice.request.rules.yieldsHeadroom ? this.gain : 1;
    }
}
