import type { Body } from "./body.js";
import { clear, zeros } from "./numbers.js";

/** Metres within which a point that bore no load still counts: facets and seams throw a body up by less. */
export const SKIM_HEIGHT = 0.02;

/** The numbers of one point: the rows of its two bodies, then its place on the first and its normal towards the second. */
export const enum Point {
    FIRST_ROW = 0,
    SECOND_ROW = 1,
    PLACE = 2,
    NORMAL = 5,
    /** Scene units between the two, negative when they overlap. All of it is as it was before the step. */
    GAP = 8,
    /** 0 for a point that bore no load. */
    IMPULSE = 9,
    LENGTH = 10,
}

/** One step's contact points, side by side. Those of one pair of bodies come in a row. */
export class ContactBuffer {
    readonly numbers = zeros(Point.LENGTH);
    /** How many of `numbers` are in use. */
    length = 0;

    /** @param farthestGap Scene units. A source may leave out a point that bore no load across a gap this wide. */
    constructor(readonly farthestGap: number) {}

    /** Returns where the new point's numbers begin. */
    add(firstRow: number, secondRow: number): number {
        const at = this.length;
        this.length += Point.LENGTH;
        const { numbers } = this;
        if (numbers.length < this.length) {
            clear(numbers, at, Point.LENGTH);
        }
        numbers[at + Point.FIRST_ROW] = firstRow;
        numbers[at + Point.SECOND_ROW] = secondRow;
        return at;
    }
}

/** Fills a `ContactBuffer` while the plugin steps. */
export interface IContactSource {
    /** Call for each body before its first step, and whenever its motion type may have changed. */
    listenTo(body: Body): void;
    forget(body: Body): void;
    /** `seconds` is what the plugin is asked to step by. */
    beforeStep(seconds: number): void;
    /** Returns the seconds that were simulated. */
    afterStep(): number;
    dispose(): void;
}
