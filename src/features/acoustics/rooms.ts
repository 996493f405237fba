import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { clamp } from "../../core/range.js";
import { byBand, toBands } from "./bands.js";
import type { Obstacles } from "./obstacles.js";
import { type IRoom, type IRoomSample, LONGEST_DECAY, OPEN_AIR, roomOf, sampleRoom, USUAL_WET } from "./room.js";
import { RoomTracker } from "./room-tracker.js";

/** Seconds in which the listener's room follows 63% of a change. */
const GLIDE = 0.15;
/** Samples before a sound's room is trusted, and in all. */
const FIRST_SAMPLES = 10;
const SPOT_SAMPLES = 40;
/** Sounds share a measurement within so many metres, for so many seconds. */
const SPOT_RADIUS = 4;
const SPOT_LIFE = 10;
const MOST_SPOTS = 32;
const MOST_STATED_VOLUME = 10;

/** A place at which a room was measured for the sounds near it. */
export interface ISpot {
    readonly point: Vector3;
    readonly madeAt: number;
    /** Null in a zone that states its reverb, and once it has all its samples. */
    probe: IRoomSample[] | null;
    /** Null until enough is known. */
    room: IRoom | null;
}

export function isOutdated({ madeAt }: ISpot, time: number): boolean {
    return time - madeAt >= SPOT_LIFE;
}

/** Keeps track of the listener's room, and of the rooms that sounds are in. */
export class Rooms {
    /** The listener's. */
    here = OPEN_AIR;
    private readonly tracker: RoomTracker;
    private spots: ISpot[] = [];
    private isStarted = false;

    constructor(private readonly obstacles: Obstacles) {
        this.tracker = new RoomTracker(obstacles);
    }

    /** Call once a frame. It casts rays until the frame's work comes to `limit`, and at least one if any is due. */
    followListener(listener: Vector3, seconds: number, limit: number): void {
        const { tracker, here } = this;
        tracker.follow(listener, seconds, limit);
        const { decay, wet } = this.statedAt(listener) ?? tracker.room;
        const share = this.isStarted ? 1 - Math.exp(-seconds / GLIDE) : 1;
        const glide = (from: number, to: number): number =>
            Math.abs(to - from) < 1e-3 ? to : from + (to - from) * share;
        this.here = { decay: byBand((band) => glide(here.decay[band], decay[band])), wet: glide(here.wet, wet) };
        this.isStarted = true;
    }

    /** Call when the level has changed. */
    remeasure(): void {
        this.tracker.recheck();
        this.spots = [];
    }

    spotAt(point: Vector3, time: number): ISpot {
        const { obstacles } = this;
        const stated = this.statedAt(point);
        if (stated) {
            return { point, madeAt: time, probe: null, room: stated };
        }
        const distanceTo = (spot: ISpot): number => Vector3.Distance(spot.point, point) / obstacles.level.unitsPerMeter;
        this.spots = this.spots.filter((spot) => !isOutdated(spot, time)).slice(-MOST_SPOTS);
        let spot = this.spots
            .filter((one) => distanceTo(one) < SPOT_RADIUS)
            .sort((a, b) => distanceTo(a) - distanceTo(b))
            .slice(0, 2)
            .find((one) => distanceTo(one) < 0.1 || !obstacles.cast(point, one.point));
        if (!spot) {
            this.spots.push((spot = { point, madeAt: time, probe: [], room: null }));
        }
        return spot;
    }

    /** Casts rays from the spot until the frame's work comes to `limit`. */
    measure(spot: ISpot, limit: number): void {
        while (spot.probe && this.obstacles.work.spent < limit) {
            const { probe } = spot;
            probe.push(sampleRoom(this.obstacles, spot.point, probe.length));
            spot.room = probe.length >= FIRST_SAMPLES ? roomOf(probe) : null;
            spot.probe = probe.length < SPOT_SAMPLES ? probe : null;
        }
    }

    private statedAt(point: Vector3): IRoom | undefined {
        const reverb = this.obstacles.level.surfaces.zonesAt(point)?.reverb;
        if (!reverb) {
            return undefined;
        }
        const decay = clamp(reverb.decay, 0, LONGEST_DECAY);
        return { decay: toBands(decay), wet: decay && USUAL_WET * clamp(reverb.volume ?? 1, 0, MOST_STATED_VOLUME) };
    }
}
