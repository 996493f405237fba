import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Body } from "./body.js";

/** Metres within which a point that bore no load still counts: facets and seams throw a body up by less. */
export const SKIM_HEIGHT = 0.02;

/** One point at which two bodies touch, as it was before the step. */
export class ContactPoint {
    firstSlot = 0;
    secondSlot = 0;
    /** On the first body. */
    readonly position = new Vector3();
    /** Towards the second. */
    readonly normal = new Vector3();
    /** Scene units between the two, negative when they overlap. */
    gap = 0;
    /** 0 for a point that bore no load. */
    impulse = 0;
}

const NUMBERS_PER_POINT = 10;

/** One step's contact points. A pile has thousands, so they are kept as plain numbers, side by side. */
export class ContactBuffer {
    count = 0;
    private readonly numbers: number[] = [];

    /** @param farthestGap Scene units. A source may leave out a point that bore no load across a gap this wide. */
    constructor(public farthestGap: number) {}

    clear(): void {
        this.count = 0;
    }

    add(point: ContactPoint): void {
        this.write(this.count++, point);
    }

    write(index: number, { firstSlot, secondSlot, position, normal, gap, impulse }: ContactPoint): void {
        const { numbers } = this;
        let at = index * NUMBERS_PER_POINT;
        numbers[at++] = firstSlot;
        numbers[at++] = secondSlot;
        numbers[at++] = position.x;
        numbers[at++] = position.y;
        numbers[at++] = position.z;
        numbers[at++] = normal.x;
        numbers[at++] = normal.y;
        numbers[at++] = normal.z;
        numbers[at++] = gap;
        numbers[at] = impulse;
    }

    read(index: number, result: ContactPoint): ContactPoint {
        const { numbers } = this;
        let at = index * NUMBERS_PER_POINT;
        result.firstSlot = numbers[at++];
        result.secondSlot = numbers[at++];
        result.position.set(numbers[at++], numbers[at++], numbers[at++]);
        result.normal.set(numbers[at++], numbers[at++], numbers[at++]);
        result.gap = numbers[at++];
        result.impulse = numbers[at];
        return result;
    }
}

/** Fills a `ContactBuffer` while the plugin steps. */
export interface IContactSource {
    /** Call for each body before its first step, and before the first step after a change of its motion type. */
    listenTo(body: Body): void;
    forget(body: Body): void;
    /** `seconds` is what the plugin is asked to step by. */
    beforeStep(seconds: number): void;
    /** Returns the seconds that were simulated. */
    afterStep(): number;
    dispose(): void;
}
