import type { IConcurrency } from "../../core/mix-rules.js";

/** What the budget needs to know of a sound that has a voice or wants one. */
export interface IClaim {
    readonly concurrency: IConcurrency;
    /** Linear gain at the listener, now. */
    readonly loudness: number;
    /** Metres. */
    readonly distance: number;
    /** Rises with each batch of sounds that starts together. */
    readonly batch: number;
}

/**
 * Decides whether `claim` may sound: `"free"` if there is room, the voice that must make way for it, or null.
 *
 * It takes only a voice that is worse by its own rule, `margin` times over: a waiting loop asks with a margin above
 * 1, so that two like loops do not trade one voice for ever.
 */
export function findRoom<Claim extends IClaim>(
    claim: IClaim,
    sounding: readonly Claim[],
    maxVoices: number,
    margin = 1,
): Claim | "free" | null {
    const { name, max, steal, priority } = claim.concurrency;
    let inGroup = 0;
    if (max <= sounding.length) {
        for (const voice of sounding) {
            inGroup += voice.concurrency.name === name ? 1 : 0;
        }
    }
    const isGroupFull = inGroup >= max;
    if (!isGroupFull && sounding.length < maxVoices) {
        return "free";
    }
    if (steal === "none") {
        return null;
    }
    let victim: Claim | null = null;
    for (const voice of sounding) {
        if (isGroupFull && voice.concurrency.name !== name) {
            continue;
        }
        const lead = victim ? victim.concurrency.priority - voice.concurrency.priority : 1;
        if (lead > 0 || (victim && lead === 0 && isWorse(voice, victim, steal, 1))) {
            victim = voice;
        }
    }
    if (!victim || victim.concurrency.priority > priority) {
        return null;
    }
    return victim.concurrency.priority < priority || isWorse(victim, claim, steal, margin) ? victim : null;
}

function isWorse(voice: IClaim, than: IClaim, steal: IConcurrency["steal"], margin: number): boolean {
    if (steal === "oldest") {
        return margin === 1 && voice.batch < than.batch;
    }
    return steal === "farthest" ? voice.distance > than.distance * margin : voice.loudness * margin < than.loudness;
}

/** The order in which sounds that start together ask for room. */
export function byImportance(a: IClaim, b: IClaim): number {
    return b.concurrency.priority - a.concurrency.priority || b.loudness - a.loudness;
}
