// Sizes a body up from a few poses of a clip, so that only its low parts need be followed through the rest.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { quantile } from "../../core/statistics.js";
import type { IPart } from "./parts.js";
import { LIMBS } from "./thresholds.js";
import type { Path, Tracer } from "./trace.js";
import type { Work } from "./work.js";

export interface ISurvey {
    /** The parts that may be feet. */
    readonly low: readonly IPart[];
    /** Root motion: how far the clip has carried the body at each sample. */
    readonly travel: Path;
    /** The highest point of the body, props aside, and its height. */
    readonly top: number;
    readonly height: number;
    readonly middle: Vector3;
}

interface ISpan {
    readonly part: IPart;
    readonly bottom: number;
    readonly top: number;
    /** Of one of its points. */
    readonly place: Path;
}

export function* survey(tracer: Tracer, parts: readonly IPart[], frames: readonly number[]): Work<ISurvey> {
    const spans = yield* spansOf(tracer, parts, [frames[0]]);
    const plain = spans.filter(({ part }) => part.hint !== "prop" && !part.isAccessory);
    const body = plain.length > 0 ? plain : spans;
    const bottom = Math.min(...body.map((span) => span.bottom));
    const top = Math.max(...body.map((span) => span.top));
    const levelAt = (share: number): number => bottom + share * (top - bottom);
    const between = spans.filter((span) => span.bottom >= levelAt(LIMBS.low) && span.bottom < levelAt(LIMBS.upper));
    const looks = LIMBS.looks.flatMap((sample) => frames[sample] ?? []);
    const later = yield* spansOf(
        tracer,
        between.map(({ part }) => part),
        looks,
    );
    const low = [...spans, ...later].filter((span) => span.bottom < levelAt(LIMBS.low)).map(({ part }) => part);
    const upper = body.filter((span) => span.top > levelAt(LIMBS.upper)).map(({ part }) => part.outline[0]);
    const travel = travelOf(yield* tracer.trace(upper, [frames[0], frames.at(-1)!]), frames.length);
    const middleOn = (axis: number): number =>
        quantile(
            body.map(({ place }) => place[axis]),
            0.5,
        );
    return { low, travel, top, height: top - bottom, middle: new Vector3(middleOn(0), 0, middleOn(2)) };
}

function* spansOf(tracer: Tracer, parts: readonly IPart[], frames: readonly number[]): Work<ISpan[]> {
    const paths = yield* tracer.trace(
        parts.flatMap(({ outline }) => outline),
        frames,
    );
    const spans: ISpan[] = [];
    let next = 0;
    for (const part of parts) {
        const span = { part, bottom: Infinity, top: -Infinity, place: paths[next] };
        for (const end = next + part.outline.length; next < end; next++) {
            for (let at = 1; at < paths[next].length; at += 3) {
                span.bottom = Math.min(span.bottom, paths[next][at]);
                span.top = Math.max(span.top, paths[next][at]);
            }
        }
        spans.push(span);
    }
    return spans;
}

/** A steady travel from the first sample to the last. `ends` have those two. */
function travelOf(ends: readonly Path[], samples: number): Path {
    const totals = [0, 1, 2].map(
        (axis) =>
            quantile(
                ends.map((path) => path[3 + axis] - path[axis]),
                0.5,
            ) || 0,
    );
    return new Float32Array(samples * 3).map(
        (_, at) => (totals[at % 3] * Math.floor(at / 3)) / Math.max(samples - 1, 1),
    );
}
