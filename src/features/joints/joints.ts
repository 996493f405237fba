import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import { isGone, Row } from "../../babylon/havok/body.js";
import type { ConstraintList } from "../../babylon/havok/constraint-list.js";
import type { IConstraint } from "../../babylon/havok/constraint.js";
import { readVelocity } from "../../babylon/havok/follow.js";
import { Motion, Twist } from "../../babylon/havok/motion.js";
import { readVector } from "../../babylon/havok/numbers.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { estimateImpulses, JointImpulses } from "./joint-impulses.js";
import { Joint } from "./joint.js";
import { type ILink, isLighter, linkOf } from "./link.js";
import type { IPropsStep, Prop } from "../props/prop.js";
import { findRunningGear, looksLikeWheel } from "./running-gear.js";
import { rubOf } from "../props/rubs.js";
import { TouchLoop } from "../props/touch-loop.js";
import { createTouch, type IMeeting } from "../props/touches.js";
import { weigh } from "../props/weigh.js";

/** The share of a body's weight over which a joint keeps it from falling. A ragdoll's bear none of it as it drops. */
const BEARS = 0.3;

const impulses = /* @__PURE__ */ new JointImpulses();

interface IHeardJoint {
    readonly joint: Joint;
    readonly loop: TouchLoop;
    /** The part's centre when it last moved: its row may be another body's when the loop stops. */
    readonly position: Vector3;
    /** The part's velocity at the start of the step. It is read only where Havok tells no impulses. */
    readonly start: Twist;
    isRunningGear: boolean;
}

/** Keeps a joint for each pair of constrained props, and sends their slides and hits to the sink. */
export class Joints {
    private joints: readonly IHeardJoint[] = [];
    /** What `joints` was built from; null if it must be built again. */
    private builtFrom: readonly IConstraint[] | null = null;
    /** What has rolled on an axle, whatever its shape. */
    private readonly rollers = new WeakSet<Prop>();
    /** Those that may sound in this step, and the metres per second at which each met a limit, or 0. */
    private readonly judged: { heard: IHeardJoint; stopSpeed: number }[] = [];
    private isDisposed = false;

    /** `weigh` brings a prop's mass and size up to date. */
    constructor(
        private readonly props: IPropsStep,
        private readonly constraints: ConstraintList,
        private readonly byRow: readonly (Prop | undefined)[],
        private readonly context: IDetectorContext,
    ) {}

    beforeStep(): void {
        if (this.builtFrom !== this.constraints.all) {
            this.build(this.constraints.all);
        }
        if (!this.constraints.tellsImpulses) {
            this.joints.forEach(({ joint, start }) => readVelocity(joint.link.part.body, start));
        }
    }

    /** Call once every body has the pose of this step, and before the props end it. */
    judge(): void {
        this.judged.length = 0;
        this.letGo();
        for (const heard of this.joints) {
            const { link, swing } = heard.joint;
            if (this.isDisposed || isGone(link.part.body) || isGone(link.carrier.body)) {
                stop(heard);
            } else if (link.part.isActive || link.carrier.isActive || !swing.isIdle) {
                this.step(heard);
            }
        }
    }

    /** Sends what `judge` found to the sink. */
    play(): void {
        const { props, context } = this;
        for (const { heard, stopSpeed } of this.judged) {
            const { link, swing } = heard.joint;
            if (!this.isDisposed && stopSpeed > (link.part.tuning?.minHitSpeed ?? props.minHitSpeed)) {
                context.sink.once(createTouch(context, meet(heard, "hit", stopSpeed)));
            }
            if (!this.isDisposed && swing.kind) {
                heard.loop.play("slide", props.step.seconds);
            } else {
                heard.loop.stop();
            }
        }
    }

    silence(): void {
        this.joints.forEach(stop);
    }

    dispose(): void {
        this.isDisposed = true;
        this.silence();
    }

    private step(heard: IHeardJoint): void {
        const { props } = this;
        const { joint, loop } = heard;
        const { link } = joint;
        const isInForce = this.readImpulses(link);
        if (!this.constraints.tellsImpulses) {
            estimateImpulses(props, link.part, heard.start, impulses);
        }
        this.hold(link.part, 1);
        this.hold(link.carrier, -1);
        this.review(heard);
        if (heard.isRunningGear || !isAudible(link)) {
            stop(heard);
            return;
        }
        const stopSpeed = joint.step(props, impulses);
        if (!isInForce) {
            // Its motion is followed all the same: a portcullis applies no impulse until it meets its limit.
            loop.stop();
            return;
        }
        readVector(props.motions, link.part.at + Motion.CENTER, heard.position);
        weigh(props, link.part);
        this.judged.push({ heard, stopSpeed });
    }

    /** Sums those on the part into `impulses`, and returns whether any of the constraints is in force. */
    private readImpulses({ part, constraints }: ILink): boolean {
        const { linear, angular } = impulses;
        let isInForce = false;
        impulses.isAboutCentre = false;
        linear.setAll(0);
        angular.setAll(0);
        for (const constraint of constraints) {
            const sign = constraint.child === part.body ? 1 : -1;
            const acts = this.constraints.addImpulses(constraint, sign, linear, angular);
            isInForce ||= acts;
        }
        return isInForce;
    }

    private hold(prop: Prop, sign: number): void {
        const { step, motions } = this.props;
        const { x, y, z } = impulses.linear;
        const lift = sign * (step.up.x * x + step.up.y * y + step.up.z * z) * motions[prop.at + Row.INVERSE_MASS];
        prop.isHeld ||= lift > BEARS * step.gravity * step.seconds;
    }

    private letGo(): void {
        for (const { joint } of this.joints) {
            joint.link.part.isHeld = joint.link.carrier.isHeld = false;
        }
    }

    /** Has the joints built again if the game has changed a mass or a motion type, or an axle proves to be a wheel's. */
    private review({ joint, isRunningGear }: IHeardJoint): void {
        const { part, carrier, isAxle } = joint.link;
        if (isLighter(this.props.motions, carrier, part)) {
            this.builtFrom = null;
        }
        if (isAxle && !isRunningGear) {
            for (const prop of [part, carrier]) {
                if (rubOf(this.props, prop) === "roll" && !this.rollers.has(prop)) {
                    this.rollers.add(prop);
                    this.builtFrom = null;
                }
            }
        }
    }

    /** A joint whose two props are as they were keeps its state and its loop. */
    private build(constraints: readonly IConstraint[]): void {
        const { motions } = this.props;
        const links = this.link(constraints);
        const wheels = new Set<Prop>();
        for (const { part, carrier } of links.filter(({ isAxle }) => isAxle)) {
            for (const [prop, holder] of [
                [part, carrier],
                [carrier, part],
            ]) {
                if (this.rollers.has(prop) || looksLikeWheel(motions, prop, holder)) {
                    wheels.add(prop);
                }
            }
        }
        const gear = findRunningGear(links, (prop) => wheels.has(prop));
        const old = new Map<Prop, Map<Prop, IHeardJoint>>();
        for (const heard of this.joints) {
            entryOf(old, heard.joint.link.part, () => new Map()).set(heard.joint.link.carrier, heard);
        }
        this.letGo();
        this.builtFrom = constraints;
        this.joints = links.map((link) => {
            const heard = old.get(link.part)?.get(link.carrier) ?? this.create(link);
            old.get(link.part)?.delete(link.carrier);
            heard.joint.link = link;
            heard.isRunningGear = gear.has(link);
            return heard;
        });
        old.forEach((ofPart) => ofPart.forEach(stop));
    }

    private link(constraints: readonly IConstraint[]): ILink[] {
        const { byRow, props } = this;
        const byPair = new Map<string, IConstraint[]>();
        for (const constraint of constraints) {
            const rows = [constraint.parent.row, constraint.child.row];
            entryOf(byPair, rows.sort().join(), () => []).push(constraint);
        }
        return [...byPair.values()].map((ofPair) =>
            linkOf(props.motions, byRow[ofPair[0].parent.row]!, byRow[ofPair[0].child.row]!, ofPair),
        );
    }

    private create(link: ILink): IHeardJoint {
        const heard: IHeardJoint = {
            joint: new Joint(link),
            loop: new TouchLoop(this.context, (kind) => meet(heard, kind, heard.joint.swing.speed)),
            position: new Vector3(),
            start: new Twist(),
            isRunningGear: false,
        };
        return heard;
    }
}

function isAudible({ part, carrier, slides, turns }: ILink): boolean {
    const hasGroup = (part.tuning?.group ?? null) !== null || !!part.cluster;
    return (slides || turns) && part.isAudible && !hasGroup && !part.isWalker && !carrier.isWalker;
}

function stop({ joint, loop }: IHeardJoint): void {
    loop.stop();
    joint.reset();
}

function meet({ joint, position }: IHeardJoint, kind: IMeeting["kind"], speed: number): IMeeting {
    const { swing, link, normal } = joint;
    return {
        kind,
        mover: link.part,
        other: null,
        joint: kind === "hit" ? swing.joint : (swing.kind ?? swing.joint),
        position: position.clone(),
        normal: kind === "hit" ? normal.clone() : Vector3.Up(),
        speed,
        load: 1,
    };
}
