import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";

import { analyseClip } from "./analyse-clip.js";
import { BlendFollower, type IStepListener, NO_FOOT } from "./blend-follower.js";
import { type Character, type IFoot, readCharacter } from "./character.js";
import { type IClipPlan, planClip } from "./clip-plan.js";
import { checkFootfalls, type IFootfall, readFootfallExtra } from "./footfall-marks.js";
import { GroupPlayhead } from "./group-playhead.js";
import { clipHintOf, walkRankOf } from "./name-hints.js";
import { RigNodes } from "./rig-nodes.js";
import { Job, type Work } from "./work.js";

/** Seconds by which a step may be late because its clip was still being analysed. */
const LATEST_STEP = 0.15;

const NO_FEET =
    "it finds no feet that its animationGroups move. Add it to the model's root or a parent of that, or give it `feet`.";
const NO_FOOTFALLS =
    "none of its animationGroups has a footfall. Give it the clips that walk, or mark them with setFootfalls.";

/** One walker's view of one group. */
class Clip extends GroupPlayhead {
    /** Marks that replace detection. */
    given: readonly IFootfall[] | null = null;
    /** Started when first needed, for the group's range at that time. */
    planning: { readonly from: number; readonly to: number; readonly job: Job<IClipPlan> } | null = null;
    /** Seconds for which it has played with no plan. */
    waited = 0;
}

/**
 * Finds a character's feet and each clip's footfalls, and tells of them as the clips play. `advance` spreads the
 * search over frames; the members that must answer at once finish it.
 */
export class AnimatedGait {
    /** Why its clips cannot time the steps, with the fix; null if they can, or while that is not known. */
    fault: string | null = null;
    private readonly character: Job<Character>;
    /** Finds the feet, then plans the clips that are likely to be wanted. */
    private preparation: Job<void>;
    private rigNodes?: RigNodes;
    private readonly clips: Clip[] = [];
    private readonly playing: Clip[] = [];
    private readonly follower = new BlendFollower<Clip>();
    private onStrike?: (foot: IFoot | null) => void;
    private onLift?: (foot: IFoot) => void;
    private readonly listener: IStepListener = {
        strike: (foot) => this.onStrike?.(foot === NO_FOOT ? null : this.character.result!.markedFeet[foot]),
        lift: (foot) => this.onLift?.(this.character.result!.markedFeet[foot]),
    };

    /** `root` is the model's root or a parent of it. Throws at a foot that is not there, or a malformed extra. */
    constructor(
        private readonly root: Node,
        groups: readonly AnimationGroup[],
        feet: readonly (Node | string)[] = [],
    ) {
        const given = feet.map((foot) => this.nodes.resolve(foot));
        this.character = new Job(this.read(groups, given));
        groups.forEach((group) => this.follow(group));
        this.preparation = new Job(this.prepare());
    }

    get feet(): readonly IFoot[] {
        return this.character.finish().feet;
    }

    /** Empty until the feet are found. */
    get knownFeet(): readonly IFoot[] {
        return this.character.result?.feet ?? [];
    }

    /** The rig's standing height in scene units; 0 until it is known. */
    get height(): number {
        const character = this.character.result;
        if (!character?.feet.length) {
            return 0;
        }
        const { m } = character.rig.space.getWorldMatrix();
        return character.legs.height * Math.sqrt(m[4] * m[4] + m[5] * m[5] + m[6] * m[6]);
    }

    /** Whether a clip with footfalls is playing. */
    get isStepping(): boolean {
        return this.follower.leader !== null;
    }

    /** The leading clip's own speed over the ground at its speed ratio, in world units a second; 0 if none leads. */
    get groundSpeed(): number {
        const { leader } = this.follower;
        const plan = leader?.planning?.job.result;
        if (!leader || !plan) {
            return 0;
        }
        const { x, z } = plan.detected.groundVelocity;
        const { m } = this.character.result!.rig.space.getWorldMatrix();
        const squared = (x * m[0] + z * m[8]) ** 2 + (x * m[1] + z * m[9]) ** 2 + (x * m[2] + z * m[10]) ** 2;
        return Math.sqrt(squared) * leader.speedRatio;
    }

    private get nodes(): RigNodes {
        return (this.rigNodes ??= new RigNodes(this.root));
    }

    /** Replaces detection, and the group's glTF extra, for this walker. Null goes back to those. */
    setFootfalls(group: AnimationGroup, marks: readonly IFootfall[] | null): void {
        const given = marks ? checkFootfalls(group, marks, this.nodes) : readFootfallExtra(group, () => this.nodes);
        Object.assign(this.follow(group), { given, planning: null });
        this.fault = null;
        this.preparation = new Job(this.prepare());
    }

    /** In order of frame. */
    footfallsOf(group: AnimationGroup): readonly IFootfall[] {
        return this.planningOf(this.clipOf(group)).finish().footfalls;
    }

    /** For each foot, its sole's height in the model's units, evenly from the clip's first frame to its last. */
    footHeightsOf(group: AnimationGroup): readonly Float32Array[] {
        return this.planningOf(this.clipOf(group)).finish().detected.heights;
    }

    /** Does the work that the first steps would wait for, a frame's share at a time. */
    prepareAsync(): Promise<void> {
        return this.preparation.finishAsync();
    }

    /** Call once a frame, after animations. `onStrike` gets null for a mark that names no foot. */
    advance(seconds: number, onStrike: (foot: IFoot | null) => void, onLift: (foot: IFoot) => void): void {
        const scene = this.root.getScene();
        // Animations keep their own clock, which a long frame does not clamp. In lockstep it tells of one step only.
        const played = Math.max((scene.deltaTime || 0) / 1000, seconds * scene.animationTimeScale);
        this.character.advanceIn(scene);
        if (!this.character.result) {
            this.clips.forEach((clip) => (clip.waited = clip.group.isPlaying ? clip.waited + played : 0));
            return;
        }
        const { clips, playing } = this;
        let count = 0;
        for (let index = 0; index < clips.length; index++) {
            clips[index].poll(played);
            if (clips[index].weight > 0) {
                playing[count++] = clips[index];
            }
        }
        playing.length = count;
        for (let index = 0; index < count; index++) {
            const clip = playing[index];
            if (count > 1 && playing.some((other) => clip.isHiddenBy(other))) {
                clip.weight = 0;
            } else {
                this.giveMarks(clip, played);
            }
        }
        this.preparation.advanceIn(scene);
        this.onStrike = onStrike;
        this.onLift = onLift;
        this.follower.advance(played, playing, this.listener);
    }

    private giveMarks(clip: Clip, seconds: number): void {
        const planning = this.planningOf(clip);
        planning.advanceIn(this.root.getScene());
        const plan = planning.result;
        clip.marks = (clip.direction > 0 ? plan?.forwards : plan?.backwards) ?? [];
        if (plan && clip.waited > 0) {
            const sinceStart = clip.direction > 0 ? clip.frame - clip.from : clip.to - clip.frame;
            clip.travel = Math.min(clip.travel + Math.min(clip.waited, LATEST_STEP) * clip.rate, sinceStart);
            clip.hasJumped = true;
        }
        clip.waited = plan ? 0 : clip.waited + seconds;
    }

    private *read(groups: readonly AnimationGroup[], feet: readonly Node[]): Work<Character> {
        yield 2 * this.nodes.all.length;
        return yield* readCharacter(this.nodes, groups, feet);
    }

    /** Plans every clip that is called a gait, and others until one of them steps. */
    private *prepare(): Work<void> {
        const { feet } = yield* this.character.wait();
        const ranked: { clip: Clip; rank: number }[] = [];
        for (const clip of this.clips) {
            ranked.push({ clip, rank: walkRankOf(clip.group.name) });
            yield 10;
        }
        let steps = this.clips.some(({ given }) => given);
        for (const { clip } of feet.length > 0 ? ranked.sort((one, other) => one.rank - other.rank) : []) {
            if (steps && clipHintOf(clip.group.name) !== "gait") {
                break;
            }
            const { footfalls } = yield* this.planningOf(clip).wait();
            steps ||= footfalls.length > 0;
        }
        this.fault = steps ? null : feet.length > 0 ? NO_FOOTFALLS : NO_FEET;
    }

    private follow(group: AnimationGroup): Clip {
        const clip = this.clipOf(group);
        if (!this.clips.includes(clip)) {
            this.clips.push(clip);
        }
        return clip;
    }

    private clipOf(group: AnimationGroup): Clip {
        let clip = this.clips.find((known) => known.group === group);
        if (!clip) {
            clip = new Clip(group, (target) => this.character.result!.depthInLeg(target));
            clip.given = readFootfallExtra(group, () => this.nodes);
        }
        return clip;
    }

    private planningOf(clip: Clip): Job<IClipPlan> {
        const { from, to } = clip.group;
        if (clip.planning?.from !== from || clip.planning.to !== to) {
            clip.planning = { from, to, job: new Job(this.plan(clip)) };
        }
        return clip.planning.job;
    }

    private *plan({ group, given }: Clip): Work<IClipPlan> {
        const character = yield* this.character.wait();
        return planClip(group, yield* analyseClip(character.rig, character.legs, group), given, character);
    }
}
