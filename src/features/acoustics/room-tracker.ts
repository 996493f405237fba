import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Obstacles } from "./obstacles.js";
import { type IRoomSample, OPEN_AIR, roomOf, sampleRoom } from "./room.js";

/** More samples measure a room more closely, and take longer to renew. */
const SAMPLES = 96;
/** Metres that the listener may sway before the rays start from a new point. */
const SWAY = 0.25;
/** Metres of walking in which a sample loses 63% of its weight. A single move as long as this discards it. */
const MEMORY_METRES = 2;
/** Seconds between the samples that are taken again to see whether the level has changed. */
const CHECK_PERIOD = 0.05;
/** The weight left to older samples by each one that shows a change, so that a great change is followed sooner. */
const KEPT_AT_CHANGE = 0.9;

/**
 * Measures the room around a listener with a fixed set of samples, which it takes again in turn. While neither the
 * listener nor what the rays meet changes, each sample repeats exactly, and so does the room.
 */
export class RoomTracker {
    room = OPEN_AIR;
    private origin = new Vector3(Infinity, Infinity, Infinity);
    private samples: IRoomSample[] = [];
    private next = 0;
    /** Samples to take as soon as the frames' rays allow. */
    private due = SAMPLES;
    private takenAtOrigin = 0;
    private idleSeconds = 0;

    constructor(private readonly obstacles: Obstacles) {}

    /** Call once a frame. It takes samples until the frame's work comes to `limit`, and at least one if any is due. */
    follow(listener: Vector3, seconds: number, limit: number): void {
        this.moveTo(listener);
        this.idleSeconds += seconds;
        if (this.due === 0 && this.idleSeconds < CHECK_PERIOD) {
            return;
        }
        this.idleSeconds = 0;
        do {
            this.takeSample();
        } while (this.due > 0 && this.obstacles.work.spent < limit);
        this.room = roomOf(this.samples);
    }

    /** Takes every sample again. The room moves only if they differ. */
    recheck(): void {
        this.due = SAMPLES;
    }

    private moveTo(listener: Vector3): void {
        const metres = Vector3.Distance(listener, this.origin) / this.obstacles.level.unitsPerMeter;
        if (metres < SWAY) {
            return;
        }
        if (metres < MEMORY_METRES && !this.obstacles.cast(this.origin, listener)) {
            this.fade(Math.exp(-metres / MEMORY_METRES));
        } else {
            this.samples = [];
            this.next = 0;
        }
        this.origin = listener.clone();
        this.takenAtOrigin = 0;
        this.recheck();
    }

    private takeSample(): void {
        const sample = sampleRoom(this.obstacles, this.origin, this.next);
        this.due = Math.max(0, this.due - 1);
        if (this.takenAtOrigin++ >= SAMPLES && differs(sample, this.samples[this.next])) {
            this.fade(KEPT_AT_CHANGE);
            this.recheck();
        }
        this.samples[this.next] = sample;
        this.next = (this.next + 1) % SAMPLES;
    }

    private fade(share: number): void {
        this.samples.forEach((sample) => (sample.weight *= share));
    }
}

function differs(a: IRoomSample, b: IRoomSample): boolean {
    return Math.abs(a.metres - b.metres) > 0.01 || a.escapes !== b.escapes || a.absorbed[1] !== b.absorbed[1];
}
