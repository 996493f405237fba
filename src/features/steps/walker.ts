import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { clamp } from "../../core/range.js";
import type { Touch } from "../../core/touch.js";
import type { IWader } from "../../scene/liquid-finder.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { surfaceAndConditionAt } from "../../scene/precedence.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { AnimatedGait } from "../rigs/animated-gait.js";
import type { IFoot } from "../rigs/character.js";
import { maySameLeg } from "../rigs/rig-nodes.js";
import { advanceByDistance, advanceByTime, naturalStride, standingCadence } from "./cadence.js";
import type { FlightChange } from "./flight.js";
import { Footing } from "./footing.js";
import { StepPairing } from "./step-pairing.js";
import { STEPS, WARNINGS } from "./thresholds.js";
import type { IWalkerSettings } from "./walker-settings.js";
import { WalkingLoop } from "./walking-loop.js";

/** Turns one behavior's movement and animation into touches. */
export class Walker {
    readonly footing: Footing;
    private readonly loop: WalkingLoop;
    private readonly pairing = new StepPairing();
    private cadence = standingCadence();
    /** The last step of each animated foot that is still down. */
    private readonly planted = new Map<Node, Touch>();
    private lastStep: Touch | null = null;
    private lifting: { touch: Touch; time: number } | null = null;
    /** Null in a scene with no liquid. */
    private wader: IWader | null = null;
    stepCount = 0;
    private isRunning = false;
    private hasReportedFault = false;
    /** Seconds. */
    private time = 0;
    private landedAt = -Infinity;

    constructor(
        readonly node: Node,
        private readonly behavior: IWalkerSettings,
        private readonly context: IDetectorContext,
    ) {
        this.footing = new Footing(node, behavior, context);
        this.loop = new WalkingLoop(context.sink, () => this.touchAt(this.footing.stance.soles.clone()));
    }

    advance(seconds: number): void {
        const { behavior, footing } = this;
        this.time += seconds;
        const { gait } = behavior;
        if (this.isActive) {
            this.followGround(seconds, behavior.mode === "animation" && !this.isSwimming && !!gait?.isStepping);
        } else {
            footing.forget();
        }
        if (gait) {
            this.followClips(gait, seconds);
        }
        // Step by distance when the clips cannot time the steps: they have a fault, or the walker swims.
        const mode = behavior.mode === "animation" && (gait?.fault || this.isSwimming) ? "distance" : behavior.mode;
        this.followCadence(mode, seconds);
        if (this.lifting && this.time >= this.lifting.time) {
            this.context.sink.lift(this.lifting.touch);
            this.lifting = null;
        }
    }

    stepByHand(footNode?: Node): void {
        if (!this.isActive) {
            return;
        }
        this.footing.refresh();
        if (!this.pairing.isEcho(this.time, true, footNode)) {
            const known =
                footNode && this.behavior.knownGait?.knownFeet.find((foot) => maySameLeg(foot.node, footNode));
            this.step(footNode, known?.isLeft);
        }
    }

    stop(): void {
        this.loop.stop();
    }

    get isActive(): boolean {
        return this.behavior.enabled && this.node.isEnabled();
    }

    private get isSwimming(): boolean {
        return this.wader?.isSwimming === true;
    }

    /** Metres per second. */
    get speed(): number {
        const { behavior } = this;
        if (behavior.desiredSpeed !== null) {
            return clamp(Math.abs(behavior.desiredSpeed), 0, Number.MAX_VALUE);
        }
        const { speed } = this.footing.pace;
        if (speed > 0 || behavior.mode !== "animation") {
            return speed;
        }
        return (behavior.knownGait?.groundSpeed ?? 0) / this.context.unitsPerMeter;
    }

    /** Metres per second. Size alone is a poor guide: a dog walks as fast as a person, and a dinosaur runs slowly. */
    private get runSpeed(): number {
        const { givenRunSpeed, runSpeed, mode, knownGait } = this.behavior;
        const clip = givenRunSpeed === null && mode === "animation" ? knownGait?.leader : null;
        if (clip?.shows === "walk") {
            return Math.max(runSpeed, STEPS.runSpeed, (STEPS.briskestWalk * clip.speed) / this.context.unitsPerMeter);
        }
        return clip?.shows === "run" && clip.speedRatio >= STEPS.slowestRun ? 0 : runSpeed;
    }

    /** Metres. */
    private get stride(): number {
        const { stride, state, scale } = this.behavior;
        if (this.isSwimming) {
            return scale * STEPS.stroke;
        }
        return stride ?? scale * (state === "climb" ? STEPS.climbingStride : naturalStride(this.speed / scale));
    }

    private followGround(seconds: number, stepsByClip: boolean): void {
        const changes = this.footing.advance(seconds, stepsByClip);
        this.followLiquids(seconds);
        if (this.behavior.mode !== "manual" && !this.wader?.isBuoyed) {
            changes.forEach((change) => this.jumpOrLand(change));
        }
    }

    /** Times the steps of the modes that use no clip. */
    private followCadence(mode: IWalkerSettings["mode"], seconds: number): void {
        const { behavior, footing } = this;
        const isMoving = this.isActive && !footing.flight.isAirborne && this.speed > 0;
        const isUnderWay = isMoving && (footing.pace.isSettled || behavior.desiredSpeed !== null);
        let isLooping = false;
        if (mode === "loop" && isUnderWay) {
            isLooping = this.loop.advance(seconds, footing.stance.soles, this.speed);
        } else {
            this.loop.stop();
        }
        if (mode === "distance" && isMoving) {
            const meters = behavior.desiredSpeed === null ? footing.pace.travel : this.speed * seconds;
            if (advanceByDistance(this.cadence, meters, this.stride)) {
                this.stepInTurn();
            }
        } else if (mode === "interval" || mode === "loop") {
            if (advanceByTime(this.cadence, seconds, behavior.interval, isUnderWay && !isLooping)) {
                this.stepInTurn();
            }
        }
    }

    private followLiquids(seconds: number): void {
        const { node, behavior, footing, context } = this;
        const liquids = context.surfaces.liquids?.();
        this.wader = liquids
            ? (this.wader ?? liquids.createWader({ node, instanceIndex: 0, owner: behavior }, context.sink))
            : null;
        this.wader?.advance(seconds, footing.stance, footing.gap, footing.speed);
        if (this.isSwimming) {
            // The liquid bears the walker, and has ended its fall.
            footing.flight.reset(0, footing.stance.scale);
        }
    }

    private followClips(gait: AnimatedGait, seconds: number): void {
        if (this.behavior.mode !== "animation") {
            // Steps in the other modes are placed at the feet too.
            gait.seekFeet();
            return;
        }
        // Advance it while disabled too, or the footfalls passed meanwhile would sound afterwards.
        gait.advance(seconds, this.onStrike, this.onLift);
        if (!this.hasReportedFault && this.time > WARNINGS.rigSeconds && gait.fault) {
            this.hasReportedFault = true;
            const message = `The FootstepBehavior on "${this.node.name}" steps by distance: ${gait.fault}`;
            this.context.reportError(new Error(message));
        }
    }

    private readonly onStrike = (foot: IFoot | null): void => {
        const isLanding = this.time - this.landedAt < STEPS.landingSeconds;
        if (this.isActive && !isLanding && !this.isSwimming && !this.pairing.isEcho(this.time, false, foot?.node)) {
            this.step(foot?.node, foot?.isLeft);
        }
    };

    private readonly onLift = (foot: IFoot): void => {
        const touch = this.planted.get(foot.node);
        this.planted.delete(foot.node);
        if (touch && this.isActive && !this.footing.flight.isAirborne) {
            this.context.sink.lift(touch);
        }
    };

    private stepInTurn(): void {
        if (this.pairing.isEcho(this.time, false)) {
            return;
        }
        const feet = this.behavior.knownGait?.knownFeet ?? [];
        const foot: IFoot | undefined = feet[this.stepCount % feet.length];
        this.lifting = this.lastStep && { touch: this.lastStep, time: this.time + STEPS.liftDelay };
        this.step(foot?.node, foot?.isLeft);
    }

    private step(foot?: Node, isLeft?: boolean): void {
        if (this.footing.flight.isAirborne) {
            return;
        }
        const { soles, up, unit } = this.footing.stance;
        const left = up.cross(this.heading()).scaleInPlace(this.node.getScene().useRightHandedSystem ? 1 : -1);
        const offset =
            (foot && this.footing.stance.positionOf(foot))?.subtractInPlace(soles) ??
            left.scale(((isLeft ?? this.stepCount % 2 === 0) ? 1 : -1) * STEPS.halfTrack * unit);
        const touch = this.touchAt(up.scaleAndAddToRef(-offset.dot(up), offset).add(soles));
        if (touch) {
            touch.foot = foot;
            touch.isLeftFoot = isLeft ?? offset.dot(left) > 0;
            this.stepCount++;
            this.wader?.drip();
            this.lastStep = touch;
            if (foot) {
                this.planted.set(foot, touch);
            }
            this.context.sink.once(touch);
        }
    }

    private jumpOrLand(state: FlightChange): void {
        const { stance, flight } = this.footing;
        const touch = this.touchOn(this.footing.groundBelow(), stance.soles.clone(), state);
        this.lastStep = null;
        this.planted.clear();
        if (state === "land") {
            touch.speed = flight.landingSpeed;
            this.landedAt = this.time;
            this.cadence = { strides: 0, wait: this.behavior.interval };
        }
        this.context.sink.once(touch);
    }

    /** Null in the air. */
    private touchAt(point: Vector3): Touch | null {
        const ground = this.isSwimming ? null : this.footing.groundUnder(point);
        return ground === "air" ? null : this.touchOn(ground, point);
    }

    private touchOn(ground: IRayHit | null, point: Vector3, change?: FlightChange): Touch {
        const { behavior, context, speed } = this;
        const position = ground?.point.clone() ?? point;
        const normal = (ground?.normal ?? this.footing.stance.up).clone();
        const { surface, condition } = surfaceAndConditionAt(
            context,
            {
                node: ground?.node ?? null,
                instanceIndex: ground?.instanceIndex,
                part: ground ?? undefined,
                point: position,
                normal,
            },
            behavior.condition,
        );
        this.isRunning = speed >= this.runSpeed * (this.isRunning ? STEPS.runHold : 1);
        const touch: Touch = {
            kind: "step",
            state: change ?? behavior.state ?? (this.isRunning ? "run" : "walk"),
            surface: surface?.name,
            surfaceFound: surface,
            condition,
            striker: behavior.striker ?? undefined,
            mover: { node: this.node, instanceIndex: 0, owner: behavior },
            other: ground && { node: ground.node, instanceIndex: ground.instanceIndex },
            position,
            normal,
            speed,
            heading: this.heading(),
        };
        this.wader?.soak(touch, behavior);
        return touch;
    }

    private heading(): Vector3 {
        const { pace, stance } = this.footing;
        return pace.speed > 0 && this.behavior.state !== "climb" ? pace.heading.clone() : stance.facing();
    }
}
