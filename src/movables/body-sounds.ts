import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { IDetectorContext } from "../surfaces/surface-finder.js";
import type { IHit, IStep } from "./body.js";
import { forgetLastContact } from "./contacts.js";
import type { HavokBody } from "./havok-body.js";
import type { IJointWorld } from "./joint.js";
import { Joint, seemsHeld } from "./joint.js";
import { TouchLoop } from "./touch-loop.js";
import type { IMeeting } from "./touches.js";
import { createTouch } from "./touches.js";

/** Metres per second squared. */
const EARTH_GRAVITY = 9.81;

const rubPosition = /* @__PURE__ */ new Vector3();
const rubNormal = /* @__PURE__ */ new Vector3();

/** Sends what the classifiers found in a step to the sink. */
export class BodySounds {
    /** One for all loops, so that none allocates in a step. */
    private readonly meeting = { speed: NaN, load: NaN } as IMeeting;

    constructor(private readonly context: IDetectorContext) {}

    playHit({ mover, other, position, normal, speed }: IHit<HavokBody>): void {
        // The hit keeps its normal for a few steps, to recognise the rest of the impact.
        const meeting: IMeeting = { kind: "hit", mover, other, position, normal: normal.clone(), speed };
        this.context.sink.once(createTouch(this.context, meeting));
    }

    playRub(step: IStep, body: HavokBody): void {
        const { rub } = body;
        rub.judge(step, body);
        if (rub.kind !== "slide" && rub.kind !== "roll") {
            body.loop?.stop();
            body.loop = null;
            return;
        }
        const { meeting } = this;
        meeting.kind = rub.kind;
        meeting.mover = body;
        meeting.other = rub.other as HavokBody;
        meeting.joint = undefined;
        meeting.position = rub.positionToRef(rubPosition);
        meeting.normal = rub.normalToRef(rubNormal);
        meeting.speed = rub.speed;
        meeting.load = body.inverseMass > 0 ? (rub.force * body.inverseMass) / EARTH_GRAVITY : 1;
        (body.loop ??= new TouchLoop(this.context)).play(meeting, step.seconds);
    }

    playJoint(world: IJointWorld, body: HavokBody): void {
        if ((body.tuning?.group ?? null) !== null) {
            this.stopJoint(body);
            return;
        }
        if (body.isJostled && body.wasJostled && !body.isHeld && body.joint?.isIdle !== false) {
            // In a crowd nearly every body is a suspect at some time, and must not stay one.
            body.joint = null;
            return;
        }
        const isSuspect = !body.isJostled && !body.wasJostled && seemsHeld(world.step, body);
        const joint = isSuspect ? (body.joint ??= new Joint(body)) : body.joint;
        if (!joint) {
            return;
        }
        const speed = joint.afterStep(world, isSuspect);
        if (speed > (body.tuning?.minHitSpeed ?? world.step.minHitSpeed)) {
            const normal = joint.start.linear.negate().normalize();
            const hit: IMeeting = {
                kind: "hit",
                mover: body,
                other: null,
                joint: joint.joint,
                position: body.center.clone(),
                normal: normal.lengthSquared() > 0 ? normal : Vector3.Up(),
                speed,
            };
            this.context.sink.once(createTouch(this.context, hit));
        }
        if (joint.kind !== "hinge" && joint.kind !== "slider") {
            joint.loop?.stop();
            return;
        }
        const { meeting } = this;
        meeting.kind = "slide";
        meeting.mover = body;
        meeting.other = null;
        meeting.joint = joint.kind;
        meeting.position = body.center;
        meeting.normal = Vector3.UpReadOnly;
        meeting.speed = joint.speed;
        meeting.load = 1;
        (joint.loop ??= new TouchLoop(this.context)).play(meeting, world.step.seconds);
    }

    stop(body: HavokBody): void {
        body.loop?.stop();
        body.rub.reset();
        this.stopJoint(body);
    }

    /** The last meeting and contact would keep disposed nodes, and their scene, from being collected. */
    forgetBodies(): void {
        Object.assign(this.meeting, { mover: undefined, other: null });
        forgetLastContact();
    }

    private stopJoint(body: HavokBody): void {
        body.joint?.loop?.stop();
        body.joint = null;
    }
}
