import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import { forEachIsolated } from "../../core/isolate.js";
import { isGone } from "../../scene/bodies/body.js";
import type { ConstraintList } from "../../scene/bodies/constraint-list.js";
import type { IConstraint } from "../../scene/bodies/constraint.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { JointImpulses } from "./joint-impulses.js";
import { Joint } from "./joint.js";
import { type ILink, isLighter, linkOf } from "./link.js";
import type { Prop } from "../props/prop.js";
import type { IPropsDetector, Props } from "../props/props.js";
import { findRunningGear, looksLikeWheel } from "./running-gear.js";
import { TouchLoop } from "../props/touch-loop.js";
import { createTouch, type IMeeting } from "../props/touches.js";
import { weigh } from "../props/weigh.js";

/** A joint holds a body up if it bears over this share of its weight. A falling ragdoll's joints bear none. */
const BEARS = 0.3;

const impulses = /* @__PURE__ */ new JointImpulses();

interface IHeardJoint {
    readonly joint: Joint;
    readonly loop: TouchLoop;
    /** The part's centre when the joint was last judged. */
    readonly position: Vector3;
    isRunningGear: boolean;
}

/** Keeps a joint for each pair of constrained props, and sends their slides and hits to the sink. */
export class Joints implements IPropsDetector {
    private joints: readonly IHeardJoint[] = [];
    /** What `joints` was built from; null if it must be built again. */
    private builtFrom: readonly IConstraint[] | null = null;
    /** What has rolled on an axle, whatever its shape. */
    private readonly rollers = new WeakSet<Prop>();
    private readonly wheels = new Set<Prop>();
    /** Those that may sound in this step, and the metres per second at which each met a limit, or 0. */
    private readonly judged: { heard: IHeardJoint; stopSpeed: number }[] = [];
    private isDisposed = false;
    private readonly constraints: ConstraintList;

    constructor(
        private readonly props: Props,
        private readonly context: IDetectorContext,
    ) {
        this.constraints = props.simulation.constraints;
    }

    beforeStep(): void {
        if (this.builtFrom !== this.constraints.all) {
            this.build(this.constraints.all);
        }
    }

    judge(): void {
        this.judged.length = 0;
        this.letGo();
        forEachIsolated(this.joints, this.context.reportError, (heard) => {
            const { link, swing } = heard.joint;
            if (this.isDisposed || isGone(link.part.body) || isGone(link.carrier.body)) {
                stop(heard);
            } else if (link.part.isActive || link.carrier.isActive || !swing.isIdle) {
                this.step(heard);
            }
        });
    }

    play(): void {
        const { props, context } = this;
        forEachIsolated(this.judged, context.reportError, ({ heard, stopSpeed }) => {
            const { link, swing } = heard.joint;
            if (!this.isDisposed && stopSpeed > (link.part.tuning?.minHitSpeed ?? props.minHitSpeed)) {
                const touch = createTouch(context, meet(heard, "hit", props.step.toLifeSpeed(stopSpeed)));
                props.echoes.play(touch, link.part);
            }
            if (!this.isDisposed && swing.kind) {
                heard.loop.play("slide", props.step.newSeconds);
            } else {
                heard.loop.stop();
            }
        });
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
        this.hold(link.part, 1);
        this.hold(link.carrier, -1);
        this.review(heard);
        if (heard.isRunningGear || !isAudible(link)) {
            stop(heard);
            return;
        }
        const stopSpeed = joint.step(props.step, impulses);
        if (!isInForce) {
            // Its motion is followed all the same: a portcullis applies no impulse until it meets its limit.
            loop.stop();
            return;
        }
        heard.position.copyFrom(link.part.body.motion.center);
        weigh(link.part, props.step);
        this.judged.push({ heard, stopSpeed });
    }

    /** Sums those on the part into `impulses`, and returns whether any of the constraints is in force. */
    private readImpulses({ part, constraints }: ILink): boolean {
        const { linear, angular } = impulses;
        let isInForce = false;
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
        const { step } = this.props;
        const lift = sign * step.up.dot(impulses.linear) * prop.body.inverseMass;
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
        if (isLighter(carrier, part)) {
            this.builtFrom = null;
        }
        if (isAxle && !isRunningGear) {
            for (const prop of [part, carrier]) {
                if (prop.rub.sustain.kind === "roll" && !this.rollers.has(prop)) {
                    this.rollers.add(prop);
                    this.builtFrom = null;
                }
            }
        }
    }

    /** A joint whose two props are as they were keeps its state and its loop. */
    private build(constraints: readonly IConstraint[]): void {
        const links = this.link(constraints);
        const { wheels } = this;
        wheels.forEach((wheel) => (wheel.isWheel = false));
        wheels.clear();
        for (const { part, carrier } of links.filter(({ isAxle }) => isAxle)) {
            for (const [prop, holder] of [
                [part, carrier],
                [carrier, part],
            ]) {
                if (this.rollers.has(prop) || looksLikeWheel(prop, holder)) {
                    wheels.add(prop);
                    prop.isWheel = true;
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
        const { props } = this;
        const byPair = new Map<string, IConstraint[]>();
        for (const constraint of constraints) {
            const slots = [constraint.parent.slot, constraint.child.slot];
            entryOf(byPair, slots.sort().join(), () => []).push(constraint);
        }
        return [...byPair.values()].map((ofPair) =>
            linkOf(props.propOf(ofPair[0].parent), props.propOf(ofPair[0].child), ofPair),
        );
    }

    private create(link: ILink): IHeardJoint {
        const heard: IHeardJoint = {
            joint: new Joint(link),
            loop: new TouchLoop(this.context, (kind) =>
                meet(heard, kind, this.props.step.toLifeSpeed(heard.joint.swing.speed)),
            ),
            position: new Vector3(),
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
