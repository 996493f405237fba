import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { ANIMATED } from "../../babylon/physics-enums.js";
import { currentWorldMatrix } from "../../babylon/matrices.js";
import { bodyOf, isWithin } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { placementOf } from "../../scene/thin-instances.js";
import type { Stance } from "./stance.js";
import { RIDING } from "./thresholds.js";
import { type AncestorRole, roleOf } from "./vehicle.js";
import type { IWalkerSettings } from "./walker-settings.js";

/** Follows a node from frame to frame, to tell how it moves a point that is fixed to it. */
class Mover {
    readonly matrix = new Matrix();

    /** Takes the new matrix, and writes how far `point` went with it. False if it has not moved. */
    follow(matrix: Matrix, point: Vector3, shift: Vector3): boolean {
        const hasMoved = !matrix.equals(this.matrix) && this.matrix.determinant() !== 0;
        shift.setAll(0);
        if (hasMoved) {
            Vector3.TransformCoordinatesToRef(point, this.matrix.invert(), shift);
            Vector3.TransformCoordinatesToRef(shift, matrix, shift).subtractInPlace(point);
        }
        this.matrix.copyFrom(matrix);
        return hasMoved;
    }
}

class Ancestor extends Mover {
    role: AncestorRole = "rig";
    /** Seconds, on the clock of its `Carriage`. */
    judgedAt = -Infinity;
    movedAt = -Infinity;

    constructor(readonly node: Node) {
        super();
        this.matrix.copyFrom(currentWorldMatrix(node));
    }
}

/** Tells how far a walker is carried in each frame: by its ground, by a belt's surface, or by a vehicle that is its parent. */
export class Carriage {
    /** The vehicle under way that bears the walker, when the ground below is no part of it. */
    vehicle: Node | null = null;
    /** The ancestor that is the walker's own body. Nothing under it is ground. */
    body: Node | null = null;
    private readonly groundMover = new Mover();
    private belt: PhysicsBody | null = null;
    private readonly ancestors: Ancestor[] = [];
    /** Seconds. */
    private time = 0;
    /** Scene units that the walker was carried in this frame: by the ground, and by a belt or a vehicle. */
    private readonly byGround = new Vector3();
    private readonly byOther = new Vector3();
    /** Takes the shifts of ancestors above the vehicle, which nothing reads. */
    private readonly unused = new Vector3();
    private readonly spin = new Vector3();

    constructor(
        private readonly node: Node,
        private readonly behavior: IWalkerSettings,
        private readonly stance: Stance,
    ) {}

    /** Call with each ground that is found. */
    standOn({ node, instanceIndex }: IRayHit): void {
        this.groundMover.matrix.copyFrom(placementOf(node, instanceIndex));
        const body = bodyOf(node);
        this.belt = body?.getMotionType(instanceIndex) === ANIMATED ? body : null;
    }

    /** Takes what was not the walker's own doing out of `move`, its move in the world from `from`. */
    subtractFrom(move: Vector3, from: Vector3, ground: IRayHit | null, seconds: number): void {
        const { byGround, byOther } = this;
        this.time += seconds;
        byGround.setAll(0);
        if (ground) {
            this.groundMover.follow(placementOf(ground.node, ground.instanceIndex), from, byGround);
            if (this.measureBelt(move, from, ground.instanceIndex, seconds)) {
                byGround.copyFrom(byOther);
            }
        }
        const vehicle = this.followAncestors(from);
        const isAboard = vehicle && ground && isWithin(ground.node, vehicle);
        // Ground that is part of the vehicle may carry the walker (a lift on a ship) or not (a car's wheel), and a
        // controller may not follow its node's parent. Then choose whichever explains the move better.
        const isInDoubt = isAboard || this.behavior.controller;
        const isRiding =
            vehicle && (!isInDoubt || Vector3.DistanceSquared(move, byOther) < Vector3.DistanceSquared(move, byGround));
        // Keep the last answer in a frame in which the walker did not move against the ground.
        if (!vehicle || isAboard || !move.equals(byGround)) {
            this.vehicle = isRiding && !isAboard ? vehicle : null;
        }
        move.subtractInPlace(isRiding ? byOther : byGround);
    }

    /**
     * Whether the ground is a belt: a body that has a velocity but is held in place, or put back now and then.
     * Leaves the travel of its surface in `byOther`.
     */
    private measureBelt(move: Vector3, point: Vector3, index: number, seconds: number): boolean {
        const { belt, byOther: travel, spin } = this;
        if (!belt || belt.isDisposed) {
            return false;
        }
        belt.getLinearVelocityToRef(travel, index);
        belt.getAngularVelocityToRef(spin, index);
        if (spin.lengthSquared() > 0) {
            travel.addInPlace(spin.cross(point.subtract(belt.getObjectCenterWorld(index))));
        }
        const squared = travel.scaleInPlace(seconds).lengthSquared();
        // A character controller feels no surface velocity, so it stays put on a belt unless the game adds that.
        const isTakenAlong = move.lengthSquared() > RIDING.leftBehind ** 2 * squared;
        return squared > 0 && isTakenAlong && this.byGround.dot(travel) < RIDING.leftBehind * squared;
    }

    /** The nearest ancestor that is a vehicle under way. Leaves how far it took `point` in `byOther`. */
    private followAncestors(point: Vector3): Node | null {
        const { ancestors, time } = this;
        let vehicle: Node | null = null;
        let depth = 0;
        this.body = null;
        for (let branch = this.node; branch.parent; branch = branch.parent, depth++) {
            if (ancestors[depth]?.node !== branch.parent) {
                ancestors[depth] = new Ancestor(branch.parent);
            }
            const ancestor = ancestors[depth];
            // Ancestors above the vehicle are followed too, so that their matrices are current when it stops.
            if (ancestor.follow(currentWorldMatrix(ancestor.node), point, vehicle ? this.unused : this.byOther)) {
                ancestor.movedAt = time;
                if (!vehicle && time - ancestor.judgedAt > RIDING.rejudgeEvery) {
                    ancestor.role = roleOf(ancestor.node, branch, this.stance);
                    ancestor.judgedAt = time;
                }
            }
            this.body = ancestor.role === "body" && !vehicle ? ancestor.node : this.body;
            vehicle ??= ancestor.role === "vehicle" && time - ancestor.movedAt < RIDING.underWay ? ancestor.node : null;
        }
        ancestors.length = depth;
        return vehicle;
    }
}
