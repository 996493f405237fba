import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { isWithin } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { Carriage } from "./carriage.js";
import { Flight, type FlightChange, NO_CHANGE, SKIMMING, TOUCHING } from "./flight.js";
import { GroundProbe } from "./ground-probe.js";
import { MoveRhythm } from "./move-rhythm.js";
import { Pace } from "./pace.js";
import { Stance } from "./stance.js";
import type { IWalkerSettings } from "./walker-settings.js";

/** Metres moved along the ground, and off its plane, after which the ground is looked for again. */
const PROBE_ALONG = 0.4;
const PROBE_ACROSS = 0.03;
/** Metres. Where clips time the steps, a late look cannot add one, and each step looks for itself. */
const PROBE_ALONG_ANIMATED = 2;
/** Metres: how far below a walker a level is looked for. */
const DEEPEST = 1000;
/** Metres by which a ray is moved for a second try: it may have slipped through the seam between two blocks. */
const SEAM = 0.01;
/** Rays around the walker's rim, for when its middle is past a ledge or over a lower stair. */
const RIM_RAYS = 6;
/** A move is a teleport when it is this many metres longer than a sprint, or twice the last speed, would explain. */
const TELEPORT = 0.4;
/** Metres per second. */
const SPRINT = 12;
/** Metres per second below which a frame's move is rounding, as on a moving platform. */
const STILL = 0.02;

/**
 * Follows one walker over the ground. Between rays it takes the ground for a plane fixed to the node last found,
 * so a frame of standing, riding or level walking costs no ray. The lengths above are a person's, and are scaled.
 */
export class Footing {
    readonly stance: Stance;
    readonly flight = new Flight();
    private readonly rhythm = new MoveRhythm();
    readonly pace = new Pace(this.rhythm);
    /** Metres per second in the last frame, in any direction; null if it was put where it is. */
    speed: number | null = null;
    /** What is below the walker, however far; or what it climbs. */
    ground: IRayHit | null = null;
    private readonly probe: GroundProbe;
    private readonly carriage: Carriage;
    /** Between the soles and `ground`, in units of `stance.unit`. */
    private clearance = 0;
    private lastStoodOn: Node | null = null;
    /** The scale at which the walker was placed; 0 until it is. */
    private placedScale = 0;
    private isClimbing = false;
    /** Metres per second. */
    private lastSpeed = 0;
    private readonly lastSoles = new Vector3();
    /** Scene units moved against the ground: in the last frame, and since the last probe. */
    private readonly move = new Vector3();
    private readonly drift = new Vector3();

    constructor(
        node: Node,
        private readonly behavior: IWalkerSettings,
        private readonly context: IDetectorContext,
    ) {
        this.stance = new Stance(node, behavior, context.unitsPerMeter);
        this.carriage = new Carriage(node, behavior, this.stance);
        this.probe = new GroundProbe(node, behavior, this.stance, this.carriage, context);
    }

    /** The next frame starts afresh, wherever the walker then is. */
    forget(): void {
        this.placedScale = 0;
    }

    /** `stepsByClip` is true while a clip times the steps. */
    advance(seconds: number, stepsByClip: boolean): readonly FlightChange[] {
        const { stance, rhythm, move, drift } = this;
        const { unitsPerMeter } = this.context;
        stance.update(seconds);
        const { soles, up, unit, scale } = stance;
        const isGroundGone = this.ground !== null && !exists(this.ground.node);
        const normal = this.ground?.normal ?? up;
        const wasRiding = this.carriage.vehicle !== null;
        soles.subtractToRef(this.lastSoles, move);
        this.carriage.subtractFrom(move, this.lastSoles, isGroundGone ? null : this.ground, seconds);
        const isRiding = this.carriage.vehicle !== null;
        if (stance.legs && this.ground && !this.isClimbing && !isRiding) {
            const offPlane = (drift.dot(normal) + move.dot(normal)) / Math.max(normal.dot(up), 0.5);
            up.scaleAndAddToRef(stance.crouchBy(-this.clearance * unit - offPlane), move);
        }
        this.lastSoles.copyFrom(soles);

        const meters = move.length() / unitsPerMeter;
        const rise = move.dot(up);
        rhythm.advance(seconds, this.placedScale > 0 && meters > STILL * scale * seconds);
        const isTeleport = this.isTeleport(meters, Math.abs(rise) / unitsPerMeter, seconds);
        if (rhythm.hasMoved || !rhythm.isWaiting) {
            // If it keeps up the speed of a teleport, that was a very fast start.
            const speed = meters / rhythm.span;
            this.lastSpeed = this.placedScale > 0 && (!isTeleport || speed < 4 * this.sprint) ? speed : 0;
        }
        this.speed = isTeleport || this.placedScale === 0 ? null : this.lastSpeed;
        // A parent is known for the walker's body only once it moves.
        const isOnItself = isWithin(this.ground?.node, this.carriage.body);
        if (isTeleport || isOnItself || this.isOutOfDate || (wasRiding && !isRiding)) {
            this.pace.skip();
            this.place();
            return NO_CHANGE;
        }
        if (this.isClimbing) {
            this.pace.advance(seconds, move.scaleInPlace(1 / unitsPerMeter), scale);
            return NO_CHANGE;
        }

        const parting = move.dot(normal);
        drift.addInPlace(move);
        const along = stepsByClip ? PROBE_ALONG_ANIMATED : PROBE_ALONG;
        if (isGroundGone || Math.abs(drift.dot(normal)) > PROBE_ACROSS * unit || drift.length() > along * unit) {
            this.findGround(rise > 0);
        }
        this.pace.advance(seconds, up.scaleAndAddToRef(-rise, move).scaleInPlace(1 / unitsPerMeter), scale);
        if (isRiding) {
            // The road may drop away under a vehicle, but the rider has not left it.
            this.flight.reset(0, scale);
            return NO_CHANGE;
        }
        return this.flight.advance(seconds, rhythm.span, this.clearance, rise / unit, parting / unit);
    }

    /** Brings the stance up to date between frames. */
    refresh(): void {
        this.stance.update(0);
        const meters = Vector3.Distance(this.stance.soles, this.lastSoles) / this.context.unitsPerMeter;
        if (this.isOutOfDate || this.isTeleport(meters, 0, this.rhythm.period)) {
            this.place();
        }
    }

    /** Scene units from the soles down to what bears the walker, or would. */
    get gap(): number {
        const isHeld = this.isClimbing || this.carriage.vehicle !== null;
        return isHeld ? 0 : this.ground ? this.clearance * this.stance.unit : Infinity;
    }

    /** What the walker jumps from or lands on. */
    groundBelow(): IRayHit | null {
        return this.ground && this.probe.cover(this.ground);
    }

    /**
     * The ground for a foot at `point`: what is under it or, if it hangs over an edge, what bears the walker.
     * Null in a scene with no ground; "air" when nothing bears the walker.
     */
    groundUnder(point: Vector3): IRayHit | null | "air" {
        if (this.isClimbing) {
            this.standOn(this.probe.castAhead(point));
            return this.ground;
        }
        const found = this.probe.cast(point, SKIMMING);
        const hit = found && this.probe.cover(found);
        const { vehicle } = this.carriage;
        if (vehicle && !isWithin(hit?.node, vehicle)) {
            return { node: vehicle, instanceIndex: 0, point, normal: this.stance.up };
        }
        if (!found || found.node !== this.ground?.node || found.instanceIndex !== this.ground.instanceIndex) {
            this.findGround(false);
        }
        return hit ?? (this.clearance > this.flight.reach ? "air" : this.groundBelow());
    }

    /** Metres per second. Small animals are fast for their size. */
    private get sprint(): number {
        return SPRINT * Math.max(1, this.stance.scale);
    }

    /** Whether the walker is unplaced, has changed size, or has got on or off a ladder. */
    private get isOutOfDate(): boolean {
        const growth = this.placedScale / this.stance.scale;
        return growth < 0.8 || growth > 1.25 || this.isClimbing !== (this.behavior.state === "climb");
    }

    /** `meters` is the whole move, and `upright` its part along `up`. True of NaN too, which so travels no further. */
    private isTeleport(meters: number, upright: number, seconds: number): boolean {
        const { span, isOpening } = this.rhythm;
        const margin = TELEPORT * this.stance.scale;
        const speed = Math.max(this.sprint, 2 * this.lastSpeed);
        // From a stand, only a jump gets the benefit of the doubt: a first packet and a short teleport look alike.
        const isTooFar = isOpening && meters - upright > margin + speed * seconds;
        return isTooFar || !(meters <= margin + speed * Math.max(span, seconds));
    }

    private place(): void {
        const { stance } = this;
        this.isClimbing = this.behavior.state === "climb";
        this.placedScale = stance.scale;
        if (this.isClimbing) {
            this.standOn(this.probe.castAhead(stance.soles));
            this.clearance = 0;
        } else {
            stance.tuckLegs();
            this.findGround(false);
        }
        this.lastSoles.copyFrom(stance.soles);
        this.flight.reset(this.clearance, stance.scale);
    }

    private findGround(isRising: boolean): void {
        const { stance } = this;
        const { soles, up, radius, unit } = stance;
        const isSeekingLedge = !this.flight.isAirborne || !isRising;
        let ground = this.probe.cast(soles, DEEPEST);
        if (!ground && this.ground) {
            ground = this.probe.cast(new Vector3().setAll(SEAM * unit).addInPlace(soles), DEEPEST);
        }
        if (stance.legs) {
            const gap = ground ? this.clearanceOver(ground, radius) * unit : Infinity;
            up.scaleAndAddToRef(stance.crouchBy(-gap), this.lastSoles);
        }
        let clearance = ground ? this.clearanceOver(ground, radius) : Infinity;
        const isLevelless = !ground && !this.behavior.controller && !(this.lastStoodOn && exists(this.lastStoodOn));
        if (clearance > TOUCHING && isSeekingLedge && !isLevelless) {
            const { heading } = this.pace;
            const ahead = heading.lengthSquared() > 0 && Math.abs(heading.dot(up)) < 0.1 ? heading : stance.facing();
            const aside = up.cross(ahead);
            for (let ray = 0; ray < RIM_RAYS && clearance > TOUCHING; ray++) {
                const angle = (2 * Math.PI * ray) / RIM_RAYS;
                const rim = ahead.scale(radius * Math.cos(angle)).addInPlace(soles);
                const hit = this.probe.cast(aside.scaleAndAddToRef(radius * Math.sin(angle), rim), SKIMMING);
                if (hit && this.clearanceOver(hit, 0) < clearance) {
                    ground = hit;
                    clearance = this.clearanceOver(hit, 0);
                }
            }
        }
        this.clearance = isLevelless ? 0 : clearance;
        this.standOn(ground);
        if (ground && clearance <= SKIMMING) {
            this.lastStoodOn = ground.node;
        }
    }

    private standOn(ground: IRayHit | null): void {
        this.ground = ground;
        this.drift.setAll(0);
        if (ground) {
            this.carriage.standOn(ground);
        }
    }

    /** In units of `stance.unit`. On a slope, a rounded bottom of `radius` touches while its lowest point is well clear. */
    private clearanceOver({ point, normal }: IRayHit, radius: number): number {
        const { soles, up, unit, hover } = this.stance;
        const gap = soles.dot(up) - point.dot(up) - hover;
        // Steeper than 60°, it is a wall.
        return (gap - radius * (1 / Math.max(normal.dot(up), 0.5) - 1)) / unit;
    }
}

function exists(node: Node): boolean {
    return !node.isDisposed() && node.isEnabled();
}
