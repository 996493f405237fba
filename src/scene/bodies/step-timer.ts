import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { best } from "../../core/statistics.js";
import type { BodyTable } from "./body-table.js";
import { type Body, isGone } from "./body.js";
import { poseOf, readVelocity } from "./follow.js";
import { Twist } from "./motion.js";

/** The lead in `votes`, either way, at which measuring stops. */
const CERTAIN = 8;
/** The share by which a measured step may be off. */
const TOLERANCE = 0.08;

/**
 * Finds how long a step is, from outside the plugin. One made with `new HavokPlugin(false)` takes its fixed step
 * whatever it is asked for, and keeps that private: so one body's travel is compared with its velocity.
 */
export class StepTimer {
    /** Above 0, the plugin seems to take a fixed step. */
    private votes = 0;
    private askedSeconds = 0;
    private probe: { body: Body; start: Vector3; velocity: Vector3 } | null = null;

    constructor(
        private readonly plugin: IPhysicsEnginePluginV2,
        private readonly table: BodyTable,
    ) {}

    beforeStep(askedSeconds: number): void {
        const isInDoubt =
            Math.abs(this.votes) < CERTAIN && !isNear(askedSeconds, this.plugin.getTimeStep(), 2 * TOLERANCE);
        const body = isInDoubt && best(this.table.all, ({ pace }) => pace);
        this.askedSeconds = askedSeconds;
        this.probe = body && body.isMoving ? { body, start: centerOf(body), velocity: velocityOf(body) } : null;
    }

    /** Returns the seconds that the step took. */
    afterStep(): number {
        const { probe, askedSeconds } = this;
        const fixedSeconds = this.plugin.getTimeStep();
        if (probe && !isGone(probe.body)) {
            const velocity = velocityOf(probe.body);
            const speed = (probe.velocity.length() + velocity.length()) / 2;
            if (Vector3.Distance(probe.velocity, velocity) < speed / 2) {
                const measured = Vector3.Distance(probe.start, centerOf(probe.body)) / speed;
                this.votes +=
                    Number(isNear(measured, fixedSeconds, TOLERANCE)) -
                    Number(isNear(measured, askedSeconds, TOLERANCE));
            }
        }
        return this.votes > 0 ? fixedSeconds : askedSeconds;
    }
}

function velocityOf(body: Body): Vector3 {
    return readVelocity(body, new Twist()).linear;
}

function centerOf(body: Body): Vector3 {
    const { origin, rotation } = poseOf(body);
    const local = body.physics.getMassProperties(body.index).centerOfMass ?? Vector3.Zero();
    return local.applyRotationQuaternion(rotation).addInPlace(origin);
}

function isNear(value: number, target: number, share: number): boolean {
    return Math.abs(value - target) < share * target;
}
