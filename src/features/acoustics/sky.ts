import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Random } from "../../core/random.js";
import { clamp } from "../../core/range.js";
import { levelAxesOf } from "../../scene/geometry/axes.js";
import { upToRef } from "../../scene/nodes.js";
import type { Obstacles } from "./obstacles.js";
import { bounce, LONGEST_FLIGHT } from "./room.js";

/** Rays over the upper half of all directions. They are cast again in turn, by a stride that spreads them out. */
const RAYS = 96;
const STRIDE = 37;
const GOLDEN_ANGLE = 2.39996;
/** A ray may bounce its way out, and counts for less after each bounce. */
const FLIGHTS = 3;
const KEPT_AT_BOUNCE = 0.4;
/** The share of the sky that counts as all of it, as beside a house; and the share of that which leaks into any room. */
const OPEN = 0.55;
const LEAK = 0.03;
/** The part of the shelter that a roof gives by itself, and how many of the steepest rays look for one. */
const ROOF = 0.3;
const ROOF_RAYS = 16;
/** Seconds in which the shelter follows 63% of a change; and its greatest change in a second, so a door makes no jump. */
const LAG = 0.3;
const SLEW = 0.5;
/** Seconds after the last reading at which the rays stop. */
const IDLE_SECONDS = 0.5;

/** Measures how far a listener is shut off from the sky, for as long as a sound asks. */
export class Sky {
    private shelter = 0;
    /** For each ray, the steepest first: how much of it got out, and whether it first met a ceiling. */
    private readonly rays: { escaped: number; isRoofed: boolean }[] = [];
    private next = 0;
    private idleSeconds = Infinity;
    /** False until a frame has passed, as a game may start its ambience before it builds its level. */
    private hasBegun = false;
    private readonly up = new Vector3();

    constructor(private readonly obstacles: Obstacles) {}

    /** From 0 in the open to 1 in a shut room. The first reading casts every ray, so a sound starts at its level. */
    shelterAt(listener: Vector3): number {
        if (this.idleSeconds > IDLE_SECONDS) {
            this.hasBegun = false;
            this.measureAll(listener);
        }
        this.idleSeconds = 0;
        return this.shelter;
    }

    /** Call once a frame. It casts rays until the frame's work comes to `limit`, and at least one. */
    follow(listener: Vector3, seconds: number, limit: number): void {
        this.idleSeconds += seconds;
        if (this.idleSeconds > IDLE_SECONDS) {
            return;
        }
        if (!this.hasBegun) {
            this.hasBegun = true;
            this.measureAll(listener);
            return;
        }
        let count = 0;
        do {
            this.castNext(listener);
        } while (++count < RAYS && this.obstacles.work.spent < limit);
        const change = (this.measured() - this.shelter) * (1 - Math.exp(-seconds / LAG));
        this.shelter += clamp(change, -SLEW * seconds, SLEW * seconds);
    }

    private measureAll(listener: Vector3): void {
        this.obstacles.work.uncounted(() => {
            for (let count = 0; count < RAYS; count++) {
                this.castNext(listener);
            }
        });
        this.shelter = this.measured();
    }

    private measured(): number {
        const reached = this.rays.reduce((sum, { escaped }) => sum + escaped, 0) / RAYS / OPEN;
        const roofed = this.rays.slice(0, ROOF_RAYS).filter(({ isRoofed }) => isRoofed).length / ROOF_RAYS;
        return ROOF * roofed + (1 - ROOF) * clamp(Math.log(reached + LEAK) / Math.log(LEAK), 0, 1);
    }

    /** A ray's index fixes its way, so a listener at rest in a still level gets a steady result. */
    private castNext(from: Vector3): void {
        const { obstacles, up } = this;
        const { scene, unitsPerMeter } = obstacles.level;
        const index = (this.next = (this.next + STRIDE) % RAYS);
        this.rays[index] = { escaped: 0, isRoofed: false };
        const ray = this.rays[index];
        const random = new Random(index);
        upToRef(scene, up);
        let direction = directionOf(index, up);
        for (let flight = 0; flight < FLIGHTS; flight++) {
            const hit = obstacles.cast(from, direction.scale(LONGEST_FLIGHT * unitsPerMeter).addInPlace(from));
            if (!hit) {
                ray.escaped = KEPT_AT_BOUNCE ** flight;
                return;
            }
            ray.isRoofed ||= flight === 0 && Math.abs(hit.normal.dot(up)) > 0.3;
            [from, direction] = bounce(direction, hit, random, unitsPerMeter);
        }
    }
}

/** A spiral from the zenith down to the horizon, whose points are evenly spread. */
function directionOf(index: number, up: Vector3): Vector3 {
    const height = 1 - (index + 0.5) / RAYS;
    const across = Math.sqrt(1 - height * height);
    const [east, north] = levelAxesOf(up);
    north.scaleInPlace(across * Math.sin(index * GOLDEN_ANGLE));
    return east
        .scaleInPlace(across * Math.cos(index * GOLDEN_ANGLE))
        .addInPlace(north)
        .addInPlace(up.scale(height));
}
