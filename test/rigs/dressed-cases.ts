import fc from "fast-check";

import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { Stage } from "../support/rigs.js";
import { createDressedRig } from "./dressed-rig.js";
import { KEYS } from "./rig-builder.js";

/** Seconds. */
const TOLERANCE = 0.04;

// The first value of each is the plainest, so a failure shrinks to the few things that cause it.
const oneOf = fc.constantFrom;
const maybe = (arbitrary) => fc.option(arbitrary, { freq: 2 });
const clearance = oneOf(0.3, 0.1, 0.02, 0, -0.05);
const prop = fc.record({ clearance, offset: oneOf(0, 0.15, 0.4) });
const outfits = fc.record({
    legs: oneOf(2, 2, 4, 6, 8),
    skin: oneOf("linked", "rigid"),
    named: fc.boolean(),
    digitigrade: fc.boolean(),
    ripple: fc.boolean(),
    rootMotion: fc.boolean(),
    tempo: oneOf(1, 0.8, 1.3),
    firstStrikeKey: fc.nat(KEYS - 1),
    unit: oneOf(1, 0.01, 0.1, 2.5, 39.37, 100),
    scaledBy: oneOf("armature", "root", "nothing"),
    zUp: fc.boolean(),
    isMirrored: fc.boolean(),
    rest: oneOf("standing", "T-pose", "crouched", "foot lifted"),
    isBoundAtRest: fc.boolean(),
    weapon: maybe(prop),
    shield: maybe(prop),
    cape: maybe(fc.record({ clearance })),
    tail: oneOf(null, "wags", "bounces"),
    hidden: maybe(oneOf("disabled", "invisible", "transparent", "shrunk")),
    ik: oneOf(null, "bare", "skinned"),
    popIn: oneOf(null, "root", "clip"),
    lying: oneOf(null, "falls", "sleeps"),
    isWalkFirst: fc.boolean(),
});

/** A rig that pops in gets its gait at scale 0, and is followed while it grows. */
function attach(stage, { root, groups, still }, popIn) {
    const scaling = root.scaling.clone();
    if (popIn === "root") {
        root.scaling.setAll(0);
    } else if (popIn === "clip") {
        still.spawn.start().goToFrame(0);
    }
    const gait = new AnimatedGait(root, groups);
    if (popIn) {
        stage.play(
            gait,
            2.25,
            4,
            (time) => popIn === "root" && root.scaling.copyFrom(scaling.scale(Math.min(1, time))),
        );
    }
    return gait;
}

function faultsOf(rig, gait, legCount) {
    const legs = Array.from({ length: legCount }, (_, leg) => leg);
    const isOnePerLeg = (nodes) => String(nodes.map((node) => (node ? rig.legOf(node) : -1)).sort()) === String(legs);
    const feet = gait.feet.map(({ node }) => node);
    if (!isOnePerLeg(feet)) {
        return [`the feet are [${feet.map(({ name }) => name)}], of legs [${feet.map(rig.legOf)}]`];
    }
    const faults = Object.entries(rig.still)
        .filter(([, group]) => gait.footfallsOf(group).length > 0)
        .map(([name]) => `${name} steps`);
    for (const { name, group, seconds, strikes } of rig.moving) {
        const footfalls = gait.footfallsOf(group);
        if (!isOnePerLeg(footfalls.map(({ foot }) => foot))) {
            faults.push(`${name} has footfalls of legs [${footfalls.map(({ foot }) => foot && rig.legOf(foot))}]`);
            continue;
        }
        for (const { frame, foot } of footfalls) {
            const late = frame / 60 - strikes[rig.legOf(foot)];
            const error = late - seconds * Math.round(late / seconds);
            if (!(Math.abs(error) <= TOLERANCE)) {
                faults.push(`${name}: leg ${rig.legOf(foot)} is ${Math.round(error * 1000)} ms late`);
            }
        }
    }
    return faults;
}

export function check(outfit) {
    const stage = new Stage();
    try {
        const rig = createDressedRig(stage.scene, outfit);
        expect(faultsOf(rig, attach(stage, rig, outfit.popIn), outfit.legs)).toEqual([]);
    } finally {
        stage.dispose();
    }
}

export function testDressedRigs(numRuns, seed) {
    test("however a rig is dressed, it has one foot per leg, strikes within 40 ms of the truth, and is silent at rest", () => {
        fc.assert(fc.property(outfits, check), { seed, numRuns, unbiased: true, includeErrorInReport: true });
    });
}
