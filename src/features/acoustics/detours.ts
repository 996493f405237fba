import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { Cell } from "./grid.js";
import type { Lattice } from "./lattice.js";
import type { Passes } from "./obstacles.js";
import { furthestSeen, type IStep, RouteSearch } from "./route-search.js";

/** Points of the lattice in the flood around the listener, and in a search for one sound beyond it. */
const FLOOD_CELLS = 12_000;
const SEARCH_CELLS = 4000;
/** Seconds between floods, and metres that the listener may move before one is given up. */
const FLOOD_PERIOD = 0.5;
const FLOOD_DRIFT = 5;
/** Searches for single sounds that are kept. */
const MOST_KEPT = 8;
export const MOST_CORNERS = 8;
/** Metres under the ears at which a way on one floor is sought. */
const STOOP = 0.5;
/** Layers of the lattice between a listener and a sound on the same floor, at most. */
const FLOOR_LAYERS = 2;
/** Metres beside a post at which a way round it is tried. */
const SIDESTEP = 0.45;
/** Metres by which a corner is tried further along a leg, in turn. */
const SLIDES = [2.4, 1.2, 0.6, 0.3];

interface ISearch {
    readonly search: RouteSearch;
    /** Where the listener was. */
    readonly origin: Vector3;
}

interface IFlood extends ISearch {
    readonly startedAt: number;
    /** Of the lattice, when it started. */
    readonly revision: number;
}

/** Finds ways round what blocks the straight line: a route through the lattice, pulled taut. */
export class Detours {
    /** The latest first. The older one is used until the latest has spread as far. */
    private floods: IFlood[] = [];
    /** Searches that reached their sounds, the latest first. They are used when a new one runs out of rays. */
    private searches: ISearch[] = [];

    constructor(private readonly lattice: Lattice) {}

    /** Explores around the listener until the frame's work comes to `limit`, so that a sound finds its way at once. */
    explore(listener: Vector3, time: number, limit: number): void {
        const { lattice } = this;
        const [latest] = this.floods;
        const isDone = latest?.search.isOver && time - latest.startedAt > FLOOD_PERIOD;
        if (!latest || isDone || !this.isNear(latest, listener)) {
            const start = lattice.anchor(listener);
            if (start) {
                const search = new RouteSearch(lattice, start, FLOOD_CELLS);
                const flood = { search, origin: listener.clone(), startedAt: time, revision: lattice.revision };
                this.floods = [flood, ...this.floods.slice(0, 1)];
            }
        }
        this.floods[0]?.search.advance(limit);
    }

    /** The corner of a way past the side or the top of something slim, which the line meets at `point`. */
    sidestep(from: Vector3, to: Vector3, point: Vector3, passes: Passes): Vector3[] | undefined {
        const { obstacles } = this.lattice;
        const reach = SIDESTEP * obstacles.level.unitsPerMeter;
        const ahead = to.subtract(from).normalize();
        const side = ahead.cross(Vector3.UpReadOnly).normalize().scaleInPlace(reach);
        const before = point.subtract(ahead.scale(reach / 20));
        return [side, side.negate(), side.cross(ahead)]
            .map((offset) => [before.add(offset)])
            .find(([corner]) => !obstacles.cast(corner, to, passes) && !obstacles.cast(from, corner, passes));
    }

    /**
     * The corners of a way between two points. A search of its own stops when the frame's work comes to `limit`.
     *
     * @param isUrgent Whether a way on one floor is then sought with the reserve of rays.
     */
    find(from: Vector3, to: Vector3, passes: Passes, limit: number, isUrgent: boolean): Vector3[] | undefined {
        const { lattice } = this;
        const goal = lattice.anchor(to, passes);
        if (!goal) {
            return;
        }
        for (const flood of this.floods) {
            const route = flood.search.routeTo(goal);
            const corners = route && this.isNear(flood, from) && this.pull(from, route, to, passes);
            if (corners) {
                return corners;
            }
            if (route) {
                break;
            }
            const isSealed = flood.search.isSealed && flood.revision === lattice.revision;
            if (isSealed && this.isNear(flood, from) && !lattice.obstacles.cast(from, flood.origin)) {
                return;
            }
        }
        const start = lattice.anchor(from, passes);
        const search = start && new RouteSearch(lattice, start, SEARCH_CELLS, goal);
        if (search?.advance(limit)) {
            this.keep(search, from);
        }
        const route = this.searches.map((kept) => this.isNear(kept, from) && kept.search.routeTo(goal)).find(Boolean);
        if (route) {
            return this.pull(from, route, to, passes);
        }
        const mayBeLevel = search && !search.isOver && Math.abs(goal[1] - search.start[1]) <= FLOOR_LAYERS;
        return isUrgent && mayBeLevel ? this.findLevel(from, to, goal, passes) : undefined;
    }

    /** The corners of a known way, less those that are no longer needed, and slid up to their edges. */
    shorten(from: Vector3, corners: readonly Vector3[], to: Vector3, passes: Passes): Vector3[] {
        const sees = (one: Vector3, other: Vector3): boolean => !this.lattice.obstacles.cast(one, other, passes);
        const points = [from, ...corners.map((corner) => corner.clone()), to];
        for (let index = points.length - 2; index > 0; index--) {
            if (sees(points[index - 1], points[index + 1])) {
                points.splice(index, 1);
            }
        }
        this.tighten(points, sees);
        return points.slice(1, -1);
    }

    /** A way that keeps to one height, below the lintels of doors. */
    private findLevel(from: Vector3, to: Vector3, goal: Cell, passes: Passes): Vector3[] | undefined {
        const { lattice } = this;
        const { work, level } = lattice.obstacles;
        return work.fromReserve((limit) => {
            const start = lattice.anchor(from.subtractFromFloats(0, STOOP * level.unitsPerMeter, 0), passes);
            const search = start && new RouteSearch(lattice, start, SEARCH_CELLS, goal, true);
            const route = search?.advance(limit);
            if (search && route) {
                this.keep(search, from);
            }
            return route && this.pull(from, route, to, passes);
        });
    }

    private keep(search: RouteSearch, origin: Vector3): void {
        const others = this.searches.filter((kept) => kept.search.goal?.join() !== search.goal?.join());
        this.searches = [{ search, origin: origin.clone() }, ...others.slice(0, MOST_KEPT - 1)];
    }

    private isNear({ origin }: ISearch, point: Vector3): boolean {
        return Vector3.Distance(origin, point) < FLOOD_DRIFT * this.lattice.obstacles.level.unitsPerMeter;
    }

    /** Leaves out each point of a route that its neighbours can see past. */
    private pull(from: Vector3, steps: IStep[], to: Vector3, ownPasses: Passes): Vector3[] | undefined {
        const { lattice } = this;
        const doors = new Set<Node | undefined>(steps.map(({ door }) => door?.node));
        const passes: Passes = (node) => doors.has(node) || ownPasses(node);
        const sees = (one: Vector3, other: Vector3): boolean => !lattice.obstacles.cast(one, other, passes);
        const corners: Vector3[] = [];
        // The index of the step at which the taut line has arrived; -1 at `from`.
        for (let at = -1, here = from; !sees(here, to);) {
            const seen = furthestSeen(at, steps.length, (index) => sees(here, lattice.pointOf(steps[index].cell)));
            if (seen === at) {
                // Something has come onto the route since it was found. A door that has swung there is gone through.
                const hit = lattice.obstacles.cast(
                    here,
                    at + 1 < steps.length ? lattice.pointOf(steps[at + 1].cell) : to,
                    passes,
                );
                if (hit && lattice.obstacles.wallOf(hit).isDoor) {
                    doors.add(hit.node);
                    continue;
                }
                steps.slice(Math.max(0, at), at + 2).forEach(({ cell }) => lattice.forget(cell));
            }
            if (seen === at || corners.length === MOST_CORNERS) {
                return;
            }
            at = seen;
            corners.push((here = lattice.pointOf(steps[at].cell)));
        }
        this.tighten([from, ...corners, to], sees);
        return corners;
    }

    /** Slides each corner along its legs, up to the edge that it goes round. */
    private tighten(points: Vector3[], sees: (one: Vector3, other: Vector3) => boolean): void {
        const { unitsPerMeter } = this.lattice.obstacles.level;
        // The first corner gives the direction. Those beyond the second change the length too little for their rays.
        for (let index = Math.min(2, points.length - 2); index > 0; index--) {
            const corner = points[index];
            for (const side of [-1, 1]) {
                for (const metres of SLIDES) {
                    const share = (metres * unitsPerMeter) / Vector3.Distance(corner, points[index + side]);
                    const tried = Vector3.Lerp(corner, points[index + side], share);
                    // Cast from the listener's end, as the way will be. A ray from the other may slip from a door into its frame.
                    const [one, other] = side > 0 ? [points[index - 1], tried] : [tried, points[index + 1]];
                    if (share < 1 && sees(one, other)) {
                        corner.copyFrom(tried);
                    }
                }
            }
        }
    }
}
