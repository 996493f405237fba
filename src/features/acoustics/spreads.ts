import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import type { IEmitter } from "../../sound/space/medium.js";
import { type Cell, shifted } from "./grid.js";
import type { Lattice } from "./lattice.js";
import type { Passes } from "./obstacles.js";
import { CRACK, type IWay } from "./path.js";
import { furthestSeen, type IStep, RouteSearch } from "./route-search.js";

/** Points of the lattice that one sound spreads over, at most. */
const MOST_CELLS = 12_000;
/** Points in a search of its own for a hearer whom the spread does not reach. */
const MOST_AIMED_CELLS = 1500;
/** Metres. A corner on the lattice clears the edge that it goes round by half a step, on average. */
const CLEARANCE = 0.375;
/** Places whose spreads are kept. */
const MOST_KEPT = 8;

/** The search from one sound. It is null if the sound is walled in with no point of the lattice. */
interface ISpread {
    readonly emitter: IEmitter;
    readonly source: Vector3;
    readonly search: RouteSearch | null;
}

/**
 * Finds ways round for any number of hearers. One search spreads from the sound, only as far as they need, and always
 * in the same order. No count of rays cuts it short, so a way depends on the level and its two ends alone. Routes are
 * pulled taut on the lattice, which takes no ray once the level is known.
 */
export class Spreads {
    /** By the point that they start from, the oldest first. */
    private readonly spreads = new Map<string, RouteSearch>();
    /** Hearers mostly ask about one sound in a row. */
    private latest?: ISpread;
    private revision = 0;

    constructor(private readonly lattice: Lattice) {}

    find(hearer: Vector3, emitter: IEmitter, source: Vector3, passes: Passes): IWay | null {
        const { lattice } = this;
        const goal = lattice.quickAnchor(hearer, passes);
        const search = this.spreadFrom(emitter, source, passes);
        const steps = search && goal && (search.advance(Infinity, goal) ?? this.aim(search, goal));
        if (!steps) {
            return null;
        }
        const doors: IRayHit[] = [];
        const isCrossed = ({ node }: IRayHit): boolean => doors.some((door) => door.node === node);
        for (let index = 1; index < steps.length; index++) {
            const door = steps[index].door ?? this.findDoorBeside(steps[index - 1].cell, steps[index].cell);
            if (door && !isCrossed(door)) {
                doors.push(door);
            }
        }
        const corners: Vector3[] = [];
        for (let at = 0; at < steps.length - 1;) {
            const sees = (index: number): boolean => this.sees(steps[at].cell, steps[index].cell, isCrossed);
            at = sees(steps.length - 1) ? steps.length - 1 : furthestSeen(at + 1, steps.length - 1, sees);
            corners.unshift(lattice.pointOf(steps[at].cell));
        }
        const walls = doors.filter(({ node }) => !passes(node)).map((door) => lattice.obstacles.wallOf(door));
        return { corners: this.shave([hearer, ...corners.slice(1), source]), walls };
    }

    /** The corners between the two ends, each moved by `CLEARANCE` towards the edge that it goes round. */
    private shave(points: Vector3[]): Vector3[] {
        const clearance = CLEARANCE * this.lattice.obstacles.level.unitsPerMeter;
        return points.slice(1, -1).map((corner, index) => {
            const [before, after] = [points[index], points[index + 2]];
            const [first, second] = [Vector3.Distance(before, corner), Vector3.Distance(corner, after)];
            const onChord = Vector3.Lerp(before, after, first / (first + second));
            return Vector3.Lerp(corner, onChord, Math.min(1, clearance / Vector3.Distance(corner, onChord)));
        });
    }

    /** In the open a spread runs out after about 20 m. A search aimed at the hearer goes much further. */
    private aim({ isSealed, start }: RouteSearch, goal: Cell): IStep[] | undefined {
        return isSealed ? undefined : new RouteSearch(this.lattice, start, MOST_AIMED_CELLS, goal).advance(Infinity);
    }

    private spreadFrom(emitter: IEmitter, source: Vector3, passes: Passes): RouteSearch | null {
        const { spreads, lattice, latest } = this;
        if (this.revision !== lattice.revision) {
            this.revision = lattice.revision;
            spreads.clear();
        } else if (latest?.emitter === emitter && latest.source.equals(source)) {
            return latest.search;
        }
        if (spreads.size > MOST_KEPT) {
            spreads.delete(spreads.keys().next().value!);
        }
        const start = lattice.quickAnchor(source, passes);
        const search = start ? entryOf(spreads, start.join(), () => new RouteSearch(lattice, start, MOST_CELLS)) : null;
        this.latest = { emitter, source, search };
        return search;
    }

    /** Whether the edges that keep closest to the line between two points are all open, or doors that are crossed. */
    private sees(from: Cell, to: Cell, isCrossed: (door: IRayHit) => boolean): boolean {
        const cell: [number, number, number] = [from[0], from[1], from[2]];
        const strides = cell.map((index, axis) => 1 / Math.abs(to[axis] - index));
        // The share of the line at which the next step along each axis is due.
        const due = strides.map((stride) => stride / 2);
        for (;;) {
            const axis = due[0] <= due[1] && due[0] <= due[2] ? 0 : due[2] <= due[1] ? 2 : 1;
            if (due[axis] > 1) {
                return true;
            }
            const sign = Math.sign(to[axis] - cell[axis]);
            const barrier = this.lattice.edge(cell, axis, sign);
            if (barrier === true || (barrier && !isCrossed(barrier))) {
                return false;
            }
            cell[axis] += sign;
            due[axis] += strides[axis];
        }
    }

    /** An edge may run through the crack beside a shut door: a line to one side meets the door, and to the other its frame. */
    private findDoorBeside(from: Cell, to: Cell): IRayHit | null {
        if (from[1] !== to[1]) {
            return null;
        }
        const { lattice } = this;
        const axis = from[0] === to[0] ? 2 : 0;
        for (const side of [-1, 1]) {
            const beside = shifted(from, 2 - axis, side);
            if (typeof lattice.edge(beside, axis, to[axis] - from[axis]) === "object") {
                const { obstacles } = lattice;
                const [start, end] = [lattice.pointOf(from), lattice.pointOf(to)];
                const aside = lattice.pointOf(beside).subtractInPlace(start).normalize();
                aside.scaleInPlace(CRACK * obstacles.level.unitsPerMeter);
                const door = obstacles.cast(start.add(aside), end.add(aside));
                if (
                    door &&
                    obstacles.wallOf(door).isDoor &&
                    obstacles.cast(start.subtract(aside), end.subtract(aside))
                ) {
                    return door;
                }
            }
        }
        return null;
    }
}
