import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { createRig, loadModel, RUN, Stage, WALK } from "../support/rigs.js";

let stage;
beforeEach(() => (stage = new Stage()));
afterEach(() => stage.dispose());

const names = (feet) => feet.map((foot) => (foot.node ?? foot).name);

/** Each foot has one footfall a stride, within 25 ms of the truth. */
function expectFootfalls(gait, rig, group, pattern) {
    for (const [leg, foot] of rig.feet.entries()) {
        const own = gait.footfallsOf(group).filter((footfall) => footfall.foot === foot);
        expect(own).toHaveLength(pattern.strides ?? 1);
        for (const { frame } of own) {
            const strides = frame / 60 / pattern.seconds - rig.strikeOf(leg, pattern);
            expect(Math.abs(strides - Math.round(strides)) * pattern.seconds).toBeLessThan(0.025);
        }
    }
}

describe("finding feet and footfalls", () => {
    const builds = [2, 4, 6, 8].flatMap((legs) => ["linked", "bones", "rigid"].map((skin) => ({ legs, skin })));
    test.each([
        ...builds,
        { unit: 100 },
        { unit: 0.01 },
        { unit: 100, zUp: true },
        { legs: 4, zUp: true, skin: "rigid" },
        { restLift: 0.2 },
        { restDrop: 0.9 },
    ])("works on a rig of %j", (options) => {
        const rig = createRig(stage.scene, options);
        const gait = new AnimatedGait(rig.root, rig.groups);
        expect(names(gait.feet)).toEqual(names(rig.feet));
        expect(gait.feet.map((foot) => foot.isLeft)).toEqual(rig.feet.map((_, leg) => leg % 2 === 0));
        expectFootfalls(gait, rig, rig.walk, WALK);
        expectFootfalls(gait, rig, rig.run, RUN);
        expect(gait.footfallsOf(rig.idle)).toEqual([]);
    });

    test("works on joints that move no mesh", () => {
        const rig = createRig(stage.scene, { skin: "none" });
        const gait = new AnimatedGait(rig.root, rig.groups);
        expect(names(gait.feet)).toEqual(names(rig.feet));
        expectFootfalls(gait, rig, rig.walk, WALK);
    });

    test.each([
        { rootMotion: true },
        { heading: Math.PI },
        { heading: Math.PI / 2 },
        { heading: 1, rootMotion: true },
        { speed: 0 },
        { strides: 5 },
        { phase: 0 },
        { lift: 0.03 },
        { together: true },
        { hover: 0.3 },
    ])("works on a walk with %j", (change) => {
        const rig = createRig(stage.scene);
        const pattern = { ...WALK, ...change };
        const clip = rig.addClip("clip", pattern).start(true);
        const gait = new AnimatedGait(rig.root, [clip]);
        expectFootfalls(gait, rig, clip, pattern);
        stage.play(gait, 0.1);
        expect(gait.groundSpeed).toBeCloseTo(pattern.speed, 1);
    });

    test.each([
        ["a jump on the spot", { speed: 0, together: true, lift: 0.5 }],
        ["treading water", { stance: 0.02, speed: 0.1, hover: 0.3 }],
        ["a fidget", { speed: 0, lift: 0.005 }],
    ])("finds none in %s", (_, change) => {
        const rig = createRig(stage.scene);
        const clip = rig.addClip("clip", { ...WALK, ...change });
        expect(new AnimatedGait(rig.root, [clip]).footfallsOf(clip)).toEqual([]);
        expect(new AnimatedGait(rig.root, [rig.walk]).footfallsOf(rig.walk)).toHaveLength(2);
    });

    test("finds none in a clip that ends on the floor, however its feet move", () => {
        const rig = createRig(stage.scene);
        const clip = rig.addClip("clip", WALK);
        for (const key of clip.targetedAnimations.flatMap(({ animation }) => animation.getKeys().slice(-1))) {
            key.value.y /= 5;
        }
        const gait = new AnimatedGait(rig.root, rig.groups);
        expect([gait.footfallsOf(clip).length, gait.footfallsOf(rig.walk).length]).toEqual([0, 2]);
    });

    test("finds none in a clip whose feet slide, rise and never come down", () => {
        const rig = createRig(stage.scene);
        for (const { animation } of rig.walk.targetedAnimations.slice(1)) {
            animation.getKeys().forEach(({ value }, key) => value.set(0, key < 30 ? -0.8 : -0.7, -key / 60));
        }
        const gait = new AnimatedGait(rig.root, rig.groups);
        expect([gait.footfallsOf(rig.walk).length, gait.footfallsOf(rig.run).length]).toEqual([0, 2]);
    });

    test("counts a foot that is animated to push back slower than the others", () => {
        const rig = createRig(stage.scene, { legs: 6 });
        for (const key of rig.walk.targetedAnimations[3].animation.getKeys()) {
            key.value.z *= 0.3;
        }
        expectFootfalls(new AnimatedGait(rig.root, rig.groups), rig, rig.walk, WALK);
    });

    test("counts a foot that drags along the floor, if its twin steps", () => {
        const rig = createRig(stage.scene, { legs: 4 });
        for (const key of rig.walk.targetedAnimations[3].animation.getKeys()) {
            key.value.y = -0.8;
        }
        const gait = new AnimatedGait(rig.root, [rig.walk]);
        expect(names(gait.feet)).toEqual(names(rig.feet));
        expectFootfalls(gait, rig, rig.walk, WALK);
    });

    test("does not count a sole that dips through the floor in mid-swing", () => {
        const rig = createRig(stage.scene);
        for (const key of rig.walk.targetedAnimations[1].animation.getKeys().slice(48, 56)) {
            key.value.y = -0.83;
        }
        expectFootfalls(new AnimatedGait(rig.root, rig.groups), rig, rig.walk, WALK);
    });

    test("strikes when a sole meets the floor, though it then sinks through it", () => {
        const rig = createRig(stage.scene);
        const clip = rig.addClip("sinking", WALK);
        for (const [leg, { animation }] of clip.targetedAnimations.slice(1).entries()) {
            for (const { frame, value } of animation.getKeys()) {
                const since = (frame / 60 - rig.strikeOf(leg, WALK) + 1) % 1;
                value.y -= since < WALK.stance ? 0.04 * Math.min(since / 0.3, 1) : 0;
            }
        }
        expectFootfalls(new AnimatedGait(rig.root, [rig.walk, clip]), rig, clip, WALK);
    });

    test("does not strike early in a clip that is wholly under the floor of the walk", () => {
        const rig = createRig(stage.scene);
        const clip = rig.addClip("sunk", { ...RUN, hover: -0.3 });
        for (const [leg, { animation }] of clip.targetedAnimations.slice(1).entries()) {
            // The foot reaches out, then comes straight down.
            for (const { frame, value } of animation.getKeys()) {
                const since = (frame / 60 / RUN.seconds - rig.strikeOf(leg, RUN) + 1) % 1;
                value.z = since > 0.7 ? (RUN.speed * RUN.seconds * RUN.stance) / 2 : value.z;
            }
        }
        expectFootfalls(new AnimatedGait(rig.root, [rig.walk, clip]), rig, clip, RUN);
    });

    test("does not strike early in a gallop whose feet are mostly in the air", () => {
        const rig = createRig(stage.scene, { legs: 4 });
        const pattern = { ...RUN, stance: 0.1, lift: 0.4 };
        const clip = rig.addClip("gallop", pattern);
        expectFootfalls(new AnimatedGait(rig.root, [clip]), rig, clip, pattern);
    });

    test("reads no direction from the armature's name before a clip's", () => {
        const sidesWith = (name) => {
            const rig = createRig(stage.scene);
            rig.walk.name = name;
            return new AnimatedGait(rig.root, [rig.walk]).feet.map((foot) => foot.isLeft);
        };
        expect(sidesWith("Backpacker|Walk")).toEqual(sidesWith("Walk"));
        expect(sidesWith("Armature|Walk_Back")).not.toEqual(sidesWith("Walk"));
    });

    test("swaps left and right in a right-handed scene, and back under a mirror", () => {
        stage.scene.useRightHandedSystem = true;
        const rig = createRig(stage.scene);
        const sides = () => new AnimatedGait(rig.root, rig.groups).feet.map((foot) => foot.isLeft);
        expect(sides()).toEqual([false, true]);
        rig.root.scaling.z = -1;
        expect(sides()).toEqual([true, false]);
    });

    test.each(["linked", "bones", "rigid"])("neither reads nor moves the live pose of a %s rig", (skin) => {
        const still = createRig(stage.scene, { skin });
        const expected = new AnimatedGait(still.root, still.groups).footHeightsOf(still.walk);
        const rig = createRig(stage.scene, { skin });
        const holder = CreateBox("collider", { size: 5 }, stage.scene);
        rig.root.parent = holder;
        rig.root.position.set(0, -3, 0);
        rig.root.rotation.y = 2;
        holder.position.set(500, 40, -9);
        holder.rotationQuaternion = Quaternion.FromEulerAngles(2, 1, 0.5);
        rig.run.start(true).goToFrame(25);
        const pose = () => rig.feet.map((foot) => foot.position.asArray());
        const before = pose();
        expect(new AnimatedGait(holder, rig.groups).footHeightsOf(rig.walk)).toEqual(expected);
        expect(pose()).toEqual(before);
    });

    test("gives foot heights that are 0 in the stance and the lift at the top of the swing", () => {
        const rig = createRig(stage.scene);
        const [heights] = new AnimatedGait(rig.root, rig.groups).footHeightsOf(rig.walk);
        expect(heights[Math.round(0.4 * heights.length)]).toBeCloseTo(0, 3);
        expect(heights[Math.round(0.9 * (heights.length - 1))]).toBeCloseTo(WALK.lift, 3);
    });

    test("reads no clip but the gaits until it is needed", () => {
        const rig = createRig(stage.scene);
        rig.run.name = "dance";
        const { animation } = rig.run.targetedAnimations[1];
        const evaluate = animation.evaluate.bind(animation);
        let reads = 0;
        animation.evaluate = (frame) => (reads++, evaluate(frame));
        const gait = new AnimatedGait(rig.root, rig.groups);
        rig.walk.start(true);
        stage.play(gait, 0.2);
        expect(reads).toBe(0);
        gait.footfallsOf(rig.run);
        expect(reads).toBeGreaterThan(0);
    });

    test("follows a clip's range when it is cut", () => {
        const rig = createRig(stage.scene);
        const clip = rig.addClip("take", { ...WALK, strides: 3 });
        const gait = new AnimatedGait(rig.root, [clip]);
        expect(gait.footfallsOf(clip)).toHaveLength(6);
        clip.to = 60;
        expect(gait.footfallsOf(clip)).toHaveLength(2);
    });
});

describe("feet that the user gives", () => {
    test("are used in their order, by name or by node", () => {
        const rig = createRig(stage.scene, { legs: 4 });
        rig.feet[1].name = "mixamorig:Paw";
        const gait = new AnimatedGait(rig.root, rig.groups, ["Paw", rig.feet[0]]);
        expect(names(gait.feet)).toEqual(names([rig.feet[1], rig.feet[0]]));
        expect(gait.footfallsOf(rig.walk)).toHaveLength(2);
    });

    test("must be part of the character", () => {
        const { root, groups } = createRig(stage.scene);
        expect(() => new AnimatedGait(root, groups, ["Hoof"])).toThrow('"Hoof" is not a node or bone under "root"');
        expect(() => new AnimatedGait(root, groups, [new TransformNode("Stray")])).toThrow('"Stray" is not');
        expect(() => new AnimatedGait(root, groups, [root]).feet).toThrow("cannot be a foot");
    });
});

describe("the playground's character", () => {
    test("steps once a foot in its walk and run, and never in its idle or jump", async () => {
        const { root, groups } = await loadModel(stage.scene, "assets/character.glb");
        const gait = new AnimatedGait(root, groups);
        const count = (name) => gait.footfallsOf(groups.find((group) => group.name === name)).length;
        expect(gait.feet.map((foot) => [foot.node.name, foot.isLeft])).toEqual([
            ["LeftFoot", true],
            ["RightFoot", false],
        ]);
        expect(["idle", "walk", "run", "jump"].map(count)).toEqual([0, 2, 2, 0]);
    });

    test("shares its analysis with clones, which step on their own feet at their own size", async () => {
        const { container } = await loadModel(stage.scene, "assets/character.glb");
        const [one, other] = [1, 3].map((scale) => {
            const { rootNodes, animationGroups } = container.instantiateModelsToScene();
            rootNodes[0].scaling.scaleInPlace(scale);
            rootNodes[0].position = new Vector3(scale, 0, 0);
            const walk = animationGroups.find((group) => group.name.endsWith("walk"));
            return { root: rootNodes[0], walk, gait: new AnimatedGait(rootNodes[0], animationGroups) };
        });
        expect(other.gait.footHeightsOf(other.walk)).toBe(one.gait.footHeightsOf(one.walk));
        other.walk.start(true);
        expect(stage.play(one.gait, 1, 15).strikes).toEqual([]);
        const { strikes } = stage.play(other.gait, 2, 15);
        expect(strikes.length).toBeGreaterThan(2);
        expect(strikes.every(({ foot }) => foot.isDescendantOf(other.root))).toBe(true);
        one.walk.start(true);
        stage.play(one.gait, 0.1);
        expect(other.gait.groundSpeed / one.gait.groundSpeed).toBeCloseTo(3);
    });
});
