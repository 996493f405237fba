import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { isWithin } from "../../scene/nodes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { slownessOf } from "../../scene/scale.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { isTeleport } from "../../scene/teleport.js";
import { Carriage } from "./carriage.js";
import { Flight, type FlightChange, NO_CHANGE } from "./flight.js";
import { GroundProbe } from "./ground-probe.js";
import { MoveRhythm } from "./move-rhythm.js";
import { Pace } from "./pace.js";
import { Stance } from "./stance.js";
import { FLIGHT, GROUND, TRAVEL } from "./thresholds.js";
import type { IWalkerSettings } from "./walker-settings.js";

type FootingState =
    /** Where it stands is not known: it is new, or has been disabled. */
    | { readonly name: "unplaced" }
    /** It holds on to `ground`. `scale` is the walker's size when it was placed. */
    | { readonly name: "climbing"; readonly scale: number }
    /** On the ground or over it. `clearance` is the gap under the soles, in units of `stance.unit`. */
    | { readonly name: "afoot"; readonly scale: number; clearance: number };

type Afoot = Extract<FootingState, { name: "afoot" }>;

/**
 * Follows one walker over the ground. Between rays it takes the ground for a plane fixed to the node last found,
 * so a frame of standing, riding or level walking costs no ray.
 */
export class Footing {
    readonly stance: Stance;
    readonly flight: Flight;
    private readonly rhythm = new MoveRhythm();
    readonly pace = new Pace(this.rhythm);
    /** Metres per second in the last frame, in any direction; null if it was just placed or teleported. */
    speed: number | null = null;
    /** What is below the walker, however far; or what it climbs. */
    ground: IRayHit | null = null;
    private readonly probe: GroundProbe;
    private readonly carriage: Carriage;
    private state: FootingState = { name: "unplaced" };
    private lastStoodOn: Node | null = null;
    /** Metres per second. */
    private lastSpeed = 0;
    /** `stance.depth` when the walker was placed. */
    private placedDepth = 0;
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
        this.flight = new Flight(() => slownessOf(node.getScene(), context.unitsPerMeter));
        this.carriage = new Carriage(node, behavior, this.stance);
        this.probe = new GroundProbe(node, behavior, this.stance, this.carriage, context);
    }

    /** The next frame starts afresh, wherever the walker then is. */
    forget(): void {
        this.state = { name: "unplaced" };
    }

    /** `stepsByClip` is true while a clip times the steps. */
    advance(seconds: number, stepsByClip: boolean): readonly FlightChange[] {
        const { state, stance, move } = this;
        const wasRiding = this.isRiding;
        stance.update(seconds);
        this.measureMove(seconds);
        const hasTeleported = this.measureSpeed(seconds);
        // A parent is recognised as the walker's own body only once it moves, and may have been taken for ground.
        const isOnItself = isWithin(this.ground?.node, this.carriage.body);
        const hasDismounted = wasRiding && !this.isRiding;
        if (state.name === "unplaced" || this.isOutOfDate || hasTeleported || isOnItself || hasDismounted) {
            this.pace.skip();
            this.place();
            return NO_CHANGE;
        }
        if (state.name === "climbing") {
            this.pace.advance(seconds, move.scaleInPlace(1 / this.context.unitsPerMeter), stance.scale);
            return NO_CHANGE;
        }
        return this.advanceAfoot(state, seconds, stepsByClip);
    }

    /** Brings the stance up to date between frames. */
    refresh(): void {
        this.stance.update(0);
        const meters = Vector3.Distance(this.stance.soles, this.lastSoles) / this.context.unitsPerMeter;
        if (this.isOutOfDate || this.isTeleport(meters, 0, this.rhythm.period)) {
            this.place();
        }
    }

    /** Scene units from the soles down to the ground; 0 while the walker climbs or rides. */
    get gap(): number {
        const { state } = this;
        if (state.name === "climbing" || this.isRiding) {
            return 0;
        }
        return state.name === "afoot" && this.ground ? state.clearance * this.stance.unit : Infinity;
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
        const { state } = this;
        if (state.name !== "afoot") {
            this.standOn(this.probe.castAhead(point));
            return this.ground;
        }
        const found = this.probe.cast(point, GROUND.skimming);
        const hit = found && this.probe.cover(found);
        const { vehicle } = this.carriage;
        if (vehicle && !isWithin(hit?.node, vehicle)) {
            return { node: vehicle, instanceIndex: 0, point, normal: this.stance.up };
        }
        const { ground } = this;
        if (
            !found ||
            found.node !== ground?.node ||
            found.instanceIndex !== ground.instanceIndex ||
            this.isSunken(found)
        ) {
            this.findGround(state, false);
        }
        if (found && !this.isSunken(found)) {
            return hit;
        }
        return !found && state.clearance > this.flight.reach ? "air" : this.groundBelow();
    }

    /** Whether a point lies below the ground that bears the walker, as a road does beside a kerb. */
    private isSunken({ point }: IRayHit): boolean {
        const { ground, stance } = this;
        return !!ground && ground.point.subtract(point).dot(ground.normal) > FLIGHT.lowestStair * stance.unit;
    }

    private get isRiding(): boolean {
        return this.carriage.vehicle !== null;
    }

    private get isGroundGone(): boolean {
        return this.ground !== null && !exists(this.ground.node);
    }

    /** Metres per second. It is not scaled down, as small animals are fast for their size. */
    private get sprint(): number {
        return TRAVEL.sprint * Math.max(1, this.stance.scale);
    }

    /** Whether the walker is unplaced, has changed size or the place of its soles, or has got on or off a ladder. */
    private get isOutOfDate(): boolean {
        const { state, stance } = this;
        return (
            state.name === "unplaced" ||
            Math.max(state.scale / stance.scale, stance.scale / state.scale) > GROUND.resized ||
            Math.abs(stance.depth - this.placedDepth) > GROUND.touching * stance.unit ||
            (state.name === "climbing") !== (this.behavior.state === "climb")
        );
    }

    /** Sets `move` to the walker's own move in this frame, without being carried and without a camera's crouch. */
    private measureMove(seconds: number): void {
        const { state, stance, ground, move, drift } = this;
        const { soles, up, unit } = stance;
        soles.subtractToRef(this.lastSoles, move);
        this.carriage.subtractFrom(move, this.lastSoles, this.isGroundGone ? null : ground, seconds);
        if (stance.legs && ground && state.name === "afoot" && !this.isRiding) {
            const { normal } = ground;
            const offPlane = (drift.dot(normal) + move.dot(normal)) / Math.max(normal.dot(up), GROUND.steepest);
            up.scaleAndAddToRef(stance.crouchBy(-state.clearance * unit - offPlane), move);
        }
        this.lastSoles.copyFrom(soles);
    }

    /** Sets `speed` from `move`. Returns whether the move was a teleport. */
    private measureSpeed(seconds: number): boolean {
        const { stance, rhythm, move } = this;
        const { unitsPerMeter } = this.context;
        const isPlaced = this.state.name !== "unplaced";
        const meters = move.length() / unitsPerMeter;
        rhythm.advance(seconds, isPlaced && meters > TRAVEL.still * stance.scale * seconds);
        const hasTeleported = this.isTeleport(meters, Math.abs(move.dot(stance.up)) / unitsPerMeter, seconds);
        if (rhythm.hasMoved || !rhythm.isWaiting) {
            // A teleport may be a very fast start. Keeping its speed lets the next such move count as travel.
            const speed = meters / rhythm.span;
            this.lastSpeed = isPlaced && (!hasTeleported || speed < TRAVEL.fastestStart * this.sprint) ? speed : 0;
        }
        const lifeSpeed = this.lastSpeed * (this.flight.isAirborne ? this.flight.slowness() : 1);
        this.speed = isPlaced && !hasTeleported ? lifeSpeed : null;
        return hasTeleported;
    }

    /** `meters` is the whole move, and `vertical` its part along `up`. */
    private isTeleport(meters: number, vertical: number, seconds: number): boolean {
        const { span, isOpening } = this.rhythm;
        const { speedFactor } = TRAVEL;
        const limits = { speedFactor, extraSpeed: 0, extraMeters: TRAVEL.teleportMargin * this.stance.scale };
        // However slow it was, it may have broken into a sprint.
        const speed = Math.max(this.lastSpeed, this.sprint / speedFactor);
        // A first network packet and a short teleport look alike, so a first level move must fit in one frame.
        return (
            isTeleport(meters, Math.max(span, seconds), speed, limits) ||
            (isOpening && isTeleport(meters - vertical, seconds, speed, limits))
        );
    }

    private advanceAfoot(state: Afoot, seconds: number, stepsByClip: boolean): readonly FlightChange[] {
        const { move, drift } = this;
        const { up, unit, scale } = this.stance;
        const normal = this.ground?.normal ?? up;
        const rise = move.dot(up);
        const parting = move.dot(normal);
        drift.addInPlace(move);
        const along = stepsByClip ? GROUND.recastAlongByClip : GROUND.recastAlong;
        if (
            this.isGroundGone ||
            Math.abs(drift.dot(normal)) > GROUND.recastAcross * unit ||
            drift.length() > along * unit
        ) {
            this.findGround(state, rise > 0);
        }
        const levelMeters = up.scaleAndAddToRef(-rise, move).scaleInPlace(1 / this.context.unitsPerMeter);
        this.pace.advance(seconds, levelMeters, scale);
        if (this.isRiding) {
            // The road may drop away under a vehicle, but the rider has not left it.
            this.flight.reset(0, scale);
            return NO_CHANGE;
        }
        return this.flight.advance(seconds, this.rhythm.span, state.clearance, rise / unit, parting / unit);
    }

    private place(): void {
        const { stance } = this;
        const { scale } = stance;
        this.placedDepth = stance.depth;
        if (this.behavior.state === "climb") {
            this.state = { name: "climbing", scale };
            this.standOn(this.probe.castAhead(stance.soles));
            this.flight.reset(0, scale);
        } else {
            this.state = { name: "afoot", scale, clearance: Infinity };
            stance.tuckLegs();
            this.findGround(this.state, false);
            this.flight.reset(this.state.clearance, scale);
        }
        this.lastSoles.copyFrom(stance.soles);
    }

    private findGround(state: Afoot, isRising: boolean): void {
        const { stance } = this;
        const { soles, up, radius, unit } = stance;
        let ground = this.probe.cast(soles, GROUND.deepest);
        if (!ground && this.ground) {
            ground = this.probe.cast(new Vector3().setAll(GROUND.seam * unit).addInPlace(soles), GROUND.deepest);
        }
        if (stance.legs) {
            up.scaleAndAddToRef(stance.crouchBy(-this.clearanceOver(ground, radius) * unit), this.lastSoles);
        }
        // In a scene with no ground at all, the walker steps where it is.
        const hasLevel = ground || this.behavior.controller || (this.lastStoodOn && exists(this.lastStoodOn));
        state.clearance = hasLevel ? this.clearanceOver(ground, radius) : 0;
        const overMiddle = state.clearance;
        const mayBeOnLedge = !this.flight.isAirborne || !isRising;
        for (let ray = 0; mayBeOnLedge && ray < GROUND.rimRays && state.clearance > GROUND.touching; ray++) {
            const hit = this.probe.cast(this.rimPoint(ray / GROUND.rimRays), GROUND.skimming);
            const clearance = this.clearanceOver(hit, 0);
            if (clearance < state.clearance) {
                ground = hit;
                state.clearance = clearance;
            }
        }
        if (
            !this.flight.isAirborne &&
            state.clearance > GROUND.touching &&
            overMiddle - state.clearance < FLIGHT.lowestStair
        ) {
            state.clearance = this.clearanceOverNextStair(state.clearance);
        }
        this.standOn(ground);
        if (ground && state.clearance <= GROUND.skimming) {
            this.lastStoodOn = ground.node;
        }
    }

    /**
     * Games lift a walker onto a stair before it gets there, which would look like a jump from the ground below. Returns
     * the clearance over the first stair ahead, or `clearance` if there is none.
     */
    private clearanceOverNextStair(clearance: number): number {
        for (let radii = 2; radii <= GROUND.stairReach; radii++) {
            const ahead = this.clearanceOver(this.probe.cast(this.rimPoint(0, radii), GROUND.skimming), 0);
            if (clearance - ahead > FLIGHT.lowestStair) {
                return clearance - ahead > GROUND.skimming ? clearance : ahead;
            }
        }
        return clearance;
    }

    /** A point some radii from the walker's soles, `turns` of a circle round from straight ahead. */
    private rimPoint(turns: number, radii = 1): Vector3 {
        const { soles, up } = this.stance;
        const radius = radii * this.stance.radius;
        const { heading } = this.pace;
        const isLevel = heading.lengthSquared() > 0 && Math.abs(heading.dot(up)) < 0.1;
        const ahead = isLevel ? heading : this.stance.facing();
        const angle = 2 * Math.PI * turns;
        const point = ahead.scale(radius * Math.cos(angle)).addInPlace(soles);
        return up.cross(ahead).scaleAndAddToRef(radius * Math.sin(angle), point);
    }

    private standOn(ground: IRayHit | null): void {
        this.ground = ground;
        this.drift.setAll(0);
        if (ground) {
            this.carriage.standOn(ground);
        }
    }

    /** In units of `stance.unit`. On a slope, a rounded bottom of `radius` touches while its lowest point is well clear. */
    private clearanceOver(ground: IRayHit | null, radius: number): number {
        if (!ground) {
            return Infinity;
        }
        const { point, normal } = ground;
        const { soles, up, unit, hover } = this.stance;
        const gap = soles.dot(up) - point.dot(up) - hover;
        return (gap - radius * (1 / Math.max(normal.dot(up), GROUND.steepest) - 1)) / unit;
    }
}

function exists(node: Node): boolean {
    return !node.isDisposed() && node.isEnabled();
}
