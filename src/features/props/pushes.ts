// The hits of bodies that the game moves by setting their positions. Havok takes those for bodies at rest.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { isCharacterCapsule } from "../../babylon/given-names.js";
import { clamp } from "../../core/range.js";
import type { ContactPoint } from "../../scene/bodies/contact-buffer.js";
import { shareGroup } from "./contacts.js";
import { beginHit, minHitSpeedOf } from "./hits.js";
import type { IPropsStep, Prop } from "./prop.js";

const PUSH = {
    /** Seconds without a touch after which the next one is a new push. */
    pauseSeconds: 0.3,
    /** The same while the prop still slides or moves away: a controller shoves it a little ahead, and catches up. */
    chaseSeconds: 0.8,
    /** Moves that are more seconds apart than this, or more metres per second, are teleports. */
    moveSeconds: 0.12,
    fastest: 20,
    /** The vertical component of a contact's normal above which one body stands on the other. */
    stands: 0.7,
    /** Scene units within which a controller pushes: Babylon's `keepDistance` and `keepContactTolerance`. */
    reach: 0.15,
    /** The least cosine between a controller's impulse and the way out of its capsule. */
    outward: 0.7,
} as const;

const scratch = /* @__PURE__ */ new Vector3();

interface IPush {
    readonly prop: Prop;
    readonly pusher: Prop;
    readonly position: Vector3;
    /** Out of `pusher`. */
    readonly normal: Vector3;
    /** Scene units per second that a controller's impulse gave the prop. */
    readonly kick: number;
}

/** Makes one hit of the start of each push. */
export class Pushes {
    private readonly controllers = new Set<Prop>();
    private readonly pending: IPush[] = [];

    constructor(private readonly props: IPropsStep) {}

    /** The prop is new, or the game has set its position. */
    notePlaced(prop: Prop, isNew: boolean): void {
        const { time, unitsPerMeter } = this.props.step;
        const { node, motion } = prop.body;
        if (!isNew) {
            const carry = (prop.carry ??= { time: -Infinity, center: new Vector3(), velocity: new Vector3() });
            const seconds = time - carry.time;
            const move = motion.center.subtractToRef(carry.center, carry.velocity);
            const isTravel = seconds < PUSH.moveSeconds && move.length() < PUSH.fastest * unitsPerMeter * seconds;
            move.scaleInPlace(isTravel ? 1 / seconds : 0);
            carry.center.copyFrom(motion.center);
            carry.time = time;
        } else if (isCharacterCapsule(node)) {
            this.controllers.add(prop);
        }
    }

    forget(prop: Prop): void {
        this.controllers.delete(prop);
    }

    /**
     * A `PhysicsCharacterController` makes no contact: it gives what is in its way an impulse. Nothing lists a scene's
     * controllers, so theirs are told from the game's own by acting on a prop's outside, next to a capsule and away from it.
     * Returns whether it is a controller's.
     */
    addImpulse(prop: Prop, impulse: Vector3, point: Vector3): boolean {
        const { step } = this.props;
        const { inverseMass, motion } = prop.body;
        for (const pusher of this.controllers) {
            const { center, halfSize } = pusher.body.motion;
            const radius = Math.max(halfSize.x, halfSize.z);
            const halfAxis = Math.max(0, halfSize.y - radius);
            const outward = point.subtractToRef(center, scratch);
            outward.y -= clamp(outward.y, -halfAxis, halfAxis);
            const distance = outward.length();
            if (
                distance < radius + PUSH.reach + PUSH.fastest * step.unitsPerMeter * step.longestSeconds &&
                outward.dot(impulse) > PUSH.outward * distance * impulse.length() &&
                Vector3.Distance(point, motion.center) > Math.min(...motion.halfSize.asArray()) / 2
            ) {
                const kick = impulse.length() * inverseMass;
                this.pending.push({ prop, pusher, position: point.clone(), normal: impulse.normalizeToNew(), kick });
                return true;
            }
        }
        return false;
    }

    /** Takes a point that bore a load. */
    addContact(first: Prop, second: Prop, { position, normal }: ContactPoint): void {
        if (this.carriedVelocity(first)) {
            this.pending.push({
                prop: second,
                pusher: first,
                position: position.clone(),
                normal: normal.clone(),
                kick: 0,
            });
        }
        if (this.carriedVelocity(second)) {
            this.pending.push({
                prop: first,
                pusher: second,
                position: position.clone(),
                normal: normal.negate(),
                kick: 0,
            });
        }
    }

    /** Call it after the step's contacts, while the bodies have the velocities from before the step. */
    judge(): void {
        const { props } = this;
        const { step } = props;
        for (const { prop, pusher, position, normal, kick } of this.pending.splice(0)) {
            const isGone = prop.body.isReleased || pusher.body.isReleased;
            if (isGone || !prop.isAudible || shareGroup(prop, pusher) || Math.abs(step.up.dot(normal)) > PUSH.stands) {
                continue;
            }
            const velocity = this.carriedVelocity(prop) ?? prop.body.motion.velocityAt(position, scratch);
            const approach = (this.carriedVelocity(pusher)?.dot(normal) ?? 0) - velocity.dot(normal);
            const speed = Math.max(approach, kick) / step.unitsPerMeter;
            const isHeard = prop.hits.some(({ mover, other }) => mover === pusher || other === pusher);
            const isChased = velocity.dot(normal) > approach / 4 || prop.rub.sustain.kind === "slide";
            const isStart = step.time - prop.pushedAt > (isChased ? PUSH.chaseSeconds : PUSH.pauseSeconds);
            if (isStart && !isHeard && speed > minHitSpeedOf(props, prop, pusher)) {
                beginHit(props, { mover: prop, other: pusher, position, normal, speed, time: step.time, points: 1 });
            }
            prop.pushedAt = step.time;
        }
    }

    /** Null unless the game is moving it by its position. */
    private carriedVelocity({ carry }: Prop): Vector3 | null {
        return carry && this.props.step.time - carry.time < PUSH.moveSeconds ? carry.velocity : null;
    }
}
