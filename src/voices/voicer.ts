import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { byImportance } from "./budget.js";
import type { Mixer } from "./mixer.js";
import { Voice, type IVoiceOrigin } from "./voice.js";
import { entryOf } from "../core/collections.js";
import type { LayerStack } from "../database/layers.js";
import { roughnessUnder, type Cue } from "../cues/cue.js";
import { mixRulesOf, type IMixRules } from "../cues/presets.js";
import { roughnessGain } from "../cues/response.js";

/** Hits merge within so many metres of each other, or within this share of their distance from the listener. */
const MERGE_RADIUS = 0.75;
const MERGE_SPREAD = 0.2;
/** The most that merged hits add to the one that stands for them, as linear gain. */
const MERGE_BOOST = 2;

export interface ICuedVoice {
    readonly cue: Cue;
    readonly voice: Voice;
}

/** Gives cues their voices: like hits merged, the most important first. */
export class Voicer {
    private readonly rules = new WeakMap<object, { stack: LayerStack; revisions: number; rules: IMixRules }>();

    constructor(
        readonly mixer: Mixer,
        private readonly reportError: (error: unknown) => void,
    ) {}

    /** `cue` has a clip. The voice does not sound before `start`. */
    createVoice(cue: Cue, origin: IVoiceOrigin): Voice {
        const { clip, source, take, volume, pitch } = cue;
        const { attenuation, concurrency } = this.rulesOf(cue);
        const request = { clip: clip!, source: source!, take, volume, pitch, attenuation, concurrency };
        const voice = new Voice(this.mixer, request, origin);
        voice.cutoff = cue.cutoff;
        if (cue.part && request.source.use === "texture") {
            voice.boost = roughnessGain(roughnessUnder(cue.part));
        }
        return voice;
    }

    /** Sets each cue's outcome. Reorders `batch`. */
    start(batch: ICuedVoice[]): void {
        const { mixer } = this;
        mixer.beginBatch();
        for (const { voice } of batch) {
            voice.measure(mixer.listener);
        }
        if (batch.length > 1) {
            batch.sort((a, b) => byImportance(a.voice, b.voice));
            this.merge(batch);
            const starting = batch.filter(({ cue }) => !cue.outcome).slice(0, mixer.maxVoices);
            mixer.headroom.fit([...mixer.sounding, ...starting.map(({ voice }) => voice)], mixer.output.now);
        }
        for (const { cue, voice } of batch) {
            cue.outcome ??= mixer.start(voice);
        }
    }

    private merge(batch: readonly ICuedVoice[]): void {
        const leadersOfRows = new Map<object | null, Voice[]>();
        for (const { cue, voice } of batch) {
            if (cue.kind !== "hit" || this.mixer.obstacleTo(voice)) {
                continue;
            }
            const leaders = entryOf(leadersOfRows, cue.set, () => []);
            const reach = Math.max(MERGE_RADIUS, MERGE_SPREAD * voice.distance);
            // The two sides of one impact share their origin, and both are to be heard.
            const leader = leaders.find(
                ({ origin, place }) =>
                    origin !== voice.origin && Vector3.DistanceSquared(place, voice.place) < reach ** 2,
            );
            if (leader) {
                // Separate blows add up in power.
                const single = leader.gain / leader.boost;
                leader.boost = Math.min(MERGE_BOOST, Math.hypot(leader.gain, voice.gain) / single);
                leader.loudness = leader.gain = single * leader.boost;
                cue.outcome = "merged";
            } else {
                leaders.push(voice);
            }
        }
    }

    private rulesOf({ stack, set, kind }: Cue): IMixRules {
        let known = this.rules.get(set!);
        const revisions = stack.revision;
        if (known?.stack !== stack || known.revisions !== revisions) {
            known = { stack, revisions, rules: mixRulesOf(stack, set!.row, kind, this.reportError) };
            this.rules.set(set!, known);
        }
        return known.rules;
    }
}
