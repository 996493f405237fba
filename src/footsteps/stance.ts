import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { currentWorldMatrix, upToRef } from "../surfaces/nodes.js";
import type { FootstepBehavior } from "./footstep-behavior.js";

/** Metres, for a walker with no shape to measure. */
const PLAIN_RADIUS = 0.3;
/** Metres: above any stair, and below most of what is walked under. */
const KNEE_HEIGHT = 0.5;

/** Where a controller, a camera or a plain node stands. Lengths are in scene units, and vectors in world space. */
export class Stance {
    readonly soles = new Vector3();
    readonly up = Vector3.Up();
    /** How far beside `soles` the ground may be and still bear the walker. */
    radius = 0;
    /** How far above `soles` rays for the ground start. */
    kneeHeight = 0;
    private shape: PhysicsShape | null = null;
    private readonly shapeCentre = new Vector3();
    private readonly shapeExtent = new Vector3();

    constructor(
        private readonly node: Node,
        private readonly behavior: FootstepBehavior,
        private readonly unitsPerMeter: number,
    ) {}

    update(): void {
        const { controller, footOffset } = this.behavior;
        let depth = 0;
        this.kneeHeight = KNEE_HEIGHT * this.unitsPerMeter;
        if (controller) {
            if (controller.shape !== this.shape) {
                // The controller's own `footOffset` knows nothing of a custom shape.
                const { center, extendSize } = controller.shape.getBoundingBox();
                this.shape = controller.shape;
                this.shapeCentre.copyFrom(center);
                this.shapeExtent.copyFrom(extendSize);
                // The middle one of the three is a capsule's radius, whichever way it stands.
                this.radius = extendSize.asArray().sort((one, other) => one - other)[1];
            }
            const { up } = controller;
            const { x, y, z } = this.shapeExtent;
            depth = Math.sqrt((x * up.x) ** 2 + (y * up.y) ** 2 + (z * up.z) ** 2) - this.shapeCentre.dot(up);
            this.soles.copyFrom(controller.getPosition());
            this.up.copyFrom(up);
        } else {
            currentWorldMatrix(this.node).getTranslationToRef(this.soles);
            upToRef(this.node.getScene(), this.up);
            this.shape = null;
            this.radius = PLAIN_RADIUS * this.unitsPerMeter;
            const { ellipsoid, ellipsoidOffset, getViewMatrix } = this.node as Node & Partial<FreeCamera>;
            if (getViewMatrix && ellipsoid && ellipsoidOffset) {
                // A camera sits at the top of its ellipsoid. With collisions off, that may reach well into the floor.
                depth = 2 * ellipsoid.y - ellipsoidOffset.y;
                this.radius = ellipsoid.x;
                this.kneeHeight = footOffset === null ? Math.max(this.kneeHeight, ellipsoid.y) : this.kneeHeight;
            }
        }
        this.up.scaleAndAddToRef(footOffset === null ? -depth : -footOffset * this.unitsPerMeter, this.soles);
    }

    /** Where a foot is in the world; null for a bone that moves none of the walker's meshes. */
    positionOf(foot: Node): Vector3 | null {
        if (foot.getClassName() !== "Bone") {
            return currentWorldMatrix(foot).getTranslation();
        }
        // A bone's matrix is in the space of the mesh that it skins.
        const bone = foot as Bone;
        const meshes = [this.node as AbstractMesh, ...this.node.getChildMeshes()];
        const skin = meshes.find((mesh) => mesh.skeleton === bone.getSkeleton());
        const linked = bone.getTransformNode();
        if (linked || !skin) {
            return linked && this.positionOf(linked);
        }
        currentWorldMatrix(skin);
        return bone.getAbsolutePosition(skin);
    }

    /** The level unit vector that the node faces along. */
    facing(): Vector3 {
        const world = currentWorldMatrix(this.node).m;
        const looksBack = "getViewMatrix" in this.node && this.node.getScene().useRightHandedSystem;
        const forward = Vector3.FromArray(world, 8).scaleInPlace(looksBack ? -1 : 1);
        const level = this.up.cross(forward).cross(this.up);
        // A rig modelled with z up has been tipped over: its y is level.
        return (level.length() > 0.01 * forward.length() ? level : Vector3.FromArray(world, 4)).normalize();
    }
}
