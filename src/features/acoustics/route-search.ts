import type { IRayHit } from "../../scene/physics-ray.js";
import { type Cell, Grid, shifted } from "./grid.js";
import type { Lattice } from "./lattice.js";
import { COST } from "./work.js";

/** Costs are in level steps of 0.75 m. Climbing is put off, as each floor and ceiling takes a ray to find. */
const CLIMB_COST = 4;
/** A shut door is taken where the way round it is longer than this. */
const DOOR_COST = 12;
/** No search reaches further. It must stay under `OFFER.zero`. */
const HIGHEST_COST = 200;

/**
 * An offer of a step is one number, as a search makes tens of thousands. From the lowest bit, it holds the direction,
 * whether a door is paid for, and the point that it leads to, counted from the start: x and z from `zero`, y with its sign.
 */
const OFFER = {
    axis: 0b11,
    isForward: 0b100,
    isThroughDoor: 0b1000,
    x: 4,
    z: 13,
    y: 22,
    mask: 511,
    zero: 256,
} as const;

/** A point of a route. */
export interface IStep {
    readonly cell: Cell;
    /** The shut door on the way in. */
    readonly door: IRayHit | undefined;
}

/** Spreads over the lattice from a point, the cheapest way first: evenly, or towards a `goal`. It may be resumed. */
export class RouteSearch {
    /** Whether it has reached all that can be reached. */
    isSealed = false;
    /** For each point, one more than the lowest four bits of the offer that reached it. */
    private readonly reached = new Grid();
    private reachedCount = 0;
    /** By the point that lies behind each. */
    private readonly doors = new Map<string, IRayHit>();
    /** Offers, by the least that a whole way through them can cost. */
    private readonly queues: number[][] = [];
    private cheapest = 0;
    private isCutShort = false;
    /** The point that the current offer leaves. */
    private readonly from: [x: number, y: number, z: number] = [0, 0, 0];

    /** @param isLevel Whether it keeps to the start's height as far as the goal's column. That takes a quarter of the rays. */
    constructor(
        private readonly lattice: Lattice,
        readonly start: Cell,
        private readonly mostCells: number,
        readonly goal?: Cell,
        private readonly isLevel = false,
    ) {
        this.enter(0, 0, ...start);
    }

    get isOver(): boolean {
        return this.cheapest >= this.queues.length || this.reachedCount >= this.mostCells;
    }

    /** The steps from the start to `end`. Undefined until that is reached. */
    routeTo(end: Cell): IStep[] | undefined {
        // The grid's keys repeat far away.
        if (!this.reached.get(...end) || leastCost(this.start, ...end) > HIGHEST_COST) {
            return;
        }
        const steps: IStep[] = [];
        let cell = end;
        while (leastCost(this.start, cell[0], cell[1], cell[2]) > 0) {
            const offer = this.reached.get(cell[0], cell[1], cell[2]) - 1;
            steps.push({ cell, door: offer & OFFER.isThroughDoor ? this.doors.get(cell.join()) : undefined });
            cell = shifted(cell, offer & OFFER.axis, offer & OFFER.isForward ? -1 : 1);
        }
        steps.push({ cell, door: undefined });
        return steps.reverse();
    }

    /** Goes on until the frame's work comes to `limit`, or `end` is reached. Returns the route to `end`. */
    advance(limit: number, end = this.goal): IStep[] | undefined {
        const { work } = this.lattice.obstacles;
        let isFound = !!end && this.reached.get(...end) > 0;
        while (!isFound && !this.isOver && work.spent < limit) {
            const offer = this.queues[this.cheapest]?.pop();
            if (offer === undefined) {
                this.isSealed = ++this.cheapest >= this.queues.length && !this.isCutShort;
            } else {
                work.spent += COST.routeStep;
                isFound = this.take(offer, end);
            }
        }
        return end && this.routeTo(end);
    }

    /** Enters the point that is offered, if it is new and open. A door is offered again, dearer. True at `end`. */
    private take(offer: number, end?: Cell): boolean {
        const { start, from } = this;
        const x = (from[0] = start[0] + ((offer >> OFFER.x) & OFFER.mask) - OFFER.zero);
        const y = (from[1] = start[1] + (offer >> OFFER.y));
        const z = (from[2] = start[2] + ((offer >> OFFER.z) & OFFER.mask) - OFFER.zero);
        const axis = offer & OFFER.axis;
        const sign = offer & OFFER.isForward ? 1 : -1;
        from[axis] -= sign;
        const barrier = this.reached.get(x, y, z) > 0 || this.lattice.edge(from, axis, sign);
        if (barrier === true) {
            return false;
        }
        const cost = this.cheapest - this.leastLeft(x, y, z);
        const lowBits = offer & ((1 << OFFER.x) - 1);
        if (barrier && !(offer & OFFER.isThroughDoor)) {
            this.enqueue(lowBits | OFFER.isThroughDoor, cost + DOOR_COST, x, y, z);
            return false;
        }
        if (barrier) {
            this.doors.set([x, y, z].join(), barrier);
        }
        this.enter(lowBits, cost, x, y, z);
        return x === end?.[0] && y === end[1] && z === end[2];
    }

    private enter(lowBits: number, cost: number, x: number, y: number, z: number): void {
        this.reached.set(x, y, z, 0, lowBits + 1);
        this.reachedCount++;
        // Every other column is enough for a stairwell.
        const climbs = this.isLevel ? x === this.goal?.[0] && z === this.goal[2] : ((x + z) & 1) === 0;
        for (let sign = -1; sign <= 1; sign += 2) {
            const forward = sign > 0 ? OFFER.isForward : 0;
            this.enqueue(forward, cost + 1, x + sign, y, z);
            this.enqueue(forward | 2, cost + 1, x, y, z + sign);
            if (climbs) {
                this.enqueue(forward | 1, cost + CLIMB_COST, x, y + sign, z);
            }
        }
    }

    /** `cost` is that of the way to the point that is offered. */
    private enqueue(lowBits: number, cost: number, x: number, y: number, z: number): void {
        if (this.reached.get(x, y, z)) {
            return;
        }
        const least = cost + this.leastLeft(x, y, z);
        if (least <= HIGHEST_COST) {
            const { start } = this;
            const point =
                ((x - start[0] + OFFER.zero) << OFFER.x) |
                ((y - start[1]) << OFFER.y) |
                ((z - start[2] + OFFER.zero) << OFFER.z);
            (this.queues[least] ??= []).push(point | lowBits);
        } else {
            this.isCutShort = true;
        }
    }

    private leastLeft(x: number, y: number, z: number): number {
        return this.goal ? leastCost(this.goal, x, y, z) : 0;
    }
}

/** The cost between two points, if nothing is in the way. */
function leastCost(cell: Cell, x: number, y: number, z: number): number {
    return Math.abs(cell[0] - x) + CLIMB_COST * Math.abs(cell[1] - y) + Math.abs(cell[2] - z);
}

/** Bisects between the index of a step that is in sight and that of a later one that is not. */
export function furthestSeen(seen: number, hidden: number, sees: (index: number) => boolean): number {
    while (hidden - seen > 1) {
        const middle = (seen + hidden) >> 1;
        [seen, hidden] = sees(middle) ? [middle, hidden] : [seen, middle];
    }
    return seen;
}
