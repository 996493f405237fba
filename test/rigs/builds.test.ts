import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { IDLE, RUN, Stage, WALK } from "../support/rigs.js";
import { check, testDressedRigs } from "./dressed-cases.js";
import { addJointedBody, createJointedRig } from "./jointed-rig.js";
import { createRigBuilder } from "./rig-builder.js";

const corners = (x, z) => [-x, x].flatMap((side) => [-z, z].map((end) => [side, end]));
const builds = {
    plain: {},
    "in centimetres, with a rotated armature and root motion": { centimetres: true, rootMotion: true },
    "on its toes": { digitigrade: true },
    "with IK feet": { ikFeet: true },
    "with IK feet and root motion": { ikFeet: true, rootMotion: true },
    "with a tail on the floor": { trails: [[0, -0.5]] },
    "with a tail curled to one side": { trails: [[0.3, -0.5]] },
    "in a coat down to the floor": { trails: corners(0.25, 0.25), hem: 0.02 },
    "in a coat that touches its feet": { trails: corners(0.15, 0.08), hem: 0.02 },
};
const cases = Object.keys(builds).flatMap((build) => ["linked", "rigid", "none"].map((skin) => [build, skin]));

test.each(cases)("a jointed biped, %s, with skin %s, strikes within 40 ms of the truth", (build, skin) => {
    const stage = new Stage();
    const rig = createJointedRig(stage.scene, { ...builds[build], skin });
    const gait = new AnimatedGait(rig.root, rig.groups);
    expect(gait.feet.map(({ node }) => rig.legOf(node))).toEqual([0, 1]);
    expect(gait.footfallsOf(rig.idle).length).toBe(0);
    for (const [clip, { seconds, phase }] of [
        [rig.walk, WALK],
        [rig.run, RUN],
    ]) {
        const footfalls = gait.footfallsOf(clip);
        expect(footfalls.map(({ foot }) => rig.legOf(foot))).toEqual([0, 1]);
        footfalls.forEach(({ frame }, leg) =>
            expect(Math.abs(frame / 60 - (phase + leg / 2) * seconds)).toBeLessThan(0.04),
        );
    }
    stage.dispose();
});

test("the feet of a nameless animal are found in its gallop, and not where it stretches three legs out and rests", () => {
    const stage = new Stage();
    const builder = createRigBuilder(stage.scene, {});
    const body = addJointedBody(builder, { legs: 4, ikFeet: true });
    builder.bind();
    const [gallop, rest] = [builder.addClip("clip", RUN.seconds), builder.addClip("clip", 4)];
    body.animate(gallop, { ...RUN, stance: 0.2 });
    body.animate(rest, { ...IDLE, seconds: 4 });
    for (const { foot, x, z } of body.legs.slice(1)) {
        // Out along the floor, all but still for most of the clip, and back through the air.
        rest.move(foot, (share) => {
            const back = Math.max(0, 10 * share - 9);
            const out = 0.5 * Math.min(1, 10 * share) + 0.01 * share;
            return [x, body.ankle + 0.1 * Math.sin(Math.PI * back), z - out * (1 - back)];
        });
    }
    const gait = new AnimatedGait(builder.root, [gallop.group, rest.group]);
    expect(gait.feet.map(({ node }) => node.name)).toEqual(body.legs.map(({ foot }) => foot.node.name));
    stage.dispose();
});

testDressedRigs(12, 1);

test.each([
    ["brushes the shins", { skin: "linked", tempo: 1, firstStrikeKey: 19 }],
    ["trails behind the heels", { skin: "rigid", tempo: 1.3, firstStrikeKey: 21 }],
])("a cape that %s in step with them is no part of feet that hang from IK controls", (_, outfit) => {
    check({ legs: 4, ripple: true, cape: { clearance: 0 }, ik: "skinned", ...outfit });
});
