import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Random } from "../../core/random.js";
import { clamp } from "../../core/range.js";
import { byBand, toBands } from "./bands.js";
import type { Obstacles } from "./obstacles.js";
import { type IRoom, LONGEST_DECAY, OPEN_AIR, RoomProbe, USUAL_WET } from "./room.js";

/** Rays that the listener's room rests on; they lose 63% of their weight in so many seconds, or metres walked. */
const LISTENER_RAYS = 120;
const MEMORY_SECONDS = 1.8;
const MEMORY_METRES = 2;
/** Seconds in which the listener's room follows 63% of a change. */
const GLIDE = 0.2;
/** Rays before a sound's room is trusted, and in all. */
const FIRST_RAYS = 10;
const SPOT_RAYS = 40;
/** Sounds share a measurement within so many metres, for so many seconds. */
const SPOT_RADIUS = 4;
const SPOT_LIFE = 10;
const MOST_SPOTS = 32;
const MOST_STATED_VOLUME = 10;

/** A place at which a room was measured for the sounds near it. */
export interface ISpot {
    readonly point: Vector3;
    readonly madeAt: number;
    /** Null in a zone that states its reverb, and once it has all its rays. */
    probe: RoomProbe | null;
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
    private readonly random = new Random(1);
    private readonly probe: RoomProbe;
    private readonly listener = new Vector3();
    private spots: ISpot[] = [];
    private isStarted = false;

    constructor(private readonly obstacles: Obstacles) {
        this.probe = new RoomProbe(obstacles, this.random);
    }

    /** Call once a frame. It casts rays until the frame's work comes to `limit`, and at least one if any is due. */
    followListener(listener: Vector3, seconds: number, limit: number): void {
        const { probe, here, obstacles } = this;
        const metres = Vector3.Distance(listener, this.listener) / obstacles.level.unitsPerMeter;
        this.listener.copyFrom(listener);
        probe.fade(Math.exp(-seconds / MEMORY_SECONDS - metres / MEMORY_METRES));
        while (probe.rays < LISTENER_RAYS) {
            probe.castRay(listener);
            if (obstacles.work.spent >= limit) {
                break;
            }
        }
        const { decay, wet } = this.statedAt(listener) ?? probe.room;
        const share = this.isStarted ? 1 - Math.exp(-seconds / GLIDE) : 1;
        const glide = (from: number, to: number): number =>
            Math.abs(to - from) < 1e-3 ? to : from + (to - from) * share;
        this.here = { decay: byBand((band) => glide(here.decay[band], decay[band])), wet: glide(here.wet, wet) };
        this.isStarted = true;
    }

    /** Call when the level has changed. */
    doubt(): void {
        this.probe.fade(0.2);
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
            this.spots.push((spot = { point, madeAt: time, probe: new RoomProbe(obstacles, this.random), room: null }));
        }
        return spot;
    }

    /** Casts rays from the spot until the frame's work comes to `limit`. */
    measure(spot: ISpot, limit: number): void {
        while (spot.probe && this.obstacles.work.spent < limit) {
            const { probe } = spot;
            probe.castRay(spot.point);
            spot.room = probe.rays >= FIRST_RAYS ? probe.room : null;
            spot.probe = probe.rays < SPOT_RAYS ? probe : null;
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
