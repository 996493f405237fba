import type { IMixRules } from "../../core/mix-rules.js";
import { Limbs } from "./outfit-limbs.js";
import type { IWalkerContext, IWalkerVoice } from "./registry.js";
import { OUTFIT } from "./thresholds.js";
import type { IWalkerSettings } from "./walker-settings.js";
import type { Walker } from "./walker.js";

/** Outfits share a few voices of low priority, so that a crowd's do not displace its steps. */
const CROWD = { name: "outfits", max: 6, priority: 0, steal: "quietest", minInterval: 0 } as const;

/** Plays a walker's `outfit` as a loop whose level follows the speed of its limbs. */
export class Outfit {
    private playing: { name: string; voice: IWalkerVoice; fullVolume: number } | null = null;
    private limbs: Limbs | null = null;
    private descendants = 0;
    private untilSurvey = 0;
    private restSeconds = 0;
    /** Metres per second, smoothed. */
    private speed = 0;
    /** With no rig: 1 at each step, and fading to 0. */
    private swing = 0;
    private stepCount = 0;

    constructor(
        private readonly walker: Walker,
        private readonly behavior: IWalkerSettings,
        private readonly context: IWalkerContext,
    ) {}

    advance(seconds: number): void {
        const { walker, behavior } = this;
        const name = walker.isActive ? behavior.outfit : null;
        if (name !== this.playing?.name) {
            this.stop();
        }
        if (!name) {
            this.limbs = null;
            this.speed = 0;
            return;
        }
        const speed = Math.min(this.measure(seconds) / behavior.scale || 0, OUTFIT.fastest);
        this.speed += ((speed - this.speed) * seconds) / (seconds + OUTFIT.lagSeconds);
        const excess = Math.max(0, this.speed - OUTFIT.restingSpeed);
        const gain = (behavior.volume * excess) / (excess + OUTFIT.halfGainSpeed);
        this.restSeconds = gain > 0 ? 0 : this.restSeconds + seconds;
        if (this.restSeconds > OUTFIT.holdSeconds) {
            this.stop();
        } else if (this.playing) {
            this.playing.voice.volume = this.playing.fullVolume * gain;
        } else if (gain > 0) {
            const voice = this.context.playLoop(name, behavior, walker.node, gain, asOutfit);
            this.playing = { name, voice, fullVolume: voice.volume / gain };
        }
    }

    stop(): void {
        this.playing?.voice.stop();
        this.playing = null;
    }

    /** Metres per second of the fastest limb. */
    private measure(seconds: number): number {
        const { walker } = this;
        if (!this.limbs || (this.untilSurvey -= seconds) < 0) {
            const descendants = walker.node.getDescendants().length;
            if (!this.limbs || descendants !== this.descendants) {
                this.limbs = new Limbs(walker.node);
            }
            this.descendants = descendants;
            this.untilSurvey = OUTFIT.surveyEvery;
        }
        if (this.limbs.hasBones || this.behavior.knownGait) {
            return this.limbs.measure() / this.context.unitsPerMeter / seconds;
        }
        this.swing = walker.stepCount === this.stepCount ? this.swing * Math.exp(-seconds / OUTFIT.swingSeconds) : 1;
        this.stepCount = walker.stepCount;
        return walker.speed * (OUTFIT.steadyShare + this.swing);
    }
}

/** An outfit falls silent when frames stop. Unless its entry says otherwise, it is mixed as a part of the steps. */
function asOutfit(rules: IMixRules): IMixRules {
    return {
        ...rules,
        needsFrames: true,
        category: rules.category === "sounds" ? "steps" : rules.category,
        concurrency: rules.concurrency.name === "sounds" ? CROWD : rules.concurrency,
    };
}
