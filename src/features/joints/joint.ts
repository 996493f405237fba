import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { advance, aim, jump, Motion, rotationOf, Twist } from "../../babylon/havok/motion.js";
import { type Numbers, readVector, writeVector, zeros } from "../../babylon/havok/numbers.js";
import { type JointImpulses, shareTaken } from "./joint-impulses.js";
import type { ILink } from "./link.js";
import type { IPropsStep } from "../props/prop.js";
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
const scratch = /* @__PURE__ */ new Vector3();
const pose = { origin: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };

/** Tells from a part's motion against its carrier which loop their joint makes, and when it meets a limit. */
export class Joint {
    swing = new Swing();
    /** Out of the limit that was last met, in world space. */
    readonly normal = Vector3.Up();
    private state = UNPLACED;
    /** The part's, in the carrier's frame. */
    private readonly motion = zeros(Motion.LENGTH);

    constructor(public link: ILink) {}

    reset(): void {
        if (this.state !== UNPLACED) {
            this.state = UNPLACED;
            this.swing = new Swing();
        }
    }

    /** `impulses` are the joint's on the part. Returns the metres per second at which it met a limit, or 0. */
    step(props: IPropsStep, impulses: JointImpulses): number {
        const { state, link } = this;
        const { time } = props.step;
        if (state.name === "unplaced" || link.part.isNew || link.carrier.isNew) {
            this.place(props.motions);
            this.swing.rest(props.step.seconds);
            this.state = PLACED;
            return 0;
        }
        if (state.name === "placed") {
            this.locate(props.motions);
            advance(this.motion, 0, props.step.seconds);
            this.swing.rest(props.step.seconds);
            this.state = FREE;
            return 0;
        }
        const stop = this.follow(props, impulses);
        const isRebounding = state.name === "rebounding" && time < state.until;
        if (stop === 0) {
            this.state = isRebounding ? state : FREE;
            return 0;
        }
        const isSameLimit = isRebounding && edgeSpeedAlong(this.motion, 0, before, state.way) > 0;
        this.state = {
            name: "rebounding",
            way: new Twist().read(this.motion, Motion.LAST_LINEAR),
            until: time + REBOUND_SECONDS,
        };
        return isSameLimit ? 0 : stop;
    }

    private place(motions: Numbers): void {
        writeVector(this.motion, Motion.HALF_SIZE, readVector(motions, this.link.part.at + Motion.HALF_SIZE, scratch));
        this.locate(motions);
        jump(this.motion, 0);
    }

    /** Takes the step's motion, and returns the metres per second that the joint itself stopped in it, or 0. */
    private follow({ motions, step }: IPropsStep, impulses: JointImpulses): number {
        const { motion, swing, link } = this;
        const { seconds, unitsPerMeter } = step;
        this.locate(motions);
        advance(motion, 0, seconds);
        this.dropSlack(now.read(motion, Motion.LINEAR), unitsPerMeter);
        this.dropSlack(before.read(motion, Motion.LAST_LINEAR), unitsPerMeter);
        rotationOf(motions, link.carrier.at, turn);
        before.linear.applyRotationQuaternionToRef(turn, inWorld.linear);
        before.angular.applyRotationQuaternionToRef(turn, inWorld.angular);
        const speed = edgeSpeed(motion, 0, before) / unitsPerMeter;
        const share = link.hasLimit ? shareTaken(motions, link, inWorld, impulses, isTurn(before, unitsPerMeter)) : 0;
        const stop = swing.findStop(speed, share * speed);
        swing.move(motion, 0, now, seconds, unitsPerMeter);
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
            twist.linear.setAll(0);
            twist.angular.setAll(0);
        }
    }

    private locate(motions: Numbers): void {
        const { part, carrier } = this.link;
        const toCarrier = rotationOf(motions, carrier.at, turn).conjugateInPlace();
        readVector(motions, part.at + Motion.CENTER, pose.origin)
            .subtractInPlace(readVector(motions, carrier.at + Motion.CENTER, scratch))
            .applyRotationQuaternionInPlace(toCarrier);
        toCarrier.multiplyToRef(rotationOf(motions, part.at, pose.rotation), pose.rotation);
        aim(this.motion, 0, pose.origin, pose.rotation);
    }
}
