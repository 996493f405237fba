import type { IMixRules } from "../core/mix-rules.js";
import type { LayerStack } from "../database/layers.js";
import type { Mixer } from "../voices/mixer.js";
import type { IVoiceRequest, Voice } from "../voices/voice.js";
import { roughnessUnder, type Cue } from "./cue.js";
import { mixRulesOf } from "./presets.js";
import { roughnessGain } from "./response.js";

export interface ICuedVoice {
    readonly cue: Cue;
    readonly voice: Voice;
}

/** Turns cues into the mixer's requests. */
export class Voicer {
    private readonly rules = new WeakMap<object, { stack: LayerStack; revision: number; rules: IMixRules }>();

    constructor(
        readonly mixer: Mixer,
        private readonly reportError: (error: unknown) => void,
    ) {}

    /** `cue` has a clip. */
    createVoice(
        cue: Cue,
        { position, node, followsNode }: Pick<IVoiceRequest, "position" | "node" | "followsNode">,
    ): Voice {
        const { clip, source, take, volume, pitch, cutoff, part, kind } = cue;
        const boost = part && source!.use === "texture" ? roughnessGain(roughnessUnder(part)) : 1;
        const rules = this.rulesOf(cue);
        return this.mixer.createVoice({
            clip: clip!,
            source: source!,
            take,
            volume,
            pitch,
            cutoff,
            boost,
            rules,
            position,
            node,
            followsNode,
            label: kind,
        });
    }

    start(batch: readonly ICuedVoice[]): void {
        this.mixer.start(batch.map(({ voice }) => voice));
        batch.forEach(({ cue, voice }) => (cue.outcome = voice.outcome));
    }

    private rulesOf({ stack, set, kind }: Cue): IMixRules {
        let known = this.rules.get(set!);
        if (known?.stack !== stack || known.revision !== stack.revision) {
            known = { stack, revision: stack.revision, rules: mixRulesOf(stack, set!.row, kind, this.reportError) };
            this.rules.set(set!, known);
        }
        return known.rules;
    }
}
