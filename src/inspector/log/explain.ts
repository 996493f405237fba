import type { FoleyDatabase } from "../../sound/database/database.js";
import type { FoleyOutcome } from "../../core/event.js";
import { isLanding } from "../../core/kinds.js";
import type { IMixRecord, ISideRecord, ISoundRecord } from "../../diagnostics/snapshots.js";
import { titleOf } from "../words.js";

/** A linear gain, and what it is for. */
export type Factor = readonly [label: string, gain: number];

/** Their product is the sound's volume. */
export function volumeFactorsOf({ query, gains }: ISoundRecord): Factor[] {
    const named = (label: string, name: string | undefined, gain: number): Factor[] =>
        name ? [[`${label} "${name}"`, gain]] : [];
    const bySpeed = query.kind === "hit" ? "Speed" : query.kind === "step" ? "Speed of the fall" : "Speed and load";
    return [
        ["Clip", gains.clip],
        ["Row", gains.row],
        ...named("State", query.state, gains.state),
        ...named("Condition", query.condition, gains.condition),
        ...named("Striker", query.striker, gains.striker),
        ["Behavior", gains.behavior],
        ...(query.kind !== "step" ? [["Mass and size", gains.weight] as const] : []),
        ...(query.kind !== "step" || isLanding(query) ? [[bySpeed, gains.speed] as const] : []),
        ...(gains.liquid < 1 ? [["Under a liquid", gains.liquid] as const] : []),
    ];
}

/** What the mix does to that volume on its way to the listener. */
export function mixFactorsOf({ query, mix }: ISoundRecord): Factor[] {
    if (!mix) {
        return [];
    }
    const occasional: Factor[] = [
        ["Camera's zoom", mix.viewGain],
        ["Listener in a liquid", mix.divingGain],
        ["Walls and corners, at 1 kHz", mix.path?.gain ?? 1],
        [query.kind === "hit" ? "Hits merged into it" : "Roughness", mix.boost],
        ["Turned down in a crowd", mix.headroom],
        [`Category "${mix.category}"`, mix.categoryVolume],
        ["Muted in Voices", mix.isMuted ? 0 : 1],
    ];
    return [
        [`Distance, ${mix.distance.toFixed(1)} m`, mix.distanceGain],
        ...occasional.filter(([, gain]) => gain !== 1),
        ["Master volume", mix.masterVolume],
    ];
}

/** Why it was not heard; null if it was. */
export function explainSilence(sound: ISoundRecord): string | null {
    const { outcome, from, firstChoice, mix } = sound;
    if (outcome === "no-match") {
        return firstChoice
            ? "Rows fit, but each of their clips failed to load, has no weight, or is ruled out by its limits on speed, mass or hardness."
            : "No row has clips for it. Add one in the Database tab.";
    }
    if (from?.row.silent) {
        return "Its row is marked silent.";
    }
    if (!mix) {
        return "There is no Web Audio here.";
    }
    if (outcome === "virtual") {
        return `${explainObstacle(mix.obstacle, sound, mix)} The loop waits, and sounds when it can.`;
    }
    if (outcome === "played") {
        return mix.isMuted ? "Its kind was muted, or another was solo, in the Voices tab." : null;
    }
    return explainObstacle(outcome, sound, mix);
}

export function explainSurface({ query, surfaceOrigin }: ISideRecord): string {
    if (!query.surface) {
        return "Nothing names a surface: no behavior, SetSurface, glTF extra or zone, and no name fits a pattern.";
    }
    if (!surfaceOrigin || surfaceOrigin.startsWith("given")) {
        return `"${query.surface}" was given to trigger().`;
    }
    return `"${query.surface}" comes from ${surfaceOrigin}.`;
}

/** The search, line by line, with layers called what the other tabs call them. */
export function explainSearch(side: ISideRecord, nameOf: (layer: FoleyDatabase) => string): string[] {
    const lines = side.trace.map((line) => {
        const number = /^Layer (\d+)/.exec(line)?.[1];
        return number ? `${nameOf(side.databases[Number(number) - 1])}:` : line;
    });
    // The search knows rows only. Whether a row's clips can play is found at each event.
    const { from, firstChoice } = side.sounds.find((sound) => !sound.from?.row.overlay) ?? {};
    if (!firstChoice || from?.row === firstChoice.row) {
        return lines;
    }
    return [
        ...lines.map((line) => line.replace(/(and )?gives the sound\.$/, "$1has no clip that could play.")),
        from
            ? `The row "${titleOf(from.row)}", in ${nameOf(from.database)}, stands in.`
            : "No other row has a clip that could play.",
    ];
}

function explainObstacle(obstacle: FoleyOutcome | null, sound: ISoundRecord, mix: IMixRecord): string {
    switch (obstacle) {
        case "silent": {
            if (mix.pausedBy) {
                return mix.pausedBy === "foley" ? "Foley was paused." : `Its category, "${mix.category}", was paused.`;
            }
            const zero = [...volumeFactorsOf(sound), ...mixFactorsOf(sound)].find(([, gain]) => gain === 0);
            return `A factor of its volume was 0${zero ? `: ${zero[0]}` : ""}.`;
        }
        case "too-far":
            return `It was ${mix.distance.toFixed(1)} m from the focus, and carries ${mix.attenuation.maxDistance} m.`;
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
