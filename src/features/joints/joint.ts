import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { type IPlacement, Motion, Twist } from "../../scene/bodies/motion.js";
import { type JointImpulses, shareTaken } from "./joint-impulses.js";
import type { ILink } from "./link.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import { edgeSpeed, edgeSpeedAlong, isTurn, Swing } from "./swing.js";

/** Seconds. Havok's limits are springy: a drawer that is dragged into one is thrown back, and returns within these. */
const REBOUND_SECONDS = 0.3;

type JointState =
    /** Where the part is against its carrier is not known: it is new, was teleported, or was not listened to. */
    | { readonly name: "unplaced" }
    /** One pose is known, and no velocity. */
    | { readonly name: "placed" }
    | { readonly name: "free" }
    /** It has met a limit while going `way`, in the carrier's frame. Until `until`, that limit is silent. */
    | { readonly name: "rebounding"; readonly way: Twist; readonly until: number };

const UNPLACED: JointState = { name: "unplaced" };
const PLACED: JointState = { name: "placed" };
const FREE: JointState = { name: "free" };

const now = /* @__PURE__ */ new Twist();
const before = /* @__PURE__ */ new Twist();
const inWorld = /* @__PURE__ */ new Twist();
const turn = /* @__PURE__ */ new Quaternion();
const pose = { origin: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };

/** Tells from a part's motion against its carrier which loop their joint makes, and when it meets a limit. */
export class Joint {
    swing = new Swing();
    /** Out of the limit that was last met, in world space. */
    readonly normal = Vector3.Up();
    private state = UNPLACED;
    /** The part's, in the carrier's frame. */
    private readonly motion = new Motion();

    constructor(public link: ILink) {}

    reset(): void {
        if (this.state !== UNPLACED) {
            this.state = UNPLACED;
            this.swing = new Swing();
        }
    }

    /** `impulses` are the joint's on the part. Returns the metres per second at which it met a limit, or 0. */
    step(step: PhysicsStep, impulses: JointImpulses): number {
        const { state, link } = this;
        const { time } = step;
        if (state.name === "unplaced" || link.part.isNew || link.carrier.isNew) {
            this.motion.halfSize.copyFrom(link.part.body.motion.halfSize);
            this.motion.jumpTo(this.locate());
            this.swing.rest(step.newSeconds);
            this.state = PLACED;
            return 0;
        }
        if (state.name === "placed") {
            this.motion.travelTo(this.locate(), step.seconds);
            this.swing.rest(step.newSeconds);
            this.state = FREE;
            return 0;
        }
        const stop = this.follow(step, impulses);
        const isRebounding = state.name === "rebounding" && time < state.until;
        if (stop === 0) {
            this.state = isRebounding ? state : FREE;
            return 0;
        }
        const isSameLimit = isRebounding && edgeSpeedAlong(this.motion, before, state.way) > 0;
        this.state = {
            name: "rebounding",
            way: new Twist().copyFrom(this.motion.lastVelocity),
            until: time + REBOUND_SECONDS,
        };
        return isSameLimit ? 0 : stop;
    }

    /** Takes the step's motion, and returns the metres per second that the joint itself stopped in it, or 0. */
    private follow({ seconds, newSeconds, unitsPerMeter }: PhysicsStep, impulses: JointImpulses): number {
        const { motion, swing, link } = this;
        const { rotation } = link.carrier.body.motion;
        motion.travelTo(this.locate(), seconds);
        this.dropSlack(now.copyFrom(motion.velocity), unitsPerMeter);
        this.dropSlack(before.copyFrom(motion.lastVelocity), unitsPerMeter);
        before.linear.applyRotationQuaternionToRef(rotation, inWorld.linear);
        before.angular.applyRotationQuaternionToRef(rotation, inWorld.angular);
        const speed = edgeSpeed(motion, before) / unitsPerMeter;
        const share = link.hasLimit ? shareTaken(link, inWorld, impulses, isTurn(before, unitsPerMeter)) : 0;
        const stop = swing.findStop(speed, share * speed);
        swing.move(motion, now, newSeconds, unitsPerMeter);
        if (stop > 0) {
            this.normal
                .copyFrom(inWorld.linear.lengthSquared() > 0 ? inWorld.linear.negate() : Vector3.Up())
                .normalize();
        }
        return stop;
    }

    /** Locked axes give a little under a load, which is no motion of the joint. */
    private dropSlack(twist: Twist, unitsPerMeter: number): void {
        if (!this.link.turns) {
            twist.angular.setAll(0);
        }
        if (!this.link.slides && !isTurn(twist, unitsPerMeter)) {
            twist.clear();
        }
    }

    /** The part's pose in the carrier's frame. */
    private locate(): IPlacement {
        const part = this.link.part.body.motion;
        const carrier = this.link.carrier.body.motion;
        const toCarrier = carrier.rotation.conjugateToRef(turn);
        part.center.subtractToRef(carrier.center, pose.origin).applyRotationQuaternionInPlace(toCarrier);
        toCarrier.multiplyToRef(part.rotation, pose.rotation);
        return pose;
    }
}
