import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { clamp } from "../../core/range.js";
import { OPEN_CUTOFF } from "../../core/response.js";
import { isCut } from "../../scene/teleport.js";
import { distanceGain } from "../../sound/space/attenuation.js";
import type { Ears, Listeners } from "../../sound/space/listeners.js";
import type { IHearing, IPlacedVoice } from "../../sound/space/medium.js";
import { type Bands, byBand, gainOfLoss, NO_BANDS } from "./bands.js";
import { dopplerRate, type Motion } from "./motion.js";
import { CLEAR, type IArrival } from "./path.js";
import { type IRoom, outlasts, USUAL_WET } from "./room.js";
import type { ISource, Sources } from "./sources.js";

/** Decibels a second by which a loss may change, so that a door or a corner makes no jump. */
const SLEW = 36;
/** Seconds in which the direction, and the share of each reverb, follow 63% of a change. */
const LAG = 0.12;
/** What is left of a sound's gain in the listener's reverb, when it brings its own room's. */
const NEAR_SHARE = 0.5;

/** What all hearings share. */
export interface IAuditorium {
    readonly listeners: Listeners;
    readonly sources: Sources;
    readonly unitsPerMeter: number;
    /** The listener's. */
    readonly room: IRoom;
    /** The options, each finite and from 0 up. */
    readonly strengths: { readonly occlusion: number; readonly reverb: number; readonly doppler: number };
    motionOf(ears: Ears): Motion;
    /** The linear gain of the category and the master together. */
    faderOf(category: string): number;
}

/** Turns the path of one voice into gains, a cutoff, a direction and a rate, all of which change smoothly. */
export class Hearing implements IHearing {
    gain = 0;
    cutoff = OPEN_CUTOFF;
    rate = 1;
    bass = 0;
    dry = 0;
    near = 0;
    far = 0;
    arrival: IArrival = CLEAR;
    /** For diagnostics. Null until it has been in range. */
    source: ISource | null = null;
    /** Decibels under the level of a clear line, now. */
    loss: Bands = NO_BANDS;
    /** The direction that it is heard from, less the true one. */
    private readonly bend = new Vector3();
    /** From the listener to the sound, or to an area's origin, in scene units. */
    private readonly offset = new Vector3();
    private updatedAt = -Infinity;
    private nearShare = 1;
    private farWet = 0;
    private viewGain = 1;

    constructor(
        private readonly voice: IPlacedVoice,
        private readonly auditorium: IAuditorium,
    ) {}

    update(place: Vector3, volume: number, origin?: Vector3): void {
        const { listeners, sources, strengths, unitsPerMeter } = this.auditorium;
        const { emitter, rules, isCarried } = this.voice;
        const ears = listeners.nearestTo(emitter.position);
        const reach = distanceGain((ears?.distanceTo(emitter.position) ?? 0) / unitsPerMeter, rules.attenuation);
        this.viewGain = ears?.gain ?? 1;
        if (!ears || reach === 0) {
            this.setGains(reach, 0);
            return;
        }
        const offset = emitter.position.subtract(ears.position);
        const seconds = sources.time - this.updatedAt;
        const travelled = origin?.subtract(ears.position) ?? offset;
        const moved = Vector3.Distance(travelled, this.offset) / unitsPerMeter;
        const isNew = isCut(moved, seconds);
        this.updatedAt = sources.time;
        this.offset.copyFrom(travelled);
        const source = (this.source = sources.of(emitter, ears, volume * reach, isNew));
        const { loss, corners } = (this.arrival = source.path.arrivalAt(ears.position, rules.attenuation, ears.shrink));

        const most = isNew ? Infinity : SLEW * seconds;
        const share = isNew ? 1 : 1 - Math.exp(-seconds / LAG);
        this.loss = byBand(
            (band) => this.loss[band] + clamp(loss[band] * strengths.occlusion - this.loss[band], -most, most),
        );
        const direction = offset.normalize();
        const bend = corners[0]?.subtract(ears.position).normalize().subtractInPlace(direction) ?? Vector3.Zero();
        Vector3.LerpToRef(this.bend, bend.scaleInPlace(Math.min(1, strengths.occlusion)), share, this.bend);
        const distance = place.length();
        const seen = emitter.position.subtract(ears.eye).normalize();
        ears.turnToRef(seen.addInPlace(this.bend).normalize().scaleInPlace(distance), place);
        if (isCarried && !origin) {
            this.rate = dopplerRate(this.auditorium.motionOf(ears), source.motion, direction, strengths.doppler);
        }

        // A sound whose room is unknown feeds the far reverb too, which stays muted unless that room rings longer.
        const room = source.spot?.room;
        const isFar = !!room && outlasts(room, this.auditorium.room);
        const farWet = isFar ? room.wet : room === null ? (isNew ? USUAL_WET : this.farWet) : 0;
        this.farWet += (farWet - this.farWet) * share;
        this.nearShare += ((isFar ? NEAR_SHARE : 1) - this.nearShare) * share;
        this.setGains(reach, strengths.reverb);
        source.farLoudness = volume * this.far;
        source.pan = place.x / (distance || 1);
    }

    private setGains(reach: number, reverb: number): void {
        const { auditorium } = this;
        const [low, mid, high] = this.loss;
        this.gain = reach * gainOfLoss(mid);
        this.dry = this.gain * this.viewGain * auditorium.faderOf(this.voice.rules.category);
        this.bass = clamp(mid - low, -30, 30);
        this.cutoff = cutoffFor(high - mid);
        // A room is about as loud everywhere, so its reverb fades at half the rate of the direct sound.
        const send = reverb * Math.sqrt(reach) * this.viewGain * gainOfLoss(mid);
        this.near = send * auditorium.room.wet * this.nearShare;
        this.far = send * this.farWet;
    }
}

/** The cutoff, in hertz, at which a two-pole low-pass takes so many decibels more at 4 kHz than at 1 kHz. */
function cutoffFor(decibels: number): number {
    const ratio = 10 ** (Math.min(decibels, 20) / 10);
    return ratio > 1 ? Math.min(OPEN_CUTOFF, 1000 * ((256 - ratio) / (ratio - 1)) ** 0.25) : OPEN_CUTOFF;
}
