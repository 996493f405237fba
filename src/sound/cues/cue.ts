import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IClipSource } from "../../core/clip.js";
import type { FoleyOutcome, IFoleyQuery } from "../../core/event.js";
import type { IResonance } from "../../core/form.js";
import { type IEncounter, type IResponse, KINDS } from "../../core/kinds.js";
import { clamp } from "../../core/range.js";
import { type IWeight, muffledCutoff, muffledGain, OPEN_CUTOFF } from "../../core/response.js";
import type { ISounder, Touch } from "../../core/touch.js";
import type { BankRow } from "../database/bank-row.js";
import type { Bank, ILookup } from "../database/bank.js";
import type { IChoice } from "../database/clip-sets.js";
import { MAX_GAIN } from "../voices/controls.js";
import type { Mixer } from "../voices/mixer.js";
import type { IVoiceRequest, Voice } from "../voices/voice.js";

/** The power of `speedPitch` by which the treble rises, which brightens a sound about as playing it faster would. */
const TREBLE_POWER = 1.5;

/** What a loop's speed raises: its playback rate, its treble, or the pace at which a creak slips. */
export type SpeedEffect = "rate" | "treble" | "slips";

/** One side of a touch, looked up. */
export interface ISide extends IEncounter, ISounder {
    readonly query: IFoleyQuery;
    readonly touch: Pick<Touch, "muffling" | "other" | "oneSided"> & Partial<Pick<Touch, "normal">>;
    readonly bank: Bank;
    readonly lookup: ILookup;
    /** Metres per second and kilograms, for the limits of clips. */
    readonly speed: number;
    readonly mass: number | undefined;
    /** Of the lighter party. */
    readonly weight: IWeight | undefined;
}

/** One sound that is to be played, with all that was drawn for it. */
export class Cue implements IResponse {
    /** Null when its row is silent, or it has none. */
    choice: IChoice | null = null;
    take = 0;
    /** Both null without audio. */
    source: IClipSource | null = null;
    voice: Voice | null = null;
    /** Null unless it plays on the modes of its body. */
    resonance: IResonance | null = null;
    /** True for a contact that is made from its surface's `recording`. */
    isRecorded = false;
    speedEffect: SpeedEffect = "rate";
    volume = 0;
    /** The pitch that events report. The voice plays at `rate`. */
    pitch = 1;
    /** The voice's playback rate. */
    rate = 1;
    cutoff = OPEN_CUTOFF;
    boost = 1;
    /** The factors of `volume`. */
    clipVolume = 1;
    rowVolume = 1;
    stateVolume = 1;
    conditionVolume = 1;
    strikerVolume = 1;
    ownerVolume = 1;
    weightVolume = 1;
    speedVolume = 1;
    liquidVolume = 1;
    /** The factors of `pitch`. */
    restingPitch = 1;
    speedPitch = 1;
    /** Takes the place of `restingPitch` in events, if its surface has a `recording`. */
    recordedPitch: number | null = null;
    /** A linear gain, and a factor on a creak's slips. Each does the work of `speedPitch` for its `speedEffect`. */
    treble = 1;
    pace = 1;
    /** A factor on `cutoff`, for the short contact of a small thing. */
    briefness = 1;

    constructor(
        /** Null when no row has a clip for it. */
        readonly row: BankRow | null,
        /** Null for a named sound. */
        readonly side: ISide | null,
    ) {}

    get outcome(): FoleyOutcome {
        return this.voice?.outcome ?? (this.choice ? "no-audio" : this.row ? "silent" : "no-match");
    }

    /** Whether all its takes have the same modes, so that two can be blended. */
    get rings(): boolean {
        return this.resonance !== null || this.isRecorded;
    }

    /** Sets volume, pitch and cutoff for a speed in metres per second; for a loop, as often as that changes. */
    respond(speed: number, load: number): void {
        const { side } = this;
        if (side) {
            this.ownerVolume = side.owner?.volume ?? 1;
            KINDS[side.query.kind].respond(this, speed, load, side);
            this.cutoff = Math.min(OPEN_CUTOFF, this.cutoff * this.briefness);
            const { muffling } = side.touch;
            this.liquidVolume = muffling === undefined ? 1 : muffledGain(muffling);
            if (muffling !== undefined) {
                this.cutoff = Math.min(this.cutoff, muffledCutoff(muffling));
            }
            if (this.speedEffect === "treble") {
                this.treble = this.speedPitch ** TREBLE_POWER;
                this.speedPitch = 1;
            } else if (this.speedEffect === "slips") {
                this.pace = this.speedPitch;
            }
        }
        const named = this.stateVolume * this.conditionVolume * this.strikerVolume;
        const met = this.speedVolume * this.liquidVolume;
        const volume = this.clipVolume * this.rowVolume * named * this.ownerVolume * this.weightVolume * met;
        this.volume = Number.isFinite(volume) ? clamp(volume, 0, MAX_GAIN) : 0;
        this.pitch = (this.recordedPitch ?? this.restingPitch) * this.speedPitch;
        this.rate = this.restingPitch * (this.speedPitch / this.pace);
    }

    /** Hands its voice what excites a slide or a roll. `turnRate` is in hertz. */
    excite(voice: Voice, turnRate = 0): void {
        voice.turnRate = turnRate;
        voice.treble = this.treble;
        voice.pace = this.pace;
    }

    /** For a cue with a `source`. The voice does not sound until the mixer starts it. */
    createVoice(mixer: Mixer, position: Vector3 | null, node: Node | null, overrides?: Partial<IVoiceRequest>): Voice {
        const { take, volume, rate: pitch, cutoff, boost } = this;
        const { rules, kind: label, name } = this.row!;
        const [clip, source] = [this.choice!.label, this.source!];
        return (this.voice = mixer.createVoice({
            clip,
            source,
            take,
            volume,
            pitch,
            cutoff,
            boost,
            isVaried: this.rings,
            rules,
            position,
            node,
            touch: this.side?.touch,
            followsNode: false,
            label,
            name,
            ...overrides,
        }));
    }
}
