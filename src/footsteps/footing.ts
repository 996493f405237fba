import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IRayHit } from "../surfaces/physics-ray.js";
import { placementOf } from "../surfaces/thin-instances.js";
import { Flight, SKIMMING, TOUCHING } from "./flight.js";
import type { FootstepBehavior } from "./footstep-behavior.js";
import { GroundProbe } from "./ground-probe.js";
import { Pace } from "./pace.js";
import { Stance } from "./stance.js";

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

/**
 * Follows one walker over the ground. Between rays it takes the ground for a plane fixed to the node last found,
 * so a frame of standing, riding or level walking costs no ray.
 */
export class Footing {
    readonly stance: Stance;
    readonly pace = new Pace();
    readonly flight = new Flight();
    /** What is below the walker, however far. */
    ground: IRayHit | null = null;
    private readonly probe: GroundProbe;
    /** Metres between the soles and `ground`. */
    private clearance = 0;
    private lastStoodOn: Node | null = null;
    private isPlaced = false;
    private frameSeconds = 0;
    /** Metres per second. */
    private lastSpeed = 0;
    private readonly lastSoles = new Vector3();
    /** The ground's world matrix when the soles were at `lastSoles`. */
    private readonly groundMatrix = new Matrix();
    /** Metres moved against the ground: in the last frame, and since the last probe. */
    private readonly move = new Vector3();
    private readonly drift = new Vector3();

    constructor(
        node: Node,
        private readonly behavior: FootstepBehavior,
        private readonly unitsPerMeter: number,
    ) {
        this.stance = new Stance(node, behavior, unitsPerMeter);
        this.probe = new GroundProbe(node, behavior, this.stance, unitsPerMeter);
    }

    /** The next frame starts afresh, wherever the walker then is. */
    forget(): void {
        this.isPlaced = false;
    }

    advance(seconds: number): "jump" | "land" | null {
        const { stance, move, drift } = this;
        stance.update();
        const isGroundGone = this.ground !== null && !exists(this.ground.node);
        if (this.ground && !isGroundGone) {
            this.carry(placementOf(this.ground.node, this.ground.instanceIndex));
        }
        stance.soles.subtractToRef(this.lastSoles, move).scaleInPlace(1 / this.unitsPerMeter);
        this.lastSoles.copyFrom(stance.soles);

        this.frameSeconds = seconds;
        const speed = move.length() / seconds;
        if (!this.isPlaced || this.isTeleport(move.length())) {
            // If it keeps this up it was no teleport, but a very fast start.
            this.lastSpeed = this.isPlaced && speed < 4 * SPRINT ? speed : 0;
            this.pace.travel = 0;
            this.place();
            return null;
        }
        this.lastSpeed = speed;

        const normal = this.ground?.normal ?? stance.up;
        const rise = move.dot(stance.up);
        const parting = move.dot(normal);
        drift.addInPlace(move);
        const along = this.behavior.mode === "animation" ? PROBE_ALONG_ANIMATED : PROBE_ALONG;
        if (isGroundGone || Math.abs(drift.dot(normal)) > PROBE_ACROSS || drift.length() > along) {
            this.findGround(rise / seconds);
        }
        this.pace.advance(seconds, stance.up.scaleAndAddToRef(-rise, move));
        return this.flight.advance(seconds, this.clearance, rise / seconds, parting / seconds);
    }

    /** Brings the stance up to date between frames. */
    refresh(): void {
        this.stance.update();
        const meters = Vector3.Distance(this.stance.soles, this.lastSoles) / this.unitsPerMeter;
        if (!this.isPlaced || this.isTeleport(meters)) {
            this.place();
        }
    }

    /**
     * The ground for a foot at `point`: what is under it or, if it hangs over an edge, what bears the walker.
     * Null in a scene with no ground; "air" when nothing bears the walker.
     */
    groundUnder(point: Vector3): IRayHit | null | "air" {
        const hit = this.probe.cast(point, SKIMMING);
        if (!hit || hit.node !== this.ground?.node || hit.instanceIndex !== this.ground.instanceIndex) {
            this.findGround(0);
        }
        return hit ?? (this.clearance > this.flight.reach ? "air" : this.ground);
    }

    /** True of NaN too, which so travels no further. */
    private isTeleport(meters: number): boolean {
        return !(meters <= TELEPORT + Math.max(SPRINT, 2 * this.lastSpeed) * this.frameSeconds);
    }

    private place(): void {
        this.lastSoles.copyFrom(this.stance.soles);
        this.findGround(0);
        this.flight.reset(this.clearance);
        this.isPlaced = true;
    }

    /** Moves `lastSoles` as the ground has moved. */
    private carry(matrix: Matrix): void {
        const { groundMatrix, lastSoles } = this;
        if (!matrix.equals(groundMatrix) && groundMatrix.determinant() !== 0) {
            Vector3.TransformCoordinatesToRef(lastSoles, groundMatrix.invert(), lastSoles);
            Vector3.TransformCoordinatesToRef(lastSoles, matrix, lastSoles);
        }
        groundMatrix.copyFrom(matrix);
    }

    /** `rise` is in metres per second. */
    private findGround(rise: number): void {
        const { soles, up, radius } = this.stance;
        const isSeekingLedge = !this.flight.isAirborne || rise <= 0;
        let ground = this.probe.cast(soles, DEEPEST);
        if (!ground && this.ground) {
            ground = this.probe.cast(new Vector3().setAll(SEAM * this.unitsPerMeter).addInPlace(soles), DEEPEST);
        }
        let clearance = ground ? this.clearanceOver(ground, radius) : Infinity;
        const isLevelless = !ground && !this.behavior.controller && !(this.lastStoodOn && exists(this.lastStoodOn));
        if (clearance > TOUCHING && isSeekingLedge && !isLevelless) {
            const ahead = this.pace.heading.lengthSquared() > 0 ? this.pace.heading : this.stance.facing();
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
        this.ground = ground;
        this.clearance = isLevelless ? 0 : clearance;
        this.drift.setAll(0);
        if (ground) {
            this.groundMatrix.copyFrom(placementOf(ground.node, ground.instanceIndex));
            this.lastStoodOn = clearance <= SKIMMING ? ground.node : this.lastStoodOn;
        }
    }

    /** Metres. On a slope, a rounded bottom of `radius` touches while its lowest point is well clear. */
    private clearanceOver({ point, normal }: IRayHit, radius: number): number {
        const { soles, up } = this.stance;
        const gap = soles.dot(up) - point.dot(up);
        // Steeper than 60°, it is a wall.
        return (gap - radius * (1 / Math.max(normal.dot(up), 0.5) - 1)) / this.unitsPerMeter;
    }
}

function exists(node: Node): boolean {
    return !node.isDisposed() && node.isEnabled();
}
