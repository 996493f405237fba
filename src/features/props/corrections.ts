// A network game sets its props' poses and velocities from packets. That may skip a landing, which Havok then never sees.
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { isGone } from "../../scene/bodies/body.js";
import type { Simulation } from "../../scene/bodies/simulation.js";
import { castAtBodies } from "../../scene/physics-ray.js";
import { beginHit, minHitSpeedOf } from "./hits.js";
import type { IPropsStep, Prop } from "./prop.js";

/** A correction moves a prop by at most these seconds of its travel. A longer move is a teleport. */
const SKIPPED_SECONDS = 0.15;
/** A correction that leaves a prop less than this share of its approach has taken it past an impact. */
const STOPPED = 0.5;
/** A prop that is corrected before every step for these seconds is being dragged or steered. */
const STEERED_SECONDS = 0.08;

interface IProps extends IPropsStep {
    readonly simulation: Simulation;
    propOf(body: Prop["body"]): Prop;
}

interface IFlight {
    readonly center: Vector3;
    readonly velocity: Vector3;
    readonly airSeconds: number;
}

/** Finds the impacts that corrections skip. A whole replay counts as one correction. */
export class Corrections {
    /** Each corrected prop that was in the air, as it was then. */
    private readonly flights = new Map<Prop, IFlight>();

    constructor(private readonly props: IProps) {}

    /** The game is setting its pose or its velocity. */
    note(prop: Prop): void {
        const { time, seconds, isReplay, replaySeconds } = this.props.step;
        const { center, velocity } = prop.body.motion;
        if (prop.isAudible && !prop.isWalker) {
            if (time - prop.correctedAt > 1.5 * seconds) {
                prop.steeredSince = time;
            }
            prop.correctedAt = time;
            if (prop.isInAir && !(isReplay && replaySeconds > 0) && !this.flights.has(prop)) {
                const { airSeconds } = prop;
                this.flights.set(prop, { center: center.clone(), velocity: velocity.linear.clone(), airSeconds });
            }
        }
    }

    /** Call it before a step that is no replay. */
    judge(): void {
        const flights = [...this.flights];
        this.flights.clear();
        for (const [prop, { center, velocity, airSeconds }] of flights) {
            const { body } = prop;
            const farthest = body.reach + velocity.length() * SKIPPED_SECONDS;
            if (!isGone(body) && center.subtract(body.motion.center).length() < farthest) {
                if (prop.isNew) {
                    // It is still the same flight, though it may have been put right on the ground.
                    prop.isInAir = true;
                    prop.airSeconds = airSeconds;
                }
                // Games also set velocities to steer. Only the end of a free fall is taken for an impact.
                const { time, up } = this.props.step;
                const isFree = time - prop.steeredSince < STEERED_SECONDS;
                if (prop.isNew || (isFree && velocity.dot(up) < -velocity.length() / 2)) {
                    this.findSkipped(prop, velocity, farthest);
                }
            }
        }
    }

    /** Looks for what has stopped the prop, in the direction of the velocity that it has lost. */
    private findSkipped(mover: Prop, before: Vector3, farthest: number): void {
        const { props } = this;
        const { step, simulation } = props;
        const { node, physics, index, motion, reach } = mover.body;
        const after = physics.getLinearVelocity(index);
        const way = before.subtract(after).normalize();
        if (!(way.dot(after) < STOPPED * way.dot(before) && way.dot(before) > 0)) {
            return;
        }
        const end = motion.center.add(way.scale(farthest));
        const ray = castAtBodies(
            node.getScene(),
            motion.center,
            end,
            reach / 2,
            (one) => one !== physics,
            physics,
            physics.shape,
        );
        const struck = ray && simulation.table.find((ray.node as TransformNode).physicsBody!, ray.instanceIndex);
        if (struck) {
            const { point: position, normal } = ray;
            const other = props.propOf(struck);
            const drift = struck.motion.velocity.linear.dot(normal);
            const approach = drift - before.dot(normal);
            const speed = approach / step.unitsPerMeter;
            if (drift - after.dot(normal) < STOPPED * approach && speed > minHitSpeedOf(props, mover, other)) {
                // A replay may have had this impact, and Havok may yet report it. Only the first is to be heard.
                mover.correctedAt = step.time + SKIPPED_SECONDS;
                beginHit(props, { mover, other, position, normal, speed, time: step.time, points: 1 });
            }
        }
    }
}
