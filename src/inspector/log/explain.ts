import type { FoleyDatabase } from "../../database/database.js";
import type { IFoleyRow } from "../../database/format.js";
import type { FoleyOutcome } from "../../core/event.js";
import { isLanding } from "../../core/kinds.js";
import type { IMixRecord, ISideRecord, ISoundRecord } from "./record.js";

/** A linear gain, and what it is for. */
export type Factor = readonly [label: string, gain: number];

/** Their product is the sound's volume. */
export function volumeFactorsOf({ cue }: ISoundRecord): Factor[] {
    const { query } = cue.side!;
    const named = (label: string, name: string | undefined, gain: number): Factor[] =>
        name ? [[`${label} "${name}"`, gain]] : [];
    const bySpeed =
        cue.side!.query.kind === "hit"
            ? "Speed"
            : cue.side!.query.kind === "step"
              ? "Speed of the fall"
              : "Speed and load";
    return [
        ["Clip", cue.clipVolume],
        ["Row", cue.rowVolume],
        ...named("State", query.state, cue.stateVolume),
        ...named("Condition", query.condition, cue.conditionVolume),
        ...named("Striker", query.striker, cue.strikerVolume),
        ["Behavior", cue.ownerVolume],
        ...(cue.side!.query.kind !== "step" || isLanding(query) ? [[bySpeed, cue.speedVolume] as const] : []),
    ];
}

/** What the mix does to that volume on its way to the listener. */
export function mixFactorsOf({ cue, mix, masterVolume }: ISoundRecord): Factor[] {
    if (!mix) {
        return [];
    }
    const occasional: Factor[] = [
        [cue.side!.query.kind === "hit" ? "Hits merged into it" : "Roughness", mix.boost],
        ["Turned down in a crowd", mix.headroom],
        ["Muted in Voices", mix.isMuted ? 0 : 1],
    ];
    return [
        [`Distance, ${mix.distance.toFixed(1)} m`, mix.distanceGain],
        ...occasional.filter(([, gain]) => gain !== 1),
        ["Master volume", masterVolume],
    ];
}

/** Why it was not heard; null if it was. */
export function explainSilence(sound: ISoundRecord): string | null {
    const { cue, mix } = sound;
    if (cue.outcome === "no-match") {
        return cue.side!.lookup.soundRows.length > 0
            ? "Rows fit, but each of their clips failed to load, has no weight, or is ruled out by its limits on speed, mass or hardness."
            : "No row has clips for it. Add one in the Database tab.";
    }
    if ((cue.row?.set.row as IFoleyRow | undefined)?.silent) {
        return "Its row is marked silent.";
    }
    if (!mix) {
        return "There is no Web Audio here.";
    }
    if (cue.outcome === "virtual") {
        return `${explainObstacle(mix.obstacle, sound, mix)} The loop waits, and sounds when it can.`;
    }
    if (cue.outcome === "played") {
        return mix.isMuted ? "Its kind was muted, or another was solo, in the Voices tab." : null;
    }
    return explainObstacle(cue.outcome, sound, mix);
}

export function explainSurface({ part, surfaceOrigin }: ISideRecord): string {
    if (!part.query.surface) {
        return "Nothing names a surface: no behavior, SetSurface, glTF extra or zone, and no name fits a pattern.";
    }
    if (!surfaceOrigin || surfaceOrigin.startsWith("given")) {
        return `"${part.query.surface}" was given to trigger().`;
    }
    return `"${part.query.surface}" comes from ${surfaceOrigin}.`;
}

/** The search, line by line, with layers called what the other tabs call them. */
export function explainSearch({ part, trace }: ISideRecord, nameOf: (layer: FoleyDatabase) => string): string[] {
    return trace.map((line) => {
        const number = /^Layer (\d+)/.exec(line)?.[1];
        return number ? `${nameOf(part.bank.databases[Number(number) - 1])}:` : line;
    });
}

function explainObstacle(obstacle: FoleyOutcome | null, sound: ISoundRecord, mix: IMixRecord): string {
    switch (obstacle) {
        case "silent": {
            const zero = [...volumeFactorsOf(sound), ...mixFactorsOf(sound)].find(([, gain]) => gain === 0);
            return sound.isPaused ? "Foley was paused." : `A factor of its volume was 0${zero ? `: ${zero[0]}` : ""}.`;
        }
        case "too-far":
            return `It was ${mix.distance.toFixed(1)} m from the listener, and carries ${mix.attenuation.maxDistance} m.`;
        case "merged":
            return "A louder hit close by, from the same row and frame, stands for it.";
        case "locked":
            return "The browser had not allowed audio yet. Click the page.";
        case "loading":
            return "Its clip was not ready: a recording that is still loading, or a recipe that is synthesised a frame or two later.";
        default:
            return explainLimit(mix);
    }
}

function explainLimit({ concurrency: { name, max, minInterval }, maxVoices }: IMixRecord): string {
    const limits = [
        `Foley has ${maxVoices} voices`,
        ...(max < Infinity ? [`the group "${name}" may use ${max}`] : []),
        ...(minInterval > 0 ? [`sounds of "${name}" start at least ${minInterval} s apart`] : []),
    ];
    return `There was no room for it: ${limits.join("; ")}.`;
}
