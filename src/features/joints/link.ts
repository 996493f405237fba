// What the constraints between two bodies add up to.
import type { AxisMode, IConstraint } from "../../scene/bodies/constraint.js";
import type { Prop } from "../props/prop.js";

/** Two props, and all that joins them: a door may hang on two hinges. */
export interface ILink {
    /** The one that is heard. */
    readonly part: Prop;
    readonly carrier: Prop;
    readonly constraints: readonly IConstraint[];
    /** Both are false for a weld, and for a rope or a spring, which have no rail or pivot to rub on. */
    readonly slides: boolean;
    readonly turns: boolean;
    readonly hasLimit: boolean;
    /** Whether it turns without end, and is no ball joint. */
    readonly isAxle: boolean;
}

/** Whether the first is the part of a joint between the two: the only one that is dynamic, or clearly the lighter. */
export function isLighter(first: Prop, second: Prop): boolean {
    return first.body.inverseMass > 1.01 * second.body.inverseMass;
}

/** `constraints` are all between the same two props. */
export function linkOf(parent: Prop, child: Prop, constraints: readonly IConstraint[]): ILink {
    const [part, carrier] = isLighter(parent, child) ? [parent, child] : [child, parent];
    const count = (modes: readonly AxisMode[], wanted: AxisMode): number =>
        modes.filter((mode) => mode === wanted).length;
    const guides = constraints.filter(({ linear }) => count(linear, "free") < 2);
    const allow = (test: (constraint: IConstraint) => boolean): boolean => guides.length > 0 && guides.every(test);
    return {
        part,
        carrier,
        constraints,
        slides: allow(({ linear }) => count(linear, "locked") < 3),
        turns: allow(({ angular }) => count(angular, "locked") < 3),
        hasLimit: guides.some(({ linear, angular }) => [...linear, ...angular].includes("limited")),
        isAxle: allow(({ angular }) => count(angular, "free") === 1 || count(angular, "free") === 2),
    };
}
