import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { IDetectorContext } from "../world/surface-finder.js";
import type { IHit, IStep } from "./body.js";
import type { HavokBody } from "./havok-body.js";
import type { IJointWorld } from "./joint.js";
import { Joint, seemsHeld } from "./joint.js";
import { TouchLoop } from "./touch-loop.js";
import type { IMeeting } from "./touches.js";
import { createTouch } from "./touches.js";

/** Metres per second squared. */
const EARTH_GRAVITY = 9.81;

/** Sends what the classifiers found in a step to the sink. */
export class BodySounds {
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
        (body.loop ??= this.createRubLoop(body)).play(rub.kind, step.seconds);
    }

    playJoint(world: IJointWorld, body: HavokBody): void {
        // A character that hovers on a spring would seem to run on a slider.
        if (body.isWalker || (body.tuning?.group ?? null) !== null) {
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
        (joint.loop ??= this.createJointLoop(body, joint)).play("slide", world.step.seconds);
    }

    stop(body: HavokBody): void {
        body.loop?.stop();
        body.rub.reset();
        this.stopJoint(body);
    }

    private createRubLoop(body: HavokBody): TouchLoop {
        const { rub } = body;
        return new TouchLoop(this.context, (kind) => ({
            kind,
            mover: body,
            other: rub.other as HavokBody,
            position: rub.positionToRef(new Vector3()),
            normal: rub.normalToRef(new Vector3()),
            speed: rub.speed,
            load: body.inverseMass > 0 ? (rub.force * body.inverseMass) / EARTH_GRAVITY : 1,
        }));
    }

    private createJointLoop(body: HavokBody, joint: Joint): TouchLoop {
        return new TouchLoop(this.context, (kind) => ({
            kind,
            mover: body,
            other: null,
            joint: joint.kind as IMeeting["joint"],
            position: body.center.clone(),
            normal: Vector3.Up(),
            speed: joint.speed,
            load: 1,
        }));
    }

    private stopJoint(body: HavokBody): void {
        body.joint?.loop?.stop();
        body.joint = null;
    }
}
