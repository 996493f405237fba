import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import type { ITouchSide } from "../core/touch.js";
import { hasGeometry } from "../world/nodes.js";
import type { IDetectorContext } from "../world/surface-finder.js";
import { Motion } from "./motion.js";
import type { MovableTuning } from "./movable-options.js";
import { localPose } from "./poses.js";
import { edgeSpeed, edgeSpeedAlong, Swing } from "./swing.js";
import { TouchLoop } from "./touch-loop.js";
import type { IMeeting, IParty } from "./touches.js";
import { createTouch } from "./touches.js";

/** Metres across, for a node with no mesh in or under it. */
const DEFAULT_SIZE = 0.5;
/** A frame is a jump, as when a clip starts over, beyond this many times the last speed plus these metres per second. */
const JUMP_RATIO = 3;
const JUMP_SPEED = 1;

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
    private hasJumped = false;

    constructor(
        private readonly node: TransformNode,
        readonly tuning: MovableTuning,
        private readonly context: IDetectorContext,
        private readonly minHitSpeed: number,
    ) {
        this.measure();
        const { x, y, z } = this.motion.halfSize;
        this.side = { node, instanceIndex: 0, owner: tuning, size: (2 * Math.max(x, y, z)) / context.unitsPerMeter };
        this.loop = new TouchLoop(context, (kind) => this.meet(kind, this.swing.speed));
        this.motion.place(this.readOrigin(), localPose(node).rotation);
    }

    update(seconds: number): void {
        const { motion, swing, context } = this;
        const { unitsPerMeter } = context;
        motion.advance(this.readOrigin(), localPose(this.node).rotation, seconds);
        const speed = edgeSpeed(motion, motion.previous);
        const jumps = edgeSpeed(motion, motion) > JUMP_RATIO * speed + JUMP_SPEED * unitsPerMeter;
        // A speed that holds for a second frame is real.
        this.hasJumped = jumps && !this.hasJumped;
        if (this.hasJumped) {
            motion.copyFrom(motion.previous);
        }
        const stop = swing.findStop(speed, speed - edgeSpeedAlong(motion, motion, motion.previous)) / unitsPerMeter;
        swing.move(motion, motion, seconds, unitsPerMeter);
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

    /** Its position against its parent, at the scale of the world. */
    private readOrigin(): Vector3 {
        const scale = (this.node.parent as TransformNode | null)?.absoluteScaling ?? Vector3.OneReadOnly;
        const { x, y, z } = this.node.position;
        return scratch.set(x * Math.abs(scale.x), y * Math.abs(scale.y), z * Math.abs(scale.z));
    }

    private measure(): void {
        const { node, motion } = this;
        const toLocal = node.computeWorldMatrix(true).clone().invert();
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
        if (low.x <= high.x) {
            const { x, y, z } = node.absoluteScaling;
            const scale = new Vector3(Math.abs(x), Math.abs(y), Math.abs(z));
            motion.setLocalCenter(Vector3.CenterToRef(low, high, this.middle).multiply(scale));
            high.subtract(this.middle).multiplyToRef(scale, motion.halfSize);
        } else {
            motion.halfSize.setAll((DEFAULT_SIZE / 2) * this.context.unitsPerMeter);
        }
    }
}
