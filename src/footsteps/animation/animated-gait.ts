import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";

import { clamp } from "../../core/range.js";
import { analyseClip } from "./analyse-clip.js";
import { BlendFollower, type IMark, type IStepListener, NO_FOOT } from "./blend-follower.js";
import { wordsOf } from "./body.js";
import { findLegs } from "./dragged-parts.js";
import type { IFootfalls } from "./find-footfalls.js";
import { checkFootfalls, type IFootfall, readFootfallExtra } from "./footfall-marks.js";
import { GroupPlayhead, snapFrame } from "./group-playhead.js";
import { type ILegs, legsOf } from "./legs.js";
import { Rig } from "./rig.js";

export interface IFoot {
    readonly node: Node;
    readonly isLeft: boolean;
}

/** One walker's view of one group. */
class Clip extends GroupPlayhead {
    /** Marks that replace detection. */
    given: readonly IFootfall[] | null = null;
    /** Worked out when first needed, for the group's range at that time. */
    plan: IPlan | null = null;
}

interface IPlan {
    readonly from: number;
    readonly to: number;
    readonly detected: IFootfalls;
    readonly footfalls: readonly IFootfall[];
    readonly forwards: readonly IMark[];
    readonly backwards: readonly IMark[];
}

/** Finds a character's feet and each clip's footfalls, and tells of them as the clips play. */
export class AnimatedGait {
    readonly feet: readonly IFoot[];
    private readonly rig: Rig;
    private readonly legs: ILegs;
    /** `feet`, then any other node that a mark names. */
    private readonly markedFeet: IFoot[];
    private readonly clips: Clip[] = [];
    private readonly playing: Clip[] = [];
    private readonly follower = new BlendFollower<Clip>();
    private onStrike?: (foot: IFoot | null) => void;
    private onLift?: (foot: IFoot) => void;
    private readonly listener: IStepListener = {
        strike: (foot) => this.onStrike?.(foot === NO_FOOT ? null : this.markedFeet[foot]),
        lift: (foot) => this.onLift?.(this.markedFeet[foot]),
    };

    /** `root` is the model's root or a parent of it. Throws at a foot that is not there, or a malformed extra. */
    constructor(root: Node, groups: readonly AnimationGroup[], feet?: readonly (Node | string)[]) {
        const rig = (this.rig = new Rig(root, groups));
        const given = feet?.length ? feet.map((foot) => this.jointOfFoot(foot)) : undefined;
        this.legs = given ? legsOf(rig, given) : findLegs(rig, groups);
        this.feet = this.legs.legs.map(({ joint, side }) =>
            createFoot(rig.joints[joint].node, side > 0 === rig.isRightHanded),
        );
        this.markedFeet = [...this.feet];
        groups.forEach((group) => this.follow(group));
    }

    /** False when it has neither feet nor marks. */
    get canStep(): boolean {
        return this.feet.length > 0 || this.clips.some(({ given }) => given);
    }

    /** The feet found so far. */
    get knownFeet(): readonly IFoot[] {
        return this.feet;
    }

    /** The rig's standing height in scene units; 0 until it is known. */
    get height(): number {
        const { m } = this.rig.space.getWorldMatrix();
        return this.feet.length > 0 ? this.legs.height * Math.hypot(m[4], m[5], m[6]) : 0;
    }

    /** Why its clips cannot time the steps, with the fix; null if they can. */
    get fault(): string | null {
        return this.canStep
            ? null
            : "it finds no feet that its animationGroups move. Add it to the model's root or a parent of that, or give it `feet`.";
    }

    /** The leading clip's own speed over the ground at its speed ratio, in world units a second; 0 if none leads. */
    get groundSpeed(): number {
        const { leader } = this.follower;
        if (!leader) {
            return 0;
        }
        const { x, z } = this.planOf(leader).detected.groundVelocity;
        const { m } = this.rig.space.getWorldMatrix();
        const squared = (x * m[0] + z * m[8]) ** 2 + (x * m[1] + z * m[9]) ** 2 + (x * m[2] + z * m[10]) ** 2;
        return Math.sqrt(squared) * leader.speedRatio;
    }

    /** Replaces detection, and the group's glTF extra, for this walker. Null goes back to those. */
    setFootfalls(group: AnimationGroup, marks: readonly IFootfall[] | null): void {
        const given = marks ? checkFootfalls(group, marks, this.rig) : readFootfallExtra(group, this.rig);
        Object.assign(this.follow(group), { given, plan: null });
    }

    /** In order of frame. */
    footfallsOf(group: AnimationGroup): readonly IFootfall[] {
        return this.planOf(this.clipOf(group)).footfalls;
    }

    /** For each foot, its sole's height in the model's units, evenly from the clip's first frame to its last. */
    footHeightsOf(group: AnimationGroup): readonly Float32Array[] {
        return this.planOf(this.clipOf(group)).detected.heights;
    }

    /** Call once a frame, after animations. `onStrike` gets null for a mark that names no foot. */
    advance(seconds: number, onStrike: (foot: IFoot | null) => void, onLift: (foot: IFoot) => void): void {
        const scene = this.rig.space.getScene();
        // Animations keep their own clock, which a long frame does not clamp. In lockstep it tells of one step only.
        const played = Math.max((scene.deltaTime || 0) / 1000, seconds * scene.animationTimeScale);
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
                const plan = this.planOf(clip);
                clip.marks = clip.direction > 0 ? plan.forwards : plan.backwards;
            }
        }
        this.onStrike = onStrike;
        this.onLift = onLift;
        this.follower.advance(played, playing, this.listener);
    }

    private jointOfFoot(foot: Node | string): number {
        const node = this.rig.resolve(foot);
        if (node === this.rig.space || this.rig.space.isDescendantOf(node)) {
            throw new Error(`"${node.name}" holds the whole character, so it cannot be a foot.`);
        }
        return this.rig.addJoint(node);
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
            clip = new Clip(group, (target) => this.legs.chain.indexOf(this.rig.indexOf(target)));
            clip.given = readFootfallExtra(group, this.rig);
        }
        return clip;
    }

    private planOf(clip: Clip): IPlan {
        if (clip.plan?.from !== clip.group.from || clip.plan.to !== clip.group.to) {
            clip.plan = this.makePlan(clip);
        }
        return clip.plan;
    }

    private makePlan({ group, given }: Clip): IPlan {
        const { from, to } = group;
        const detected = analyseClip(this.rig, this.legs, group);
        const frameAt = (share: number): number => from + share * (to - from);
        const mark = (frame: number, foot: number, isStrike: boolean): IMark => ({
            frame: snapFrame(clamp(frame, from, to)),
            foot,
            isStrike,
        });
        const footfalls =
            given ??
            detected.contacts.map(({ strike, foot }) => ({ frame: frameAt(strike), foot: this.feet[foot].node }));
        const strikes = footfalls.map(({ frame, foot }) => mark(frame, foot ? this.indexOfFoot(foot) : NO_FOOT, true));
        const lifts =
            strikes.length > 0 ? detected.contacts.map(({ lift, foot }) => mark(frameAt(lift), foot, false)) : [];
        const forwards = [...strikes, ...lifts].sort((one, other) => one.frame - other.frame);
        // Played backwards, a foot comes down where it used to leave the ground. Given marks stay where they were put.
        const backwards = given ? strikes : forwards.map((one) => ({ ...one, isStrike: !one.isStrike }));
        return { from, to, detected, footfalls, forwards, backwards: backwards.reverse() };
    }

    /** A mark may name any joint of a leg, such as its toe. */
    private indexOfFoot(node: Node): number {
        const related = this.feet.filter((foot) => foot.node.isDescendantOf(node) || node.isDescendantOf(foot.node));
        const known = this.markedFeet.findIndex((foot) => foot.node === node);
        if (known < 0 && related.length === 1) {
            return this.feet.indexOf(related[0]);
        }
        return known >= 0 ? known : this.markedFeet.push(createFoot(node, false)) - 1;
    }
}

/** A name that tells the side is surer than the shape, which may not show which way the model faces. */
function createFoot(node: Node, seemsLeft: boolean): IFoot {
    const side = wordsOf(node.name)
        .match(/\b(l|r|left|right)\b/g)
        ?.at(-1);
    return { node, isLeft: side ? side[0] === "l" : seemsLeft };
}
