import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import { best } from "../../core/statistics.js";
import type { Ears } from "../../sound/space/listeners.js";
import type { IEmitter } from "../../sound/space/medium.js";
import type { Detours } from "./detours.js";
import { Motion } from "./motion.js";
import type { Obstacles } from "./obstacles.js";
import { Path } from "./path.js";
import { isOutdated, type ISpot, type Rooms } from "./rooms.js";

/** Rays spent in the frame after which a new sound gets no search for a way round, and no trace of its own. */
const SEARCH_LIMIT = 60;
const TRACE_LIMIT = 90;
/** Seconds between the traces of one sound, at least; and after which a source that no voice uses is dropped. */
const TRACE_PERIOD = 0.05;
const IDLE_SECONDS = 0.3;
/** Metres within which a sound in plain sight is in the listener's room. */
const SAME_ROOM = 2;

/** All that is known of one emitter. The voices of one contact share it. */
export interface ISource {
    readonly path: Path;
    readonly motion: Motion;
    ears: Ears;
    /** Null if it is in the listener's room. */
    spot: ISpot | null;
    /** Its linear gain before walls. */
    importance: number;
    /** Its linear gain in the reverb of its own room, and where it is heard, from -1 to 1. */
    farLoudness: number;
    pan: number;
    /** Scene times, in seconds. */
    tracedAt: number;
    wantedAt: number;
}

/** Traces each sound as it starts, and again as often as the frame's rays allow: the loud ones most often. */
export class Sources {
    /** Scene time, in seconds. */
    time = 0;
    readonly active = new Set<ISource>();
    private readonly known = new WeakMap<Vector3, ISource>();

    constructor(
        private readonly obstacles: Obstacles,
        private readonly detours: Detours,
        private readonly rooms: Rooms,
    ) {}

    /** Call whenever a voice is measured. With `isNew`, what is known of it from earlier frames no longer holds. */
    of(emitter: IEmitter, ears: Ears, importance: number, isNew: boolean): ISource {
        const source = entryOf(this.known, emitter.position, () => ({
            path: new Path(emitter, this.obstacles, this.detours),
            motion: new Motion(),
            ears,
            spot: null,
            importance,
            farLoudness: 0,
            pan: 0,
            tracedAt: -Infinity,
            wantedAt: 0,
        }));
        source.importance = Math.max(importance, source.wantedAt === this.time ? source.importance : 0);
        source.wantedAt = this.time;
        source.ears = ears;
        if (isNew && source.tracedAt !== this.time) {
            this.start(source);
        }
        this.active.add(source);
        return source;
    }

    /** Call once a frame. */
    follow(seconds: number): void {
        for (const source of this.active) {
            source.motion.follow(source.path.emitter.position, seconds, this.obstacles.level.unitsPerMeter);
            if (this.time - source.wantedAt > IDLE_SECONDS) {
                this.active.delete(source);
            }
        }
    }

    /** Traces the most overdue until the frame's work comes to `limit`. */
    retrace(limit: number, searchLimit: number): void {
        const urgencyOf = ({ tracedAt, importance }: ISource): number =>
            Math.min(this.time - tracedAt, 10) * Math.sqrt(importance + 1e-4);
        const due = [...this.active].filter(({ tracedAt }) => this.time - tracedAt >= TRACE_PERIOD);
        for (const source of due.sort((a, b) => urgencyOf(b) - urgencyOf(a))) {
            if (this.obstacles.work.spent >= limit) {
                return;
            }
            this.trace(source, searchLimit);
        }
    }

    /** The room that is most in need of rays: that of the loudest sound, and an unknown one before a known one. */
    findUnmeasured(): ISpot | null {
        const needy = [...this.active].filter(({ spot, importance }) => spot?.probe && importance > 0);
        return needy[0] ? best(needy, ({ spot, importance }) => importance * (spot!.room ? 0.1 : 1)).spot : null;
    }

    /** In a crowd of new sounds, the last ones borrow the ways of a neighbour until their turn comes. */
    private start(source: ISource): void {
        const { work } = this.obstacles;
        const { path } = source;
        const isCrowded = work.spent >= SEARCH_LIMIT;
        const neighbour = isCrowded ? this.nearestTo(path.emitter.position) : undefined;
        if (neighbour) {
            [path.straight, path.round, source.spot] = [neighbour.path.straight, neighbour.path.round, neighbour.spot];
        }
        if (work.spent < TRACE_LIMIT || !neighbour) {
            this.trace(source, SEARCH_LIMIT);
        }
    }

    private trace(source: ISource, limit: number): void {
        const { path, ears } = source;
        source.tracedAt = this.time;
        path.trace(ears.position, ears.carrier, this.time, limit);
        const { unitsPerMeter } = this.obstacles.level;
        const point = path.source;
        const isClose = (other: Vector3): boolean => Vector3.Distance(point, other) < SAME_ROOM * unitsPerMeter;
        if (path.straight.walls.length === 0 && isClose(ears.position)) {
            source.spot = null;
        } else if (!source.spot || !isClose(source.spot.point) || isOutdated(source.spot, this.time)) {
            source.spot = this.rooms.spotAt(point, this.time);
        }
    }

    private nearestTo(point: Vector3): ISource | undefined {
        const traced = [...this.active].filter(({ tracedAt }) => tracedAt > -Infinity);
        return traced[0] && best(traced, ({ path }) => -Vector3.DistanceSquared(point, path.emitter.position));
    }
}
