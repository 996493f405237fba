import type { IRayHit } from "../../scene/physics-ray.js";
import { type Cell, Grid, shifted } from "./grid.js";
import type { Lattice } from "./lattice.js";
import { COST } from "./work.js";

/** Costs in level steps of 0.75 m. Climbing is put off, as each floor and ceiling takes a ray to find. */
const STEP_COSTS = [1, 4, 1];
/** A shut door is taken where the way round it is longer than this. */
const DOOR_COST = 12;
/** No search reaches further. */
const HIGHEST_COST = 200;

/** Offers are many, so each is one number: the index of the step that it leaves, and these bits. */
const OFFER = { axis: 0b11, isForward: 0b100, isThroughDoor: 0b1000, bits: 4 } as const;

/** A point that a search has reached. */
export interface IStep {
    readonly cell: Cell;
    readonly from: IStep | null;
    readonly axis: number;
    readonly cost: number;
    /** The shut door on the way in. */
    readonly door: IRayHit | null;
}

/** Spreads over the lattice from a point, the cheapest way first: evenly, or towards a `goal`. It may be resumed. */
export class RouteSearch {
    /** Whether it has reached all that can be reached. */
    isSealed = false;
    /** One more than the index of each point's step. */
    private readonly reached = new Grid();
    private readonly steps: IStep[] = [];
    /** Offers of a next step, by the least that a whole way through them can cost. */
    private readonly queues: number[][] = [];
    private cheapest = 0;
    private isCutShort = false;

    constructor(
        private readonly lattice: Lattice,
        start: Cell,
        private readonly mostCells: number,
        readonly goal?: Cell,
    ) {
        this.enter({ cell: start, from: null, axis: 0, cost: 0, door: null });
    }

    get isOver(): boolean {
        return this.cheapest >= this.queues.length || this.steps.length >= this.mostCells;
    }

    stepAt(cell: Cell): IStep | undefined {
        const number = this.reached.get(cell[0], cell[1], cell[2]);
        const step = number > 0 ? this.steps[number - 1] : undefined;
        return step?.cell.every((index, axis) => index === cell[axis]) ? step : undefined;
    }

    /** Goes on until the frame's work comes to `limit`. Returns the step at `end`, once that is reached. */
    advance(limit: number, end = this.goal): IStep | undefined {
        const { work } = this.lattice.obstacles;
        let found = end && this.stepAt(end);
        while (!found && !this.isOver && work.spent < limit) {
            const offer = this.queues[this.cheapest]?.pop();
            if (offer === undefined) {
                this.isSealed = ++this.cheapest >= this.queues.length && !this.isCutShort;
                continue;
            }
            work.spent += COST.routeStep;
            const step = this.take(offer);
            if (step && end && step.cell[0] === end[0] && step.cell[1] === end[1] && step.cell[2] === end[2]) {
                found = step;
            }
        }
        return found;
    }

    /** The step that an offer leads to, unless that is reached already or blocked. A door is offered again, dearer. */
    private take(offer: number): IStep | null {
        const from = this.steps[offer >> OFFER.bits];
        const axis = offer & OFFER.axis;
        const sign = offer & OFFER.isForward ? 1 : -1;
        const cell = shifted(from.cell, axis, sign);
        if (this.reached.get(cell[0], cell[1], cell[2])) {
            return null;
        }
        const barrier = this.lattice.edge(from.cell, axis, sign);
        if (barrier === true) {
            return null;
        }
        const cost = from.cost + STEP_COSTS[axis] + (barrier ? DOOR_COST : 0);
        if (barrier && !(offer & OFFER.isThroughDoor)) {
            this.enqueue(offer | OFFER.isThroughDoor, cost, cell[0], cell[1], cell[2]);
            return null;
        }
        return this.enter({ cell, from, axis, cost, door: barrier || null });
    }

    private enter(step: IStep): IStep {
        const { cell, cost } = step;
        const [x, y, z] = cell;
        const leaving = (this.steps.push(step) - 1) << OFFER.bits;
        this.reached.set(x, y, z, 0, this.steps.length);
        for (let sign = -1; sign <= 1; sign += 2) {
            const offer = leaving | (sign > 0 ? OFFER.isForward : 0);
            this.enqueue(offer, cost + STEP_COSTS[0], x + sign, y, z);
            this.enqueue(offer | 2, cost + STEP_COSTS[2], x, y, z + sign);
            // Every other column is enough for a stairwell.
            if (((x + z) & 1) === 0) {
                this.enqueue(offer | 1, cost + STEP_COSTS[1], x, y + sign, z);
            }
        }
        return step;
    }

    /** `cost` is that of the way to the point that is offered. */
    private enqueue(offer: number, cost: number, x: number, y: number, z: number): void {
        if (this.reached.get(x, y, z)) {
            return;
        }
        const { goal } = this;
        const left = goal ? Math.abs(goal[0] - x) + STEP_COSTS[1] * Math.abs(goal[1] - y) + Math.abs(goal[2] - z) : 0;
        if (cost + left <= HIGHEST_COST) {
            (this.queues[cost + left] ??= []).push(offer);
        } else {
            this.isCutShort = true;
        }
    }
}

/** The steps from the start of a search to `last`. */
export function routeTo(last: IStep): IStep[] {
    const steps: IStep[] = [];
    for (let step: IStep | null = last; step; step = step.from) {
        steps.push(step);
    }
    return steps.reverse();
}

/** Bisects between the index of a step that is in sight and that of a later one that is not. */
export function furthestSeen(seen: number, hidden: number, sees: (index: number) => boolean): number {
    while (hidden - seen > 1) {
        const middle = (seen + hidden) >> 1;
        [seen, hidden] = sees(middle) ? [middle, hidden] : [seen, middle];
    }
    return seen;
}
