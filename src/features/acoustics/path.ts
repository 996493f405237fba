import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IAttenuation } from "../../core/mix-rules.js";
import { STATIC } from "../../babylon/physics-enums.js";
import { bodyOf, isWithin } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { distanceGain } from "../../sound/space/attenuation.js";
import type { IEmitter } from "../../sound/space/medium.js";
import { type Bands, byBand, NO_BANDS } from "./bands.js";
import { type Detours, MOST_CORNERS } from "./detours.js";
import type { IWall, Obstacles, Passes } from "./obstacles.js";

/** Metres that a sound is lifted off the surface that it is made on; one with no surface, upwards. */
const LIFT = 0.12;
/** Metres by which a ray's end is moved, as a ray along a round coordinate slips through the seam of two colliders. */
const ASIDE = [0.011, 0.005, 0.007] as const;
/** Metres. Two faces further apart than this belong to two walls. */
const THICKEST_WALL = 1;
/** Metres. A longer parent of the sound or the listener is a level, which blocks, and not a vehicle, which does not. */
const LONGEST_CARRIER = 6;
/** Metres: a gap beside a door that is narrower than about this is no opening. */
export const CRACK = 0.15;
/** Metres that the listener moves before a kept way is pulled taut again. */
const SLACK = 1;
/** Seconds for which a way round is kept while it holds, or none is looked for again. */
const SEARCH_PERIOD = 0.5;
/**
 * Per metre of detour, in 10 log10(1 + k d) decibels. That is the form of Maekawa's law, but a small share of its
 * size: indoors, reflections carry far more through a doorway than its edge does.
 */
const BENDING: Bands = [0.65, 1.4, 3.2];

/** One way from the listener to a sound. */
export interface IWay {
    /** World space, the listener's end first. */
    readonly corners: readonly Vector3[];
    /** What it goes through. */
    readonly walls: readonly IWall[];
}

/** A way, with the decibels by which it is quieter than a clear line. */
export interface IArrival extends IWay {
    readonly loss: Bands;
}

export const CLEAR: IArrival = { corners: [], walls: [], loss: NO_BANDS };

/** The ways between one emitter and its listener, as they were last traced: straight through, and round. */
export class Path {
    straight: IWay = CLEAR;
    round: IWay | null = null;
    private searchedAt = -Infinity;
    /** Where the listener was at the last trace, and when the way round was last pulled taut. */
    private readonly tracedFrom = new Vector3();
    private readonly tautFrom = new Vector3();
    /** Where the sound last left a solid of its own. */
    private outlet: Vector3 | null = null;

    constructor(
        readonly emitter: IEmitter,
        private readonly obstacles: Obstacles,
        private readonly detours: Detours,
    ) {}

    /** Where its rays end. */
    get source(): Vector3 {
        return this.outlet ?? this.lifted;
    }

    private get lifted(): Vector3 {
        const { position, normal = Vector3.UpReadOnly } = this.emitter;
        return normal
            .scale(LIFT)
            .addInPlaceFromFloats(...ASIDE)
            .scaleInPlace(this.obstacles.level.unitsPerMeter)
            .addInPlace(position);
    }

    /** The search for a way round is left out, or cut short, when the frame's work comes to `limit`. */
    trace(listener: Vector3, listenerNode: Node | null, time: number, limit: number): void {
        const { obstacles, detours } = this;
        const passes: Passes = (node) => this.isOwn(node) || this.carries(node, listenerNode);
        const hit = this.aim(listener, passes);
        const { source } = this;
        if (!hit) {
            [this.straight, this.round, this.searchedAt] = [CLEAR, null, -Infinity];
            return;
        }
        this.straight = this.through(obstacles.wallOf(hit), listener, source, passes);

        const before = this.round;
        this.round = before && this.keep(before, listener, source, passes);
        this.tracedFrom.copyFrom(listener);
        const hasChanged = this.round?.walls.length !== before?.walls.length;
        this.searchedAt = hasChanged ? -Infinity : this.searchedAt;
        if (time - this.searchedAt >= SEARCH_PERIOD && obstacles.work.spent < limit) {
            const isUrgent = this.searchedAt === -Infinity;
            const corners =
                detours.sidestep(listener, source, hit.point, passes) ??
                detours.find(listener, source, passes, limit, isUrgent);
            const found = corners && this.follow([listener, ...corners, source], passes);
            if (found && (!this.round || this.lossOf(found, listener)[1] < this.lossOf(this.round, listener)[1])) {
                this.round = found;
            }
            // A search that was cut short goes further next time, over the edges that it has tested.
            this.searchedAt = found || obstacles.work.spent < limit ? time : time - 0.8 * SEARCH_PERIOD;
        }
    }

    /** Decibels at 1 kHz by the louder way, where `findRound` gives the way round. It keeps and uses no earlier trace. */
    lossAt(
        hearer: Vector3,
        attenuation: IAttenuation,
        findRound: (source: Vector3, passes: Passes) => IWay | null,
    ): number {
        const { obstacles } = this;
        const passes: Passes = (node) => this.isOwn(node);
        const hit = this.aim(hearer, passes);
        const { source } = this;
        if (!hit) {
            return 0;
        }
        const wall = obstacles.wallOf(hit);
        const way = findRound(source, passes);
        const round = way ? this.lossOf(way, hearer, attenuation)[1] : Infinity;
        // A second wall only adds to the first, so its ray is often spared.
        return round <= wall.loss[1]
            ? round
            : Math.min(round, this.lossOf(this.through(wall, hearer, source, passes), hearer)[1]);
    }

    /** The louder of its ways, for a listener who may have moved since it was traced. `shrink` divides distances. */
    arrivalAt(listener: Vector3, attenuation: IAttenuation, shrink = 1): IArrival {
        if (this.straight === CLEAR) {
            return CLEAR;
        }
        const through = { ...this.straight, loss: this.lossOf(this.straight, listener) };
        const round = this.round && { ...this.round, loss: this.lossOf(this.round, listener, attenuation, shrink) };
        return round && round.loss[1] < through.loss[1] ? round : through;
    }

    /**
     * Extends a known way to the listener's new place, and shortens it. A new search for a far sound takes many
     * frames' rays, and would be out of date before it ended.
     */
    private keep({ corners }: IWay, listener: Vector3, source: Vector3, passes: Passes): IWay | null {
        const { obstacles, detours, tracedFrom, tautFrom } = this;
        const along = (points: readonly Vector3[]): IWay | null => this.follow([listener, ...points, source], passes);
        const mayBend = corners.length < MOST_CORNERS && !listener.equals(tracedFrom);
        const way = along(corners) ?? (mayBend ? along([tracedFrom.clone(), ...corners]) : null);
        // Pulled taut, a way through a shut door would slide into the crack beside it.
        if (
            !way ||
            way.walls.length > 0 ||
            Vector3.Distance(listener, tautFrom) < SLACK * obstacles.level.unitsPerMeter
        ) {
            return way;
        }
        tautFrom.copyFrom(listener);
        const taut = along(detours.shorten(listener, way.corners, source, passes));
        return taut?.walls.length === 0 ? taut : way;
    }

    /** Settles `source` for a listener, and gives the first wall on the straight line to it. */
    private aim(listener: Vector3, passes: Passes): IRayHit | null {
        const { obstacles, emitter, lifted } = this;
        const hit = obstacles.cast(listener, lifted, passes);
        const isBare = !emitter.normal || !emitter.other;
        this.outlet = hit && isBare ? obstacles.ownSolids.outletOf(emitter.position, lifted, listener, hit) : null;
        return this.outlet ? obstacles.cast(listener, this.outlet, passes) : hit;
    }

    /** The straight way: through the wall nearest the listener, and through that nearest the sound if it is another. */
    private through(first: IWall, listener: Vector3, source: Vector3, passes: Passes): IWay {
        const { obstacles } = this;
        const back = obstacles.cast(source, listener, passes);
        const apart = back ? Vector3.Distance(back.point, first.point) / obstacles.level.unitsPerMeter : 0;
        const isAnother = back && (apart > THICKEST_WALL || back.node !== first.node);
        return { corners: [], walls: isAnother ? [first, obstacles.wallOf(back)] : [first] };
    }

    private lossOf({ corners, walls }: IWay, listener: Vector3, attenuation?: IAttenuation, shrink = 1): Bands {
        const { unitsPerMeter } = this.obstacles.level;
        const { position } = this.emitter;
        const direct = Vector3.Distance(listener, position) / unitsPerMeter;
        const length =
            [...corners, position].reduce(
                (sum, at, index) => sum + Vector3.Distance(corners[index - 1] ?? listener, at),
                0,
            ) / unitsPerMeter;
        const gainAt = (meters: number): number => (attenuation ? distanceGain(meters / shrink, attenuation) : 1);
        const spreading = 20 * Math.log10(gainAt(direct) / gainAt(length));
        return byBand((band) => {
            const losses = walls.map(({ loss }) => loss[band]);
            // Each further wall counts half, for the sound that goes round by floors and ceilings.
            const through = (Math.max(0, ...losses) + losses.reduce((sum, loss) => sum + loss, 0)) / 2;
            return through + spreading + 10 * Math.log10(1 + BENDING[band] * Math.max(0, length - direct));
        });
    }

    /** The way along `points`, if nothing but doors is on it. */
    private follow(points: Vector3[], passes: Passes): IWay | null {
        const walls: IWall[] = [];
        const isPassed: Passes = (node) => passes(node) || walls.some((wall) => wall.node === node);
        for (let index = 1; index < points.length;) {
            const hit = this.obstacles.cast(points[index - 1], points[index], isPassed);
            if (!hit) {
                index++;
            } else if (walls.push(this.obstacles.wallOf(hit)) > 3 || !walls.at(-1)!.isDoor) {
                return null;
            }
        }
        const door = walls.length === 0 && this.findDoorBeside(points, passes);
        return { corners: points.slice(1, -1), walls: door ? [door] : walls };
    }

    /** A taut line hugs the frame, and so slips through the crack beside a shut door. A wider line meets the door. */
    private findDoorBeside(points: Vector3[], passes: Passes): IWall | undefined {
        const { obstacles } = this;
        const firstWall = (metres: number): IWall | undefined => {
            const moved = points.map((point, index) => {
                const [before, after] = [points[index - 1], points[index + 1]];
                const outward =
                    before && after && point.subtract(before).normalize().add(point.subtract(after).normalize());
                return (
                    outward
                        ?.normalize()
                        .scaleInPlace(metres * obstacles.level.unitsPerMeter)
                        .add(point) ?? point
                );
            });
            for (let index = 1; index < moved.length; index++) {
                const hit = obstacles.cast(moved[index - 1], moved[index], passes);
                if (hit) {
                    return obstacles.wallOf(hit);
                }
            }
            return undefined;
        };
        // An open door may be what the way bends round. So a door inside the bend counts only if the outside is blocked.
        const outer = firstWall(CRACK);
        const wall = !outer || outer.isDoor ? outer : firstWall(-CRACK);
        return wall?.isDoor ? wall : undefined;
    }

    /** Whether the node makes the sound, and so cannot block it. A static body that was touched may be all the walls. */
    private isOwn(node: Node): boolean {
        const { node: maker, other } = this.emitter;
        const body = node === other ? bodyOf(node) : undefined;
        return isWithin(node, maker) || this.carries(node, maker) || (!!body && body.getMotionType() !== STATIC);
    }

    /** Whether `node` is a small parent of `carried`, as a car is of its engine or of its driver's camera. */
    private carries(node: Node, carried: Node | null): boolean {
        return isWithin(carried, node) && this.obstacles.sidesOf(node)[0] < LONGEST_CARRIER;
    }
}
