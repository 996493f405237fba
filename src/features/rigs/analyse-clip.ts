import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import { clamp } from "../../core/range.js";
import { findFootfalls, type IFootfalls } from "./find-footfalls.js";
import { clipHintOf, goesBackwards } from "./name-hints.js";
import { barePart, type SkinPoint } from "./parts.js";
import type { IRig } from "./rig.js";
import { FOOTFALLS } from "./thresholds.js";
import { framesBetween, framesPerSecondOf, type ITrack, type Path, Tracer, tracksOf } from "./trace.js";
import { SharedResults, type Work } from "./work.js";

/** What a rig stands on, in rig space. It names joints by index, so that clones share it. */
export interface ILegs {
    readonly legs: readonly {
        readonly joint: number;
        readonly sole: readonly SkinPoint[];
        /** Positive on the side that is the left if rig space is right-handed. */
        readonly side: number;
    }[];
    /** Every joint that moves a sole, ascending. */
    readonly chain: readonly number[];
    /** The levels at which the floor may be. */
    readonly floors: readonly number[];
    readonly height: number;
    readonly forward: Vector3;
}

const analyses = new WeakMap<ILegs, SharedResults<IFootfalls>>();

/** The footfalls of a clip on a rig, worked out once for all clones of the two. */
export function* analyseClip(rig: IRig, legs: ILegs, group: AnimationGroup): Work<IFootfalls> {
    const tracks = tracksOf(rig, group).filter(({ joint }) => legs.chain.includes(joint));
    // A cloned animation is a new object, but shares its keys.
    const keys = tracks.map(({ animation }) => animation.getKeys().at(-1));
    const { from, to, name } = group;
    const joints = tracks.map(({ joint }) => joint);
    const identity = [from, to, framesPerSecondOf(group), clipHintOf(name), ...joints, ...keys];
    yield;
    const ofRig = entryOf(analyses, legs, () => new SharedResults<IFootfalls>());
    return yield* ofRig.of(keys[0] ?? group, () => identity, traceFootfalls(rig, legs, group, tracks));
}

function* traceFootfalls(rig: IRig, legs: ILegs, group: AnimationGroup, tracks: readonly ITrack[]): Work<IFootfalls> {
    const { from, to, name } = group;
    const seconds = Math.max(to - from, 0) / framesPerSecondOf(group) || 1;
    const count = clamp(
        Math.round(seconds * FOOTFALLS.samplesPerSecond),
        FOOTFALLS.fewestSamples,
        FOOTFALLS.mostSamples,
    );
    const tracer = new Tracer(rig, tracks);
    const points = legs.legs.flatMap(({ sole }) => sole);
    const soles = yield* tracer.trace(points, framesBetween(from, to, count));
    const origins = legs.chain.map((joint) => barePart(joint).outline[0]);
    const ends = yield* tracer.trace(origins, [from, to]);
    return yield* findFootfalls({
        feet: legs.legs.map(({ sole }) => soles.splice(0, sole.length)),
        seconds,
        height: legs.height,
        floors: legs.floors,
        forward: goesBackwards(name) ? legs.forward.negate() : legs.forward,
        hint: clipHintOf(name),
        changesPosture: changesPosture(ends),
    });
}

/** Whether the highest of the legs' joints is much lower at one end. Each path has the clip's two ends. */
function changesPosture(joints: readonly Path[]): boolean {
    const [first, last] = [1, 4].map((at) => joints.map((path) => path[at]));
    const bottom = Math.min(...first, ...last);
    const tops = [Math.max(...first) - bottom, Math.max(...last) - bottom];
    return Math.min(...tops) < FOOTFALLS.fallen * Math.max(...tops);
}
