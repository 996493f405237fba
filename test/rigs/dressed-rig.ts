// A jointed creature with all that real models carry beside their legs.
import { Quaternion } from "@babylonjs/core/Maths/math.vector.js";

import { IDLE, RUN, WALK } from "../support/rigs.js";
import { addJointedBody, HIP } from "./jointed-rig.js";
import { createRigBuilder, KEYS } from "./rig-builder.js";

/** Metres: the shoulders over the hips, and the length of an arm. */
const SHOULDER = 0.45;
const ARM = 0.55;
/** Metres from the floor to a hand that hangs, in a clip. */
const HAND = HIP + SHOULDER - ARM;

const wave = (share) => Math.sin(2 * Math.PI * share);

const HIDE = {
    disabled: (mesh) => mesh.setEnabled(false),
    invisible: (mesh) => (mesh.isVisible = false),
    transparent: (mesh) => (mesh.visibility = 0),
    shrunk: (mesh) => mesh.scaling.setAll(0),
};

// Each `add…` function adds parts, and returns a function that animates them in a clip of a gait.

/** `weapon` and `shield` end `clearance` metres over the floor, and are `offset` metres to the side of the hand. */
function addArms(builder, body, chest, { weapon, shield, hidden, rest }) {
    const arms = [-1, 1].map((side) => {
        const suffix = side < 0 ? ".L" : ".R";
        const limb = [
            [0.08, ARM / 2, 0.08],
            [0, -ARM / 4, 0],
        ];
        const upper = builder.addJoint(`UpperArm${suffix}`, chest, [side * (body.halfWidth + 0.2), 0, 0], ...limb);
        const lower = builder.addJoint(`LowerArm${suffix}`, upper, [0, -ARM / 2, 0], ...limb);
        const hand = builder.addJoint(`Hand${suffix}`, lower, [0, -ARM / 2, 0], [0.08, 0.1, 0.08]);
        if (rest === "T-pose") {
            upper.node.rotationQuaternion = builder.turn([0, 0, 1], (side * Math.PI) / 2);
        }
        return { side, upper, slot: builder.addJoint(`HandSlot${suffix}`, hand, [0, 0, 0]) };
    });
    const hold = (name, { side, slot }, { clearance, offset }, width, depth) => {
        const height = HAND - clearance + 0.3;
        return builder.addMesh(name, slot, [width, height, depth], [side * offset, 0.3 - height / 2, 0.1]);
    };
    if (weapon) {
        hold("Sword", arms[1], weapon, 0.05, 0.12);
    }
    if (shield) {
        hold("Shield", arms[0], shield, 0.06, 0.7);
    }
    if (hidden) {
        HIDE[hidden](hold("Pike", arms[1], { clearance: -0.6, offset: 0.1 }, 0.05, 0.05));
        HIDE[hidden](builder.addMesh("Collider", null, [1.2, 2.2, 1.2], [0.2, 0.9, 0]));
    }
    return ({ rotate }, { speed, phase }) => {
        for (const { side, upper } of arms) {
            rotate(upper, (share) => side * (speed > 0 ? 0.4 : 0.02) * wave(share - phase - 0.25));
        }
    };
}

/** Three links that hang from `offset`, `length` metres in all. */
function addChain(builder, name, parent, offset, length, width) {
    const link = length / 3;
    let last = parent;
    return [offset, [0, -link, 0], [0, -link, 0]].map(
        (place, index) =>
            (last = builder.addJoint(`${name}${index + 1}`, last, place, [width, link, 0.05], [0, -link / 2, 0])),
    );
}

/** Two panels, one for each side, that flap in turn as the legs push them. */
function addCape(builder, chest, { clearance }) {
    const length = HIP + SHOULDER - clearance;
    const panels = [-0.13, 0.13].map((x) =>
        addChain(builder, x < 0 ? "Cape.L" : "Cape.R", chest, [x, 0, -0.2], length, 0.26),
    );
    return ({ rotate }, { speed }) =>
        panels.forEach((links, panel) =>
            links.forEach((link, index) =>
                rotate(link, (share) => 0.03 * speed * (1 + wave(share + panel / 2 - index / 8))),
            ),
        );
}

/** Slopes back to the floor. It wags from side to side, or bounces off the floor at each step. */
function addTail(builder, body, motion) {
    const slope = 0.8;
    const [top, middle] = addChain(builder, "Tail", body.hips, [0, 0, -body.front - 0.1], HIP / Math.cos(slope), 0.1);
    top.node.rotationQuaternion = builder.turn([1, 0, 0], slope);
    return ({ rotate }) =>
        motion === "wags"
            ? rotate(middle, (share) => 0.4 * wave(share), [0, 0, 1])
            : rotate(middle, (share) => 0.1 * (1 + wave(2 * share)));
}

/** Baked controls with no skin: a pole ahead of each knee and, unless the foot is its own, a target at each ankle. */
function addControls(builder, body, base, hasTargets) {
    for (const leg of body.legs) {
        leg.pole = builder.addJoint(`PoleTarget${leg.suffix}`, base, [leg.x, 0.5, leg.z + 0.6]);
        if (hasTargets) {
            leg.target = builder.addJoint(`IK_Foot${leg.suffix}`, base, [leg.x, body.ankle, leg.z]);
            builder.addJoint(`HeelRoll${leg.suffix}`, leg.target, [0, -body.ankle, -0.08]);
        }
    }
    return ({ move }, gait) => {
        for (const leg of body.legs) {
            move(leg.pole, (share) => [leg.x, 0.5, body.ankleAt(leg, gait, share)[2] + 0.6]);
            if (hasTargets) {
                move(leg.target, (share) => body.ankleAt(leg, gait, share));
            }
        }
    };
}

/** A biped lies on its back, and any other creature on its side. It "falls" there, or "sleeps" there throughout. */
function lieDown({ move, rotate }, body, base, how) {
    const angleAt = (share) => (Math.PI / 2) * (how === "falls" ? Math.min(1, 2 * share) ** 2 : 1);
    const isBiped = body.legs.length === 2;
    rotate(base, angleAt, isBiped ? [-1, 0, 0] : [0, 0, 1]);
    move(base, (share) => [0, (isBiped ? 0.1 : body.halfWidth + 0.05) * Math.sin(angleAt(share)), 0]);
}

/** dressed-rigs.test.ts lists what `outfit` may hold. */
export function createDressedRig(scene, outfit) {
    const { ik, rest, lying, popIn, tempo, firstStrikeKey } = outfit;
    const builder = createRigBuilder(scene, outfit);
    const base = builder.addJoint("Root", null, [0, 0, 0]);
    const body = addJointedBody(builder, { ...outfit, ikFeet: ik === "skinned" }, base);
    const chest = builder.addJoint("Chest", body.hips, [0, SHOULDER, body.front], [0.35, 0.4, 0.2], [0, -0.15, 0]);
    const animators = [
        body.animate,
        addArms(builder, body, chest, outfit),
        outfit.cape && addCape(builder, chest, outfit.cape),
        outfit.tail && addTail(builder, body, outfit.tail),
        ik && addControls(builder, body, base, ik === "bare"),
    ].filter(Boolean);

    // An exporter may save the nodes in the pose that was on screen, and not in the bind pose.
    const stance = { crouched: [0.6, 0], "foot lifted": [HIP, 0.3] }[rest];
    const steps = [() => stance && body.pose(...stance), builder.bind];
    (outfit.isBoundAtRest ? steps : steps.reverse()).forEach((step) => step());

    const addClip = (name, gait) => {
        const clip = builder.addClip(name, gait.seconds);
        animators.forEach((animate) => animate(clip, gait));
        return clip;
    };
    const [walk, run] = Object.entries({ Walk: WALK, Run: RUN }).map(([name, usual]) => {
        const phase = firstStrikeKey / KEYS;
        const gait = { ...usual, seconds: usual.seconds / tempo, speed: usual.speed * tempo, phase };
        const strikes = body.legs.map((leg) => body.strikeOf(leg, gait) * gait.seconds);
        return { name, group: addClip(name, gait).group, seconds: gait.seconds, strikes };
    });
    // Only these clips have tracks for the base: exporters drop a track that holds the rest value.
    const still = {};
    if (lying) {
        still.lying = addClip(lying === "falls" ? "Death" : "Sleep", IDLE);
        lieDown(still.lying, body, base, lying);
    }
    if (popIn === "clip") {
        still.spawn = addClip("Spawn", IDLE);
        still.spawn.scale(base, (share) => Math.min(1, 2 * share));
    }
    still.idle = addClip("Idle", IDLE);
    const stillGroups = Object.fromEntries(Object.entries(still).map(([name, { group }]) => [name, group]));
    const groups = [...Object.values(stillGroups), run.group, walk.group];

    const { root, armature } = builder;
    if (outfit.scaledBy !== "armature") {
        armature.scaling.setAll(1);
        root.scaling.setAll(outfit.scaledBy === "root" ? 1 / outfit.unit : 1);
    }
    if (outfit.isMirrored) {
        // The glTF loader's root in a left-handed scene.
        root.rotationQuaternion = new Quaternion(0, 1, 0, 0);
        root.scaling.z *= -1;
    }

    const legOf = (node) =>
        body.legs.findIndex(({ foot, target }) =>
            [foot, target].some((joint) => joint && (node === joint.node || node.isDescendantOf(joint.node))),
        );
    return {
        root,
        groups: outfit.isWalkFirst ? groups.reverse() : groups,
        moving: [walk, run],
        still: stillGroups,
        legOf,
    };
}
