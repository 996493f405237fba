import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { mean } from "../../core/statistics.js";
import { analyseClip, type ILegs } from "./analyse-clip.js";
import { findFeet, type IFeet } from "./find-feet.js";
import { findLimbs, type ILimb, type ILimbs } from "./limbs.js";
import { clipHintOf, goesBackwards, likeliestWalksFirst } from "./name-hints.js";
import { barePart, type IPart, readParts } from "./parts.js";
import { lineageOf } from "./pose.js";
import type { IRig } from "./rig.js";
import { FEET, LIMBS } from "./thresholds.js";
import { chainOf, framesBetween, framesPerSecondOf, type ITrack, Tracer, tracksOf } from "./trace.js";
import { SharedResults, type Work } from "./work.js";

const measured = new SharedResults<ILegs>();

/** The legs that end in the given joints, or else those found. Clones get the same object. */
export function* legsOf(rig: IRig, groups: readonly AnimationGroup[], footJoints?: readonly number[]): Work<ILegs> {
    const owner = geometriesOf(rig)[0] ?? rig.space.getScene();
    const identify = (): unknown[] => [footJoints?.join(), ...identityOf(rig, groups)];
    return yield* measured.of(owner, identify, findLegs(rig, groupsOf(rig, groups), footJoints));
}

/** What the clones of a model have in common: geometry, keys and rest pose. */
function identityOf(rig: IRig, groups: readonly AnimationGroup[]): unknown[] {
    const matrix = new Matrix();
    return [
        ...geometriesOf(rig),
        // A cloned animation is a new object, but shares its keys.
        ...groupsOf(rig, groups).map((group) => group.targetedAnimations[0].animation.getKeys().at(-1)),
        ...rig.joints.flatMap(({ parent, rest }) => [parent, ...rest.toMatrix(matrix).asArray()]),
    ];
}

function geometriesOf({ meshes }: IRig): object[] {
    return meshes.flatMap((mesh) => (mesh as Mesh).geometry ?? []);
}

/** The groups that move the rig: a game may hand over other characters' too. */
function groupsOf({ indices }: IRig, groups: readonly AnimationGroup[]): AnimationGroup[] {
    return groups.filter((group) => group.targetedAnimations.some(({ target }) => indices.has(target)));
}

/** Tries the clips, the likeliest walk first, until one walks on the limbs that seem to bear the body in it. */
function* findLegs(rig: IRig, groups: readonly AnimationGroup[], footJoints?: readonly number[]): Work<ILegs> {
    yield;
    const parts = yield* readParts(rig);
    let clearest: { legs: ILegs; score: number } | undefined;
    for (const group of likeliestWalksFirst(groups)) {
        const hint = clipHintOf(group.name);
        if (hint === "other") {
            break;
        }
        const seconds = Math.min((group.to - group.from) / framesPerSecondOf(group), LIMBS.mostSeconds);
        const count = Math.max(Math.round(seconds * LIMBS.samplesPerSecond) || 0, LIMBS.fewestSamples);
        const frames = framesBetween(group.from, group.from + seconds * framesPerSecondOf(group), count);
        const isGait = hint === "gait";
        const legs = yield* legsIn(rig, parts, { tracks: tracksOf(rig, group), frames, isGait }, footJoints);
        const { contacts, clarity, groundVelocity } = yield* analyseClip(rig, legs, group);
        // A kick may pass for a hop, and a bite for a walk on the front legs: so prefer clips that step on more legs.
        const score = clarity + Number(isGait) - 2 / legs.legs.length ** 2;
        if (contacts.length > 0 && score > (clearest?.score ?? -Infinity)) {
            const isReversed = groundVelocity.x * legs.forward.x + groundVelocity.z * legs.forward.z > 0;
            clearest = { legs: isGait && isReversed !== goesBackwards(group.name) ? turnedRound(legs) : legs, score };
        }
        if (contacts.length > 0 && legs.legs.length > 1 && (isGait || clarity > FEET.clearWalk)) {
            break;
        }
    }
    const idle = groups.find(({ name }) => /idle|stand/i.test(name));
    const standing = { tracks: idle ? tracksOf(rig, idle) : [], frames: [idle?.from ?? 0], isGait: false };
    return clearest?.legs ?? (yield* legsIn(rig, parts, standing, footJoints));
}

function* legsIn(
    rig: IRig,
    parts: readonly IPart[],
    { tracks, frames, isGait }: { tracks: readonly ITrack[]; frames: readonly number[]; isGait: boolean },
    footJoints?: readonly number[],
): Work<ILegs> {
    const body = yield* findLimbs(new Tracer(rig, tracks), parts, frames);
    const found = findFeet(body);
    yield;
    const { feet = [], across = "x", floor = body.top - body.height } = found ?? {};
    const forward = found ? forwardOf(body, found) : Vector3.Forward();
    const left = Vector3.Cross(Vector3.Up(), forward)[across];
    const midline = feet.length > 1 ? mean(feet.map(({ home }) => home[across])) : body.middle[across];
    const sideOf = (limb?: ILimb): number => (limb ? left * (limb.home[across] - midline) : 0);
    const isUnder = (joint: number, upper: number): boolean => lineageOf(rig.joints, joint).includes(upper);
    const givenLeg = (joint: number): ILegs["legs"][number] => {
        const limb = body.limbs.find((one) =>
            one.parts.some((part) => isUnder(part.joint, joint) || isUnder(joint, part.joint)),
        );
        const carried = parts.filter((part) => isUnder(part.joint, joint) && part.hint !== "prop");
        const sole = limb?.sole ?? (carried.length > 0 ? carried : [barePart(joint)]).flatMap(({ outline }) => outline);
        return { joint, sole, side: sideOf(limb) };
    };
    const legs =
        footJoints?.map(givenLeg) ?? feet.map((foot) => ({ joint: foot.joint, sole: foot.sole, side: sideOf(foot) }));
    const soles = legs.flatMap(({ sole }) => sole);
    const atRest = Math.min(...(yield* new Tracer(rig, []).trace(soles, [0])).map(([, y]) => y));
    // Some rigs rest with their hips at the origin, and only their clips stand them on it.
    const floors = isGait ? [floor] : [atRest, 0];
    return { legs, chain: chainOf(rig, soles), floors, height: Math.max(body.top - floor, body.height / 2), forward };
}

/** For a model that its own walk shows to face the other way. */
function turnedRound(found: ILegs): ILegs {
    return { ...found, forward: found.forward.negate(), legs: found.legs.map((leg) => ({ ...leg, side: -leg.side })) };
}

/** The way that the model faces: along the positive axis, as in glTF, unless a biped's feet clearly point back. */
function forwardOf({ height }: ILimbs, { feet, across }: IFeet): Vector3 {
    const along = across === "x" ? "z" : "x";
    const forward = Vector3.Zero();
    forward[along] = feet.length === 2 && mean(feet.map(({ pointing }) => pointing[along])) < -0.015 * height ? -1 : 1;
    return forward;
}
