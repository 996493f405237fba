import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import type { ITouchSide } from "../../core/touch.js";
import { isDynamic, upToRef } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { surfaceAndConditionAt } from "../../scene/precedence.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { isTeleport, type ITravelLimits } from "../../scene/teleport.js";
import { placementOf } from "../../scene/thin-instances.js";
import type { MovableTuning } from "../props/movable-options.js";
import type { RubKind } from "../props/prop.js";
import { Sustain } from "../props/sustain.js";
import { TouchLoop } from "../props/touch-loop.js";
import { createTouch, partyOf, type IMeeting, type IParty } from "../props/touches.js";
import { Outline } from "./outline.js";
import { Tread } from "./tread.js";
import { findGround, touchingGap } from "./underside.js";

const GROUND = {
    /** Seconds between rays while it keeps to the plane that the last one found. */
    recastSeconds: 0.06,
    /** Metres off that plane that call for a ray at once. A step in the ground as high as this is a kerb. */
    kerb: 0.03,
    /** Metres per second under which it is at rest. */
    leastSpeed: 0.1,
    /** Seconds over which speeds are averaged: networks and fixed steps move things in bursts. */
    smoothSeconds: 0.04,
    /** Seconds for which the speed of a fall is remembered, for the same reason. */
    fallSeconds: 0.2,
    /** Metres per second squared by which a fall may grow: a wheel that snaps down to its ray has not fallen. */
    fallGain: 60,
    /** Metres per second of slip from which a wheel skids. */
    skidSpeed: 1.5,
    /** The share of its travel that the slip must also exceed. */
    skidShare: 0.2,
    /** The share of its travel from which slip is a skid, however slowly it goes. */
    dragShare: 0.8,
    /** The cosine between axle and ground normal over which a cylinder stands on its end. */
    onEnd: 0.8,
} as const;
const TRAVEL: ITravelLimits = { speedFactor: 3, extraSpeed: 5, extraMeters: 0.5 };

const scratch = /* @__PURE__ */ new Vector3();

/** A wheel, a ball or a sledge that the game moves, judged by its motion against the ground under it. */
export class GroundMover implements IParty {
    readonly side: ITouchSide;
    readonly isDynamic = false;
    private readonly outline: Outline;
    private readonly tread: Tread;
    private readonly sustain = new Sustain<RubKind>();
    private readonly loop: TouchLoop;
    /** Between rays, the ground is taken for a plane that is fixed to the node last found. */
    private ground: IRayHit | null = null;
    private readonly groundPlacement = new Matrix();
    private sinceCast = 0;
    /** NaN at first, which counts as a teleport. */
    private readonly lastCenter = new Vector3().setAll(NaN);
    /** Scene units moved against the ground in this frame. */
    private readonly move = new Vector3();
    /** Metres between it and the ground: in the last frame, and at the last ray. */
    private gap = Infinity;
    private castGap = Infinity;
    private isTouching = false;
    /** Metres per second in the last frame, in any direction. */
    private lastSpeed = 0;
    /** Metres per second towards the ground, while over it. */
    private fall = 0;
    /** Metres per second, smoothed: along the ground, and of its underside against the ground. */
    private travel = 0;
    private slip = 0;
    /** What it last touched, and where. A loop outlasts the touch. */
    private other: IParty | null = null;
    private otherSurface?: string;
    private readonly position = new Vector3();
    private readonly normal = new Vector3();

    constructor(
        private readonly node: TransformNode,
        readonly tuning: MovableTuning,
        private readonly context: IDetectorContext,
        private readonly minHitSpeed: number,
    ) {
        this.side = { node, instanceIndex: 0, owner: tuning };
        this.outline = new Outline(node);
        this.tread = new Tread(this.outline);
        this.loop = new TouchLoop(context, (kind) => this.meet(kind, kind === "roll" ? this.travel : this.slip));
    }

    /** A cylinder that is longer than it is wide is a barrel or a log, and one on its end is a puck. */
    get isWheel(): boolean {
        const { axle, halves, radius } = this.outline;
        return axle >= 0 && halves[axle] <= radius && this.rolls;
    }

    private get rolls(): boolean {
        const { axes, axle, radius } = this.outline;
        return radius > 0 && (axle < 0 || Math.abs(axes[axle].dot(this.normal)) < GROUND.onEnd);
    }

    update(seconds: number): void {
        const { outline, move, sustain } = this;
        if (!outline.update()) {
            this.loop.stop();
            return;
        }
        this.rideGround();
        const meters = outline.center.subtractToRef(this.lastCenter, move).length() / this.context.unitsPerMeter;
        this.lastCenter.copyFrom(outline.center);
        if (isTeleport(meters, seconds, this.lastSpeed, TRAVEL)) {
            this.ground = null;
            this.fall = this.travel = this.slip = 0;
            move.setAll(0);
            sustain.release();
        }
        // A speed that holds for a second frame is real.
        this.lastSpeed = meters / seconds || 0;
        this.followGround(seconds);
        sustain.update(this.judgeRub(seconds), seconds);
        if (sustain.kind) {
            this.loop.play(sustain.kind, seconds);
        } else {
            this.loop.stop();
        }
    }

    dispose(): void {
        this.loop.stop();
    }

    /** Moves what is remembered along with the ground, so that a ride on a lift is no motion. */
    private rideGround(): void {
        const { ground, groundPlacement, lastCenter } = this;
        if (!ground || ground.node.isDisposed() || !ground.node.isEnabled()) {
            this.ground = null;
            return;
        }
        const placement = placementOf(ground.node, ground.instanceIndex);
        if (!placement.equals(groundPlacement)) {
            const change = Matrix.Invert(groundPlacement).multiply(placement);
            Vector3.TransformCoordinatesToRef(lastCenter, change, lastCenter);
            Vector3.TransformCoordinatesToRef(ground.point, change, ground.point);
            Vector3.TransformNormalToRef(ground.normal, change, ground.normal).normalize();
            groundPlacement.copyFrom(placement);
        }
    }

    /** Finds whether it touches the ground, and sounds a landing or a kerb. */
    private followGround(seconds: number): void {
        const { outline, move, ground: before, gap: lastGap, isTouching: wasTouching } = this;
        const { unitsPerMeter } = this.context;
        this.sinceCast += seconds;
        const hasMoved = move.lengthSquared() > 0;
        const isDue = this.sinceCast > GROUND.recastSeconds && (hasMoved || !wasTouching);
        this.gap = this.measureGap();
        const hasLeftPlane = !before || !wasTouching || Math.abs(this.gap - this.castGap) > GROUND.kerb;
        const isCast = isDue || (hasMoved && hasLeftPlane);
        if (isCast) {
            this.cast();
        }
        const { ground, gap } = this;
        const normal = ground?.normal ?? upToRef(this.node.getScene(), new Vector3());
        const reach = outline.reach(normal) / unitsPerMeter;
        const touching = touchingGap(reach, 1);
        const approach = -move.dot(normal) / unitsPerMeter / seconds;
        const hasBounced = approach < 0 && lastGap < touching + this.fall * seconds;
        this.isTouching = gap < touching;
        if (ground && (this.isTouching || hasBounced)) {
            this.touch(ground, isCast || !wasTouching);
            const step =
                before && this.sustain.kind && lastGap < reach ? stepBetween(before, ground) / unitsPerMeter : 0;
            const knock = step > GROUND.kerb ? this.travel * Math.min(1, step / reach) : 0;
            const speed = Math.max(this.fall, knock);
            if (speed > (this.tuning.minHitSpeed ?? this.minHitSpeed)) {
                this.context.sink.once(createTouch(this.context, this.meet("hit", speed)));
            }
        }
        const remembered = this.fall * Math.exp(-seconds / GROUND.fallSeconds);
        const plausible = Math.min(approach, this.fall + GROUND.fallGain * seconds);
        this.fall = this.isTouching || approach < 0 ? 0 : Math.max(plausible, remembered);
    }

    private cast(): void {
        const { outline } = this;
        // Deep enough to see the ground for two frames before a landing.
        const depth = Math.max(...outline.halves) + 3 * this.move.length();
        this.ground = findGround(this.node, outline, depth, this.context);
        this.gap = this.castGap = this.measureGap();
        this.sinceCast = 0;
        if (this.ground) {
            this.groundPlacement.copyFrom(placementOf(this.ground.node, this.ground.instanceIndex));
        }
    }

    private measureGap(): number {
        const { ground, outline } = this;
        if (!ground) {
            return Infinity;
        }
        const height = outline.center.subtractToRef(ground.point, scratch).dot(ground.normal);
        return (height - outline.reach(ground.normal)) / this.context.unitsPerMeter;
    }

    private touch(ground: IRayHit, mayBeNew: boolean): void {
        const { context, outline } = this;
        const { node, instanceIndex, point, normal } = ground;
        this.normal.copyFrom(normal);
        normal.scaleToRef(point.dot(normal) - outline.center.dot(normal), this.position).addInPlace(outline.center);
        if (!mayBeNew) {
            return;
        }
        this.side.size = (2 * Math.max(...outline.halves)) / context.unitsPerMeter;
        const isMover = isDynamic(node);
        const surface = surfaceAndConditionAt(context, { ...ground, part: ground, isMover }).surface?.name;
        if (surface !== this.otherSurface) {
            // The loop would take a quarter of a second to notice, which is metres of road.
            this.loop.stop();
            this.otherSurface = surface;
        }
        if (node !== this.other?.side.node || instanceIndex !== this.other.side.instanceIndex) {
            this.other = partyOf(node.getScene(), node, instanceIndex, context.unitsPerMeter);
        }
    }

    private judgeRub(seconds: number): RubKind | null {
        const { outline, move, normal } = this;
        normal.scaleAndAddToRef(-move.dot(normal), move);
        const toSpeed = 1 / (this.context.unitsPerMeter * seconds);
        const travel = move.length() * toSpeed;
        const treadSlip = outline.axle < 0 ? 0 : this.tread.slip(move) * toSpeed;
        if (!this.isTouching) {
            return null;
        }
        const slip = this.rolls ? treadSlip : travel;
        const share = 1 - Math.exp(-seconds / GROUND.smoothSeconds);
        this.travel += share * (travel - this.travel);
        this.slip += share * (slip - this.slip);
        if (Math.max(travel, slip) < GROUND.leastSpeed) {
            return null;
        }
        const skid = Math.min(
            Math.max(GROUND.skidSpeed, GROUND.skidShare * this.travel),
            GROUND.dragShare * this.travel,
        );
        return this.slip > skid ? "slide" : "roll";
    }

    private meet(kind: IMeeting["kind"], speed: number): IMeeting {
        const rim = (2 * Math.PI * this.outline.radius) / this.context.unitsPerMeter;
        return {
            kind,
            mover: this,
            other: this.other,
            position: this.position.clone(),
            normal: this.normal.clone(),
            speed,
            load: 1,
            turnRate: kind === "roll" ? speed / rim : undefined,
        };
    }
}

/** The height of a step between two points of ground. It is 0 where only the slope changes. */
function stepBetween(from: IRayHit, to: IRayHit): number {
    const way = to.point.subtractToRef(from.point, scratch);
    const [one, other] = [way.dot(from.normal), way.dot(to.normal)];
    return one * other > 0 ? Math.min(Math.abs(one), Math.abs(other)) : 0;
}
