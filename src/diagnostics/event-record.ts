import { distanceGain } from "../sound/space/attenuation.js";
import { entryOf } from "../core/collections.js";
import type { FoleyEvent, FoleyOutcome, IFoleyQuery } from "../core/event.js";
import type { Cue, ISide } from "../sound/cues/cue.js";
import type { CuedTouch } from "../sound/cues/cued-touch.js";
import type { ILookup } from "../sound/database/bank.js";
import type { SceneFoley } from "../foley.js";
import { findRoom } from "../sound/voices/budget.js";
import type { Mixer } from "../sound/voices/mixer.js";
import type { Voice } from "../sound/voices/voice.js";
import { snapshotPath } from "./path-snapshot.js";
import { describeRinging } from "./ringing.js";
import type { IEventRecord, IMixRecord, ISideRecord, ISoundRecord } from "./snapshots.js";

/** A lookup lasts until a layer changes, so a pile's thousands of hits share a few traces. */
const traces = new WeakMap<ILookup, readonly string[]>();

export function recordEvent(serial: number, event: FoleyEvent, cued: CuedTouch, foley: SceneFoley): IEventRecord {
    const { touch, sides, cues } = cued;
    const recordSide = (side: ISide, index: number): ISideRecord => {
        const { bank, lookup } = side;
        const { kind, state, surface, condition, striker } = side.query;
        const query = { kind, state, surface, condition, striker };
        return {
            query,
            node: kind === "step" || index > 0 ? event.other : event.node,
            surfaceOrigin: (index > 0 ? touch.strikerFound : touch.surfaceFound)?.origin,
            databases: bank.databases,
            trace: entryOf(traces, lookup, () => bank.resolve(query).trace),
            winner: lookup.winner ?? null,
            sounds: cues.filter((cue) => cue.side === side).map((cue) => recordSound(cue, query, lookup, foley)),
        };
    };
    return { serial, event, sides: event.phase === "stop" ? [] : sides.map(recordSide) };
}

function recordSound(cue: Cue, query: IFoleyQuery, lookup: ILookup, foley: SceneFoley): ISoundRecord {
    return {
        query,
        outcome: cue.outcome,
        from: cue.row?.set ?? null,
        firstChoice: lookup.soundRows[0]?.set ?? null,
        clip: cue.choice?.label ?? null,
        pitch: cue.pitch,
        volume: cue.volume,
        gains: {
            clip: cue.clipVolume,
            row: cue.rowVolume,
            state: cue.stateVolume,
            condition: cue.conditionVolume,
            striker: cue.strikerVolume,
            behavior: cue.ownerVolume,
            weight: cue.weightVolume,
            speed: cue.speedVolume,
            liquid: cue.liquidVolume,
        },
        ringing: cue.resonance && describeRinging(cue.resonance.resonator, cue.restingPitch),
        mix: cue.voice && foley.sound.mixer && recordMix(cue.voice, foley.sound.mixer, foley),
    };
}

function recordMix(voice: Voice, mixer: Mixer, { sound: { controls }, unitsPerMeter }: SceneFoley): IMixRecord {
    const { attenuation, concurrency, category } = voice.request.rules;
    return {
        attenuation,
        concurrency,
        category,
        distance: voice.distance,
        distanceGain: distanceGain(voice.distance, attenuation),
        viewGain: voice.viewGain,
        divingGain: voice.muffling?.gain ?? 1,
        boost: voice.boost,
        headroom: mixer.headroom.gainFor(voice),
        categoryVolume: voice.category.volume,
        masterVolume: controls.volume,
        maxVoices: mixer.maxVoices,
        isMuted: mixer.muted.has(voice.request.label),
        pausedBy: controls.paused ? "foley" : voice.category.paused ? "category" : null,
        obstacle: voice.isLoop && !voice.playback ? obstacleToLoop(voice, mixer) : null,
        path: snapshotPath(voice, unitsPerMeter),
    };
}

/** A loop that nothing hinders, and for which there is room, waits for its samples to be synthesised. */
function obstacleToLoop(voice: Voice, mixer: Mixer): FoleyOutcome {
    const hasRoom = (): boolean =>
        voice.concurrency.minInterval === 0 && !!findRoom(voice, mixer.sounding, mixer.maxVoices);
    return mixer.obstacleTo(voice) ?? (hasRoom() ? "loading" : "limit");
}
