import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { BoundingBox } from "@babylonjs/core/Culling/boundingBox.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import { upToRef } from "../../scene/nodes.js";
import { CameraLegs, isWalkingCamera } from "./camera-legs.js";
import { type IStature, measureCollider, measureNode, scaleOf } from "./stature.js";
import { CAMERA, SIZE } from "./thresholds.js";
import type { IWalkerSettings } from "./walker-settings.js";

/** Where a controller, a camera or a plain node stands. Lengths are in scene units, and vectors in world space. */
export class Stance {
    readonly soles = new Vector3();
    readonly up = Vector3.Up();
    /** How far beside `soles` the ground may be and still bear the walker. */
    radius = 0;
    /** How far above `soles` rays for the ground start. */
    kneeHeight = 0;
    /** The walker's size over a person's. */
    scale = 1;
    /** Scene units per metre, times the walker's scale. */
    unit = 1;
    /** The part of a small controller's gap to the ground that does not shrink with its size. */
    hover = 0;
    /** Null unless the walker is a camera with no controller. */
    legs: CameraLegs | null = null;
    /** How far `soles` is below the origin of a plain node. */
    depth = 0;
    /** 0 while it is not known. */
    private rigHeight = 0;
    /** Of a plain node; null when it is due to be measured. */
    private stature: IStature | null = null;
    private untilMeasure = 0;
    private controllerShape?: { readonly shape: PhysicsShape; readonly box: BoundingBox };

    constructor(
        private readonly node: Node,
        private readonly behavior: IWalkerSettings,
        private readonly unitsPerMeter: number,
    ) {}

    update(seconds: number): void {
        const { node, unitsPerMeter, soles, up } = this;
        const { controller, footOffset } = this.behavior;
        const givenDepth = footOffset === null ? null : footOffset * unitsPerMeter;
        this.untilMeasure -= seconds;
        const gait = this.behavior.knownGait;
        if (this.untilMeasure <= 0 || (this.rigHeight === 0 && gait?.height)) {
            this.untilMeasure = SIZE.measureEvery;
            this.rigHeight = gait?.height ?? 0;
            this.stature = null;
        }
        if (controller) {
            const { shape } = controller;
            if (shape !== this.controllerShape?.shape) {
                // The controller's own `footOffset` knows nothing of a custom shape.
                this.controllerShape = { shape, box: shape.getBoundingBox() };
            }
            const { depth, height, radius } = measureCollider(this.controllerShape.box, up.copyFrom(controller.up));
            this.legs = null;
            this.radius = radius;
            up.scaleAndAddToRef(-(givenDepth ?? depth), soles.copyFrom(controller.getPosition()));
            this.resize(this.rigHeight || height);
            this.hover = Math.max(0, 1 - this.scale) * (controller.keepDistance + controller.keepContactTolerance);
            return;
        }
        currentWorldMatrix(node).getTranslationToRef(soles);
        upToRef(node.getScene(), up);
        this.hover = 0;
        if (isWalkingCamera(node)) {
            const legs = (this.legs ??= new CameraLegs(node, unitsPerMeter));
            legs.update(footOffset);
            up.scaleAndAddToRef(legs.folded - legs.length, soles);
            this.resize(legs.stature);
            this.radius = node.ellipsoid.x;
            this.crouchBy(0);
        } else {
            const { depth, height, radius } = (this.stature ??= measureNode(node, gait, up));
            this.depth = givenDepth ?? depth;
            up.scaleAndAddToRef(-this.depth, soles);
            this.resize(height);
            this.radius = Math.max(radius, SIZE.radius * this.unit);
        }
    }

    /** Raises a camera's soles towards its eyes, or lowers them, as far as its legs allow. Returns how far they rose. */
    crouchBy(amount: number): number {
        const { legs } = this;
        if (!legs || legs.length <= 0) {
            return 0;
        }
        const risen = legs.fold(amount);
        this.up.scaleAndAddToRef(risen, this.soles);
        // With collisions off, a camera may glide up a slope or over a stair as high as half its length.
        const knee = Math.max(SIZE.knee * this.unit, legs.length / 2 - legs.folded);
        this.kneeHeight = Math.min(knee, CAMERA.chest * (legs.length - legs.folded));
        return risen;
    }

    /** Raises a camera's soles to its chest, so that the next ray finds any ground below that. */
    tuckLegs(): void {
        if (this.legs) {
            this.crouchBy(CAMERA.chest * this.legs.length - this.legs.folded);
            this.kneeHeight = 0;
        }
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
        // A rig modelled with z up is rotated upright, so its y axis is the level one.
        return (level.length() > 0.01 * forward.length() ? level : Vector3.FromArray(world, 4)).normalize();
    }

    /** `height` is 0 when it is not known. */
    private resize(height: number): void {
        this.scale = this.behavior.scale = scaleOf(height / this.unitsPerMeter);
        this.unit = this.scale * this.unitsPerMeter;
        // A short walker at scale 1 may pass under a bench, so its rays start lower.
        const isShort = this.scale === 1 && height > SIZE.knee * this.unit;
        this.kneeHeight = Math.min(SIZE.knee * this.unit, isShort ? height / 2 : Infinity);
    }
}
