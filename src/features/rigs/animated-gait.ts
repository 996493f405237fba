import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import { analyseClip } from "./analyse-clip.js";
import { BlendFollower, NO_FOOT } from "./blend-follower.js";
import { type Character, type IFoot, readCharacter } from "./character.js";
import { type IClipPlan, planClip } from "./clip-plan.js";
import { checkFootfalls, type IFootfall, readFootfallExtra } from "./footfall-marks.js";
import { GroupPlayhead } from "./group-playhead.js";
import { clipHintOf, likeliestWalksFirst } from "./name-hints.js";
import { RigNodes } from "./rig-nodes.js";
import { Job, type Work } from "./work.js";

/**
 * Seconds by which a step may be late because its clip is still being analysed. The rest of the search is then done in
 * one frame, so more gives smoother frames. It must stay below the time in which a step by hand pairs with this one.
 */
const LATEST_STEP = 0.15;

const NO_FEET =
    "it finds no feet that its animationGroups move. Add it to the model's root or a parent of that, or give it `feet`.";
const NO_FOOTFALLS =
    "none of its animationGroups has a footfall. Give it the clips that walk, or mark them with setFootfalls.";

interface ILeadingClip extends Pick<IClipPlan, "shows"> {
    /** Scene units per second at which its feet cover the ground, at a speed ratio of 1. */
    readonly speed: number;
    readonly speedRatio: number;
}

/** One walker's view of one group. */
class Clip extends GroupPlayhead {
    /** Marks that replace detection. */
    given: readonly IFootfall[] | null = null;
    /** Started when first needed, for the group's range at that time. */
    planning: { readonly from: number; readonly to: number; readonly job: Job<IClipPlan> } | null = null;
    /** How long, and how many of its frames, it has played with no plan. Their footfalls sound when the plan is ready. */
    backlog: { readonly seconds: number; readonly frames: number } | null = null;

    get name(): string {
        return this.group.name;
    }

    /** False for a clip such as an idle, which is not worth a long frame. */
    get isLikelyToStep(): boolean {
        return this.given ? this.given.length > 0 : clipHintOf(this.name) !== "other";
    }
}

/**
 * Finds a character's feet and each clip's footfalls, and tells of them as the clips play. `advance` spreads the
 * search over frames, for as long as no step is lost by that; the members that must answer at once finish it.
 */
export class AnimatedGait {
    /** Why its clips cannot time the steps, with the fix; null if they can, or while that is not known. */
    fault: string | null = null;
    private readonly character: Job<Character>;
    /** Finds the feet, then plans the clips that are likely to be wanted. */
    private preparation: Job<void>;
    private rigNodes?: RigNodes;
    /** No target is known to be in a leg until the feet are found. */
    private depthInLeg: (target: Node) => number = () => -1;
    private readonly clips: Clip[] = [];
    private readonly follower = new BlendFollower<Clip>();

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

    /** The point of the world, under the rig's origin, at which its feet come down; null until it is known. */
    get floor(): Vector3 | null {
        const character = this.character.result;
        if (!character?.feet.length) {
            return null;
        }
        const floor = new Vector3(0, Math.max(...character.legs.floors), 0);
        return Vector3.TransformCoordinates(floor, currentWorldMatrix(character.rig.space));
    }

    /** The clip that times the steps; null while none with footfalls plays. */
    get leader(): ILeadingClip | null {
        const { leader } = this.follower;
        const plan = leader?.planning?.job.result;
        if (!leader || !plan) {
            return null;
        }
        const { x, z } = plan.detected.groundVelocity;
        const { m } = this.character.result!.rig.space.getWorldMatrix();
        const squared = (x * m[0] + z * m[8]) ** 2 + (x * m[1] + z * m[9]) ** 2 + (x * m[2] + z * m[10]) ** 2;
        return { shows: plan.shows, speed: Math.sqrt(squared), speedRatio: leader.speedRatio };
    }

    /** Scene units per second at which the leading clip's feet cover the ground; 0 if none leads. */
    get groundSpeed(): number {
        const { leader } = this;
        return leader ? leader.speed * leader.speedRatio : 0;
    }

    /** Whether a clip with footfalls is playing. */
    get isStepping(): boolean {
        return this.follower.leader !== null;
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

    /** In place of `advance`, for a walker that needs its feet but not its footfalls. */
    seekFeet(): void {
        if (this.character.isRunning) {
            this.preparation.advanceIn(this.root.getScene());
        }
    }

    /** Call once a frame, after animations. `onStrike` gets null for a mark that names no foot. */
    advance(seconds: number, onStrike: (foot: IFoot | null) => void, onLift: (foot: IFoot) => void): void {
        const scene = this.root.getScene();
        // Animations keep their own clock, which a long frame does not clamp. In lockstep it tells of one step only.
        const played = Math.max((scene.deltaTime || 0) / 1000, seconds * scene.animationTimeScale);
        for (const clip of this.clips) {
            clip.poll(played);
            clip.backlog = clip.weight > 0 && !clip.hasJumped ? clip.backlog : null;
        }
        const playing = this.clips.filter(({ weight }) => weight > 0);
        playing.forEach((clip) => this.giveMarks(clip, seconds));
        this.preparation.advanceIn(scene);
        const character = this.character.result;
        if (character) {
            for (const clip of playing) {
                clip.weight = playing.some((other) => clip.isHiddenBy(other)) ? 0 : clip.weight;
            }
            this.follower.advance(played, playing, {
                strike: (foot) => onStrike(foot === NO_FOOT ? null : character.markedFeet[foot]),
                lift: (foot) => onLift(character.markedFeet[foot]),
            });
        }
    }

    private giveMarks(clip: Clip, seconds: number): void {
        const { backlog } = clip;
        const waited = (backlog?.seconds ?? 0) + seconds;
        const planning = this.planningOf(clip);
        planning.advanceIn(this.root.getScene());
        if (planning.isRunning && waited + seconds > LATEST_STEP && clip.isLikelyToStep) {
            planning.finish();
        }
        const plan = planning.result;
        clip.marks = (clip.direction > 0 ? plan?.forwards : plan?.backwards) ?? [];
        if (backlog) {
            clip.travel += Math.min(backlog.frames, LATEST_STEP * clip.rate);
            clip.hasJumped = true;
        }
        clip.backlog = plan ? null : { seconds: waited, frames: clip.travel };
    }

    private *read(groups: readonly AnimationGroup[], feet: readonly Node[]): Work<Character> {
        const character = yield* readCharacter(this.nodes, groups, feet);
        this.depthInLeg = (target): number => character.depthInLeg(target);
        this.clips.forEach((clip) => clip.rewatch());
        return character;
    }

    /** Plans every clip that is called a gait, and others until one of them steps. */
    private *prepare(): Work<void> {
        const { feet } = yield* this.character.wait();
        let steps = this.clips.some(({ given }) => given);
        for (const clip of feet.length > 0 ? likeliestWalksFirst(this.clips) : []) {
            if (steps && clipHintOf(clip.name) !== "gait") {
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
            clip = new Clip(group, (target) => this.depthInLeg(target));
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
