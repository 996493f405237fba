// Doors are ordinary Havok hinges, which the library hears by itself.
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { HingeConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import { getGlaze } from "../materials.js";
import { addBlock } from "../props.js";
import type { IStage } from "../stage.js";
import { GROUPS } from "./groups.js";
import { DOORWAY, type IDoorway } from "./plan.js";

/** Radians. */
const WIDE_OPEN = 1.5;
/** Radians per second. */
const SWING_SPEED = 2.2;
/** Metres by which the leaf reaches into its frame. A straight line through a gap would be a clear path. */
const OVERLAP = 0.01;

/** A door that swings away from whoever opens it. */
export class Door {
    readonly mesh: Mesh;
    readonly onShutObservable = new Observable<void>();
    isLocked = false;
    /** From the hinge to the middle of the shut leaf. */
    private readonly arm: Vector3;
    private readonly hinge: Vector3;
    /** Radians from shut. */
    private wanted = 0;
    private isSwinging = false;

    constructor(
        stage: IStage,
        readonly doorway: IDoorway,
    ) {
        const { at, through, door } = doorway;
        const [width, height] = [DOORWAY.width + 2 * OVERLAP, DOORWAY.height + 2 * OVERLAP];
        const middle = at.add(new Vector3(0, DOORWAY.height / 2, 0));
        const rotation = Quaternion.FromEulerAngles(0, Math.atan2(through.x, through.z), 0);
        const pivot = new Vector3(-width / 2, 0, 0);
        this.arm = pivot.negate().applyRotationQuaternion(rotation);
        this.hinge = middle.subtract(this.arm);

        const look = "Wood_Timber";
        const post = addBlock(stage, "door post", {
            look,
            size: [0.07, height, 0.07],
            at: this.hinge.asArray(),
            rotation,
        });
        this.mesh = addBlock(stage, "door", {
            look,
            size: [width, height, 0.05],
            at: middle.asArray(),
            rotation,
            mass: 20,
        });
        const handle = CreateBox(
            "handle",
            { width: 0.14, height: door === "locked" ? 0.3 : 0.04, depth: 0.16 },
            stage.scene,
        );
        handle.parent = this.mesh;
        handle.position.x = width / 2 - 0.15;
        handle.material = getGlaze(stage.scene, "Brass", "#f2b134");

        const body = this.mesh.physicsBody!;
        body.shape!.filterMembershipMask = GROUPS.doors;
        body.shape!.filterCollideMask = ~GROUPS.building;
        const up = Vector3.Up();
        post.physicsBody!.addConstraint(body, new HingeConstraint(Vector3.Zero(), pivot, up, up, stage.scene));
        body.setMotionType(PhysicsMotionType.ANIMATED);
        stage.onFrame((seconds) => this.isSwinging && this.swing(seconds));
    }

    get isOpen(): boolean {
        return this.wanted !== 0;
    }

    open(from: Vector3): void {
        if (!this.isOpen) {
            const { at, through } = this.doorway;
            this.turnTo(from.subtract(at).dot(through) > 0 ? WIDE_OPEN : -WIDE_OPEN);
        }
    }

    shut(): void {
        if (this.isOpen) {
            this.turnTo(0);
        }
    }

    private turnTo(angle: number): void {
        this.wanted = angle;
        this.isSwinging = true;
        this.mesh.physicsBody!.setMotionType(PhysicsMotionType.DYNAMIC);
    }

    private swing(seconds: number): void {
        const body = this.mesh.physicsBody!;
        const arm = this.mesh.position.subtract(this.hinge);
        const left = this.wanted - Math.atan2(this.arm.cross(arm).y, this.arm.dot(arm));
        this.isSwinging = Math.abs(left) > 0.01;
        const speed = this.isSwinging ? Math.sign(left) * Math.min(SWING_SPEED, Math.abs(left) / seconds) : 0;
        const spin = new Vector3(0, speed, 0);
        body.setAngularVelocity(spin);
        body.setLinearVelocity(spin.cross(arm));
        if (!this.isSwinging) {
            // Held still, so that no one pushes through it.
            body.setMotionType(PhysicsMotionType.ANIMATED);
            if (!this.isOpen) {
                this.onShutObservable.notifyObservers();
            }
        }
    }
}
