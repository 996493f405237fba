// Creatures whose legs bend at real joints, as exporters deliver them, and whose footfalls are known.
import { IDLE, RUN, WALK } from "../support/rigs.js";
import { createRigBuilder, KEYS } from "./rig-builder.js";

/** Metres: the hips' mean height in every clip, and the gap between two pairs of legs. */
export const HIP = 0.89;
const PAIR_GAP = 0.9;
const BONE = 0.48;

/**
 * Hips, a head and `legs` legs that face +Z, under the joint `base` if there is one. `digitigrade` stands it on its
 * toes, with knees that bend backwards; `ikFeet` hangs its feet from the base. With `ripple` each pair of legs steps a
 * little after the one before; otherwise diagonal legs step together.
 */
export function addJointedBody(builder, options, base = null) {
    const { legs: count = 2, rootMotion, digitigrade, ikFeet, ripple } = options;
    const { addJoint } = builder;
    const ankle = digitigrade ? 0.3 : 0.08;
    const bone = BONE - (ankle - 0.08) / 2;
    const restHip = 2 * bone + ankle;
    const front = ((count / 2 - 1) * PAIR_GAP) / 2;
    const halfWidth = count === 2 ? 0.1 : 0.25;
    const hips = addJoint("Hips", base, [0, restHip, 0], [2 * halfWidth + 0.1, 0.2, 2 * front + 0.2]);
    addJoint("Head", hips, [0, 0.6, front], [0.2, 0.2, 0.2]);
    const legs = Array.from({ length: count }, (_, index) => {
        const pair = Math.floor(index / 2);
        const [x, z] = [index % 2 ? halfWidth : -halfWidth, front - pair * PAIR_GAP];
        const suffix = `${count > 2 ? pair + 1 : ""}.${index % 2 ? "R" : "L"}`;
        const thigh = addJoint(`UpperLeg${suffix}`, hips, [x, 0, z], [0.12, bone, 0.12], [0, -bone / 2, 0]);
        const shin = addJoint(`LowerLeg${suffix}`, thigh, [0, -bone, 0], [0.08, bone, 0.08], [0, -bone / 2, 0]);
        const [parent, offset] = ikFeet ? [base, [x, ankle, z]] : [shin, [0, -bone, 0]];
        const [sole, toeAhead] = digitigrade ? [0.05, 0.05] : [0.18, 0.12];
        const foot = addJoint(`Foot${suffix}`, parent, offset, [0.09, ankle, sole], [0, -ankle / 2, 0.03]);
        const toe = addJoint(`Toes${suffix}`, foot, [0, 0.02 - ankle, toeAhead], [0.09, 0.04, 0.08], [0, 0, 0.04]);
        const delay = (index % 2) / 2 + (ripple ? (7 * pair) / KEYS : pair / 2);
        return { x, z, suffix, delay, thigh, shin, foot, toe };
    });

    /** The share of a stride at which a leg strikes. */
    const strikeOf = (leg, { phase }) => (phase + leg.delay) % 1;
    const travelAt = ({ seconds, speed }, share) => (rootMotion ? share * seconds * speed : 0);
    const hipHeightAt = (share) => HIP + 0.015 * Math.sin(4 * Math.PI * share);

    /** A leg's pitches, with its ankle `ahead` of its hip and its sole `raised` over the floor. */
    function reach(hipHeight, ahead, raised) {
        const drop = hipHeight - ankle - raised;
        const bend = Math.acos(Math.min(1, Math.hypot(ahead, drop) / (2 * bone))) * (digitigrade ? -1 : 1);
        const lean = -Math.atan2(ahead, drop);
        return { thigh: lean - bend, shin: 2 * bend, foot: -lean - bend };
    }

    function stepAt(leg, gait, share) {
        const { seconds, stance, speed, lift } = gait;
        const since = (share - strikeOf(leg, gait) + 1) % 1;
        const swing = since > stance ? (since - stance) / (1 - stance) : 0;
        return [speed * seconds * (stance / 2 - since + swing), lift * Math.sin(Math.PI * swing)];
    }

    function ankleAt(leg, gait, share) {
        const [ahead, raised] = stepAt(leg, gait, share);
        return [leg.x, ankle + raised, leg.z + ahead + travelAt(gait, share)];
    }

    function animate({ move, rotate }, gait) {
        move(hips, (share) => [0, hipHeightAt(share), travelAt(gait, share)]);
        for (const leg of legs) {
            for (const part of ikFeet ? ["thigh", "shin"] : ["thigh", "shin", "foot"]) {
                rotate(leg[part], (share) => reach(hipHeightAt(share), ...stepAt(leg, gait, share))[part]);
            }
            if (ikFeet) {
                move(leg.foot, (share) => ankleAt(leg, gait, share));
            }
        }
    }

    /** Poses it outside any clip, with the first foot `raised` metres over the floor. */
    function pose(hipHeight, raised) {
        hips.node.position = builder.inModel(0, hipHeight, 0);
        for (const [index, leg] of legs.entries()) {
            const pitches = reach(hipHeight, 0, index === 0 ? raised : 0);
            for (const part of ikFeet ? ["thigh", "shin"] : ["thigh", "shin", "foot"]) {
                leg[part].node.rotationQuaternion = builder.turn([1, 0, 0], pitches[part]);
            }
        }
        if (ikFeet) {
            legs[0].foot.node.position = builder.inModel(legs[0].x, ankle + raised, legs[0].z);
        }
    }

    return { hips, legs, ankle, restHip, front, halfWidth, strikeOf, hipHeightAt, ankleAt, animate, pose };
}

/**
 * A nameless biped, with the options of `addJointedBody`. `centimetres` lays it along Z under an armature that stands
 * it up and shrinks it. `trails` lists parts that hang from its hips to `hem` (m) over the floor, as [x, z] in metres.
 * `skin` is "linked", "rigid" or "none".
 */
export function createJointedRig(scene, options) {
    const { centimetres, trails = [], hem = 0, skin } = options;
    const builder = createRigBuilder(scene, { unit: centimetres ? 100 : 1, zUp: centimetres, skin });
    const body = addJointedBody(builder, options);
    const tips = trails.map(([x, z]) => {
        const top = builder.addJoint("Trail", body.hips, [x, 0, z], [0.1, 0.5, 0.1], [0, -0.25, 0]);
        return builder.addJoint("Tip", top, [0, 0.2 + hem - body.restHip, 0], [0.12, 0.4, 0.06]);
    });
    builder.bind();

    const [idle, walk, run] = [IDLE, WALK, RUN].map((gait) => {
        const clip = builder.addClip("clip", gait.seconds);
        body.animate(clip, gait);
        // Keeps the hem at its height, whatever the crouch, and lets it sway.
        for (const tip of tips) {
            clip.move(tip, (share) => [0, 0.2 + hem - body.hipHeightAt(share), 0.03 * Math.sin(2 * Math.PI * share)]);
        }
        return clip.group;
    });
    const legOf = (node) => body.legs.findIndex(({ foot, toe }) => node === foot.node || node === toe.node);
    return { root: builder.root, idle, walk, run, groups: [idle, walk, run], legOf };
}
