import { OPEN_CUTOFF } from "../acoustics/attenuation.js";
import type { IClipSource } from "../clips/clip.js";
import { MAX_GAIN } from "../voices/controls.js";
import type { FoleyKind, FoleyOutcome, IFoleyQuery } from "../core/event.js";
import { clamp } from "../core/range.js";
import type { ITouchSide } from "../core/touch.js";
import type { ILayerClips } from "../database/clip-sets.js";
import type { IFoleyClipSet } from "../database/format.js";
import type { ILookup, LayerStack } from "../database/layers.js";
import type { IChoice, IPickFacts } from "./picker.js";
import { contactCutoff, DEFAULT_ROUGHNESS, frictionGain, frictionPitch, hitGain, landingGain } from "./response.js";

/** One side of a touch, looked up. */
export interface IPart extends IPickFacts {
    readonly query: IFoleyQuery;
    readonly side: ITouchSide | null;
    readonly stack: LayerStack;
    readonly lookup: ILookup;
    readonly strikerHardness: number;
}

/** One sound that is to be played, with all that was drawn for it. */
export class Cue {
    clip: string | null = null;
    volume = 0;
    pitch = 1;
    /** Null until the mixer has decided. */
    outcome: FoleyOutcome | null = null;
    /** Hertz. */
    cutoff = OPEN_CUTOFF;
    choice: IChoice | null = null;
    /** Null without audio. */
    source: IClipSource | null = null;
    take = 0;
    /** The factors of `volume`. */
    clipVolume = 1;
    rowVolume = 1;
    stateVolume = 1;
    conditionVolume = 1;
    strikerVolume = 1;
    ownerVolume = 1;
    speedVolume = 1;
    /** `pitch`, before speed and load bend it. */
    restingPitch = 1;

    constructor(
        readonly kind: FoleyKind | "sound",
        readonly stack: LayerStack,
        readonly set: ILayerClips<IFoleyClipSet> | null,
        /** Null for a named sound. */
        readonly part: IPart | null,
    ) {}

    /** Sets volume, pitch and cutoff for a speed in metres per second; for a loop, as often as that changes. */
    respond(speed: number, load: number): void {
        const { kind, part } = this;
        this.pitch = this.restingPitch;
        if (part) {
            this.ownerVolume = part.side?.owner?.volume ?? 1;
            if (kind === "step") {
                this.speedVolume = isLanding(part.query) ? landingGain(speed) : 1;
            } else if (kind === "hit") {
                this.speedVolume = hitGain(speed);
                this.cutoff = contactCutoff(speed, part.strikerHardness);
            } else {
                this.speedVolume = frictionGain(speed, load);
                this.cutoff = contactCutoff(speed, part.strikerHardness, load);
                this.pitch *= frictionPitch(speed, load, roughnessUnder(part));
            }
        }
        const named = this.stateVolume * this.conditionVolume * this.strikerVolume;
        const volume = this.clipVolume * this.rowVolume * named * this.ownerVolume * this.speedVolume;
        this.volume = Number.isFinite(volume) ? clamp(volume, 0, MAX_GAIN) : 0;
    }
}

export function roughnessUnder({ lookup }: IPart): number {
    return lookup.strikerSurface.roughness ?? DEFAULT_ROUGHNESS;
}

export function isLanding({ state }: IFoleyQuery): boolean {
    return state !== undefined && /^land(\.|$)/i.test(state);
}
