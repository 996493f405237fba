import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import type { ITouchSide } from "../../core/touch.js";
import { type IPlacement, Motion } from "../../scene/bodies/motion.js";
import { localPose } from "../../scene/bodies/poses.js";
import { hasGeometry } from "../../scene/nodes.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { isTeleport, type ITravelLimits } from "../../scene/teleport.js";
import type { MovableTuning } from "../props/movable-options.js";
import { edgeSpeed, edgeSpeedAlong, Swing } from "./swing.js";
import { TouchLoop } from "../props/touch-loop.js";
import { createTouch, type IMeeting, type IParty } from "../props/touches.js";

/** Metres across, for a node with no mesh in or under it. */
const DEFAULT_SIZE = 0.5;
/** Beyond these, a frame is a jump, as when a clip starts over. */
const TRAVEL: ITravelLimits = { speedFactor: 3, extraSpeed: 1, extraMeters: 0 };
/** The share by which its scale may change before it is measured again. */
const RESIZE = 0.01;

const scratch = /* @__PURE__ */ new Vector3();

/** A drawer or a door that is moved by keyframes or by a script, judged by its motion against its parent. */
export class KeyframedPart implements IParty {
    readonly side: ITouchSide;
    readonly isDynamic = false;
    private readonly motion = new Motion();
    private readonly swing = new Swing();
    private readonly loop: TouchLoop;
    /** The middle of its meshes, in the node's own space. */
    private readonly middle = new Vector3();
    /** The same in the world, when it last moved: a disposed node no longer knows. */
    private readonly place = new Vector3();
    /** The scale at which it was measured; zero until it has one. */
    private readonly scale = new Vector3();
    private hasJumped = false;

    constructor(
        private readonly node: TransformNode,
        readonly tuning: MovableTuning,
        private readonly context: IDetectorContext,
        private readonly minHitSpeed: number,
    ) {
        this.side = { node, instanceIndex: 0, owner: tuning };
        this.loop = new TouchLoop(context, (kind) => this.meet(kind, this.swing.speed));
        this.measure();
        this.motion.jumpTo(this.locate());
    }

    update(seconds: number): void {
        const { motion, swing, context } = this;
        const { unitsPerMeter } = context;
        this.node.computeWorldMatrix();
        if (!this.scale.equalsWithEpsilon(this.node.absoluteScaling, RESIZE * this.scale.length())) {
            this.measure();
        }
        motion.travelTo(this.locate(), seconds);
        const { velocity: now, lastVelocity: previous } = motion;
        const speed = edgeSpeed(motion, previous);
        const meters = (edgeSpeed(motion, now) * seconds) / unitsPerMeter;
        const jumps = isTeleport(meters, seconds, speed / unitsPerMeter, TRAVEL);
        // A speed that holds for a second frame is real.
        this.hasJumped = jumps && !this.hasJumped;
        if (this.hasJumped) {
            now.copyFrom(previous);
        }
        const stop = swing.findStop(speed, speed - edgeSpeedAlong(motion, now, previous)) / unitsPerMeter;
        swing.move(motion, now, seconds, unitsPerMeter);
        if (stop > 0 || swing.kind) {
            Vector3.TransformCoordinatesToRef(this.middle, this.node.computeWorldMatrix(), this.place);
        }
        if (stop > (this.tuning.minHitSpeed ?? this.minHitSpeed)) {
            context.sink.once(createTouch(context, this.meet("hit", stop)));
        }
        if (swing.kind) {
            this.loop.play("slide", seconds);
        } else {
            this.loop.stop();
        }
    }

    dispose(): void {
        this.loop.stop();
    }

    private meet(kind: IMeeting["kind"], speed: number): IMeeting {
        const position = this.place.clone();
        return {
            kind,
            mover: this,
            other: null,
            joint: this.swing.joint,
            position,
            normal: Vector3.Up(),
            speed,
            load: 1,
        };
    }

    /** Against its parent, at the scale of the world. */
    private locate(): IPlacement {
        const scale = (this.node.parent as TransformNode | null)?.absoluteScaling ?? Vector3.OneReadOnly;
        const { x, y, z } = this.node.position;
        const origin = scratch.set(x * Math.abs(scale.x), y * Math.abs(scale.y), z * Math.abs(scale.z));
        return { origin, rotation: localPose(this.node).rotation };
    }

    /** It changes nothing while the node has no scale, as before it pops in. */
    private measure(): void {
        const { node, motion } = this;
        const world = node.computeWorldMatrix(true);
        if (world.determinant() === 0) {
            return;
        }
        const toLocal = world.clone().invert();
        const low = new Vector3().setAll(Infinity);
        const high = low.negate();
        for (const part of [node, ...node.getChildMeshes()]) {
            if (hasGeometry(part)) {
                const toNode = part.computeWorldMatrix(true).multiply(toLocal);
                for (const corner of part.getBoundingInfo().boundingBox.vectors) {
                    low.minimizeInPlace(Vector3.TransformCoordinatesToRef(corner, toNode, scratch));
                    high.maximizeInPlace(scratch);
                }
            }
        }
        const { unitsPerMeter } = this.context;
        const { x, y, z } = this.scale.copyFrom(node.absoluteScaling);
        const halfSize = motion.halfSize.setAll((DEFAULT_SIZE / 2) * unitsPerMeter);
        if (low.x <= high.x) {
            const scale = new Vector3(Math.abs(x), Math.abs(y), Math.abs(z));
            motion.setLocalCenter(Vector3.CenterToRef(low, high, this.middle).multiply(scale));
            high.subtract(this.middle).multiplyToRef(scale, halfSize);
        }
        this.side.size = (2 * motion.longestHalfSide) / unitsPerMeter;
    }
}
