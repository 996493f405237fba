import { Animation } from "@babylonjs/core/Animations/animation.js";
import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";

import { BONE_MATRIX } from "../../src/babylon/bone-tracks.js";
import { AnimatedGait } from "../../src/features/rigs/animated-gait.js";
import { Job, SharedResults } from "../../src/features/rigs/work.js";
import { createRig, Stage, WALK } from "../support/rigs.js";

let stage;
beforeEach(() => (stage = new Stage()));
afterEach(() => stage.dispose());

test("the search is spread over frames while the character idles, and then ends", () => {
    const rig = createRig(stage.scene, { legs: 8 });
    rig.idle.name = "idle";
    rig.idle.start(true);
    const gait = new AnimatedGait(rig.root, rig.groups);
    stage.play(gait, 2 / 60);
    expect(gait.knownFeet).toHaveLength(0);
    stage.play(gait, 2);
    expect(gait.knownFeet).toHaveLength(8);
});

describe.each([15, 144])("at %i fps, a search loses and doubles no step of", (fps) => {
    const starts = {
        "a clip that starts": (clip) => void clip.start(true),
        "a clip that is about to loop": (clip) => void clip.start(true).goToFrame(57),
        "a clip in reverse": (clip) => void clip.start(true, -1),
        "a marked clip": (clip, gait) => (
            gait.setFootfalls(clip, [{ frame: 2 }, { frame: 32 }]),
            void clip.start(true)
        ),
        "a clip that the game drives": (clip) => (clip.start(true).pause(), (time) => clip.goToFrame((60 * time) % 60)),
    };
    test.each(Object.keys(starts))("%s", async (name) => {
        const strikesOf = async (isPrepared) => {
            const rig = createRig(stage.scene, { legs: 4 });
            const clip = rig.addClip("walk", { ...WALK, phase: 0.03 });
            const gait = new AnimatedGait(rig.root, [clip]);
            const drive = starts[name](clip, gait);
            if (isPrepared) {
                await gait.prepareAsync();
            }
            const { strikes } = stage.play(gait, 1.4, fps, drive);
            return strikes.map(({ time, foot }) => ({ time, foot: rig.feet.indexOf(foot) }));
        };
        const [prepared, sought] = [await strikesOf(true), await strikesOf(false)];
        expect(prepared.length).toBeGreaterThan(2);
        expect(sought.map(({ foot }) => foot)).toEqual(prepared.map(({ foot }) => foot));
        sought.forEach(({ time }, index) => expect(Math.abs(time - prepared[index].time)).toBeLessThanOrEqual(0.15));
    });
});

test("clones share a result, unless its inputs changed while it was worked out", () => {
    const shared = new SharedResults();
    function* count(meshes, meanwhile) {
        yield;
        meanwhile?.();
        return meshes.length;
    }
    const resultOf = (meshes, work) => new Job(shared.of(stage.scene, () => [...meshes], work)).finish();
    const disposed = ["body"];
    expect(
        resultOf(
            disposed,
            count(disposed, () => disposed.pop()),
        ),
    ).toBe(0);
    expect(resultOf(["body"], count(["body"]))).toBe(1);
    expect(resultOf(["body"], count([]))).toBe(1);
});

test("Babylon sets a bone's local matrix from a track of BONE_MATRIX", () => {
    const bone = new Bone("bone", new Skeleton("skeleton", "skeleton", stage.scene));
    const animation = new Animation("track", BONE_MATRIX, 60, Animation.ANIMATIONTYPE_MATRIX);
    animation.setKeys([0, 60].map((frame) => ({ frame, value: Matrix.Translation(1, 2, 3) })));
    stage.scene.beginDirectAnimation(bone, [animation], 0, 60);
    stage.step(1 / 60);
    expect(bone.getLocalMatrix().getTranslation().asArray()).toEqual([1, 2, 3]);
});
