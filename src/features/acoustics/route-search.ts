import type { Node } from "@babylonjs/core/node.js";

import { type Cell, keyOf, type Lattice } from "./lattice.js";
import { COST } from "./work.js";

/** Costs in level steps of 0.75 m. Climbing is put off, as each floor and ceiling takes a ray to find. */
const STEP_COSTS = [1, 4, 1];
/** A shut door is taken where the way round it is longer than this. */
const DOOR_COST = 12;
/** Keys hold 10 bits of each index, so no search may reach further. */
const HIGHEST_COST = 200;

/** A point that a search has reached, or may. */
export interface IStep {
    readonly cell: Cell;
    readonly from: IStep | null;
    readonly axis: number;
    cost: number;
    /** The shut door on the way in. */
    door: Node | null;
}

/** Spreads over the lattice from a point, the cheapest way first: evenly, or towards a `goal`. It may be resumed. */
export class RouteSearch {
    /** Whether it has reached all that can be reached. */
    isSealed = false;
    private readonly reached = new Map<number, IStep>();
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
        return this.cheapest >= this.queues.length || this.reached.size >= this.mostCells;
    }

    stepAt(cell: Cell): IStep | undefined {
        const step = this.reached.get(keyOf(cell[0], cell[1], cell[2]));
        return step?.cell.every((index, axis) => index === cell[axis]) ? step : undefined;
    }

    /** Goes on until the frame's work comes to `limit`. Returns the step at the goal, once that is reached. */
    advance(limit: number): IStep | undefined {
        const { work } = this.lattice.obstacles;
        while (!this.isOver && work.spent < limit) {
            const step = this.queues[this.cheapest]?.pop();
            if (!step) {
                this.isSealed = ++this.cheapest >= this.queues.length && !this.isCutShort;
                continue;
            }
            work.spent += COST.routeStep;
            if (this.enter(step) && this.goal && this.estimate(step.cell) === 0) {
                return step;
            }
        }
        return undefined;
    }

    private enter(step: IStep): boolean {
        const { cell, from, axis } = step;
        const [x, y, z] = cell;
        if (this.reached.has(keyOf(x, y, z))) {
            return false;
        }
        const barrier = from && !step.door && this.lattice.edge(from.cell, axis, cell[axis] - from.cell[axis]);
        if (barrier) {
            if (barrier.isDoor) {
                step.door = barrier.node;
                step.cost += DOOR_COST;
                this.enqueue(step);
            }
            return false;
        }
        this.reached.set(keyOf(x, y, z), step);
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
        if (!this.reached.has(keyOf(x, y, z))) {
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
