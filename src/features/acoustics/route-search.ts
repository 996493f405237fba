import type { IRayHit } from "../../scene/physics-ray.js";
import { type Cell, Grid } from "./grid.js";
import type { Lattice } from "./lattice.js";
import { COST } from "./work.js";

/** Costs in level steps of 0.75 m. Climbing is put off, as each floor and ceiling takes a ray to find. */
const STEP_COSTS = [1, 4, 1];
/** A shut door is taken where the way round it is longer than this. */
const DOOR_COST = 12;
/** No search reaches further. */
const HIGHEST_COST = 200;

/** A point that a search has reached, or may. */
export interface IStep {
    readonly cell: Cell;
    readonly from: IStep | null;
    readonly axis: number;
    cost: number;
    /** The shut door on the way in. */
    door: IRayHit | null;
}

/** Spreads over the lattice from a point, the cheapest way first: evenly, or towards a `goal`. It may be resumed. */
export class RouteSearch {
    /** Whether it has reached all that can be reached. */
    isSealed = false;
    private readonly reached = new Grid<IStep>();
    private reachedCount = 0;
    /** By the least that a whole way through them can cost. */
    private readonly queues: IStep[][] = [];
    private cheapest = 0;
    private isCutShort = false;

    constructor(
        private readonly lattice: Lattice,
        start: Cell,
        private readonly mostCells: number,
        private readonly goal?: Cell,
    ) {
        this.enqueue({ cell: start, from: null, axis: 0, cost: 0, door: null });
    }

    get isOver(): boolean {
        return this.cheapest >= this.queues.length || this.reachedCount >= this.mostCells;
    }

    stepAt(cell: Cell): IStep | undefined {
        const step = this.reached.get(cell[0], cell[1], cell[2]);
        return step?.cell.every((index, axis) => index === cell[axis]) ? step : undefined;
    }

    /** Goes on, whatever the work, until it has reached `cell` or is over. */
    reach(cell: Cell): IStep | undefined {
        return this.stepAt(cell) ?? this.advance(Infinity, cell);
    }

    /** Goes on until the frame's work comes to `limit`. Returns the step at `end`, once that is reached. */
    advance(limit: number, end = this.goal): IStep | undefined {
        const { work } = this.lattice.obstacles;
        while (!this.isOver && work.spent < limit) {
            const step = this.queues[this.cheapest]?.pop();
            if (!step) {
                this.isSealed = ++this.cheapest >= this.queues.length && !this.isCutShort;
                continue;
            }
            work.spent += COST.routeStep;
            if (
                this.enter(step) &&
                end &&
                step.cell[0] === end[0] &&
                step.cell[1] === end[1] &&
                step.cell[2] === end[2]
            ) {
                return step;
            }
        }
        return undefined;
    }

    private enter(step: IStep): boolean {
        const { cell, from, axis } = step;
        const [x, y, z] = cell;
        if (this.reached.get(x, y, z)) {
            return false;
        }
        const barrier = from && !step.door && this.lattice.edge(from.cell, axis, cell[axis] - from.cell[axis]);
        if (barrier) {
            if (barrier !== true) {
                step.door = barrier;
                step.cost += DOOR_COST;
                this.enqueue(step);
            }
            return false;
        }
        this.reached.set(x, y, z, 0, step);
        this.reachedCount++;
        for (let sign = -1; sign <= 1; sign += 2) {
            this.offer(step, 0, x + sign, y, z);
            this.offer(step, 2, x, y, z + sign);
            // Every other column is enough for a stairwell.
            if (((x + z) & 1) === 0) {
                this.offer(step, 1, x, y + sign, z);
            }
        }
        return true;
    }

    private offer(from: IStep, axis: number, x: number, y: number, z: number): void {
        if (!this.reached.get(x, y, z)) {
            this.enqueue({ cell: [x, y, z], from, axis, cost: from.cost + STEP_COSTS[axis], door: null });
        }
    }

    private enqueue(step: IStep): void {
        const total = step.cost + this.estimate(step.cell);
        if (total <= HIGHEST_COST) {
            (this.queues[total] ??= []).push(step);
        } else {
            this.isCutShort = true;
        }
    }

    private estimate([x, y, z]: Cell): number {
        const { goal } = this;
        return goal ? Math.abs(goal[0] - x) + STEP_COSTS[1] * Math.abs(goal[1] - y) + Math.abs(goal[2] - z) : 0;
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
