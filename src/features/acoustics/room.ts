import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Random } from "../../core/random.js";
import { type Bands, byBand, NO_BANDS, SPEED_OF_SOUND } from "./bands.js";
import type { Obstacles } from "./obstacles.js";

/** The first flights of a ray depend on where it starts, and are not counted. */
const FLIGHTS = 10;
const UNCOUNTED = 2;
/** Metres after which a ray has escaped. */
const LONGEST_FLIGHT = 120;
/** The share that air absorbs in one metre. */
const AIR: Bands = [0.0003, 0.0011, 0.0068];
/** Seconds. */
export const LONGEST_DECAY = 30;
/** The reverb's gain in an ordinary closed room, and in the liveliest, over that of a sound close by. */
export const USUAL_WET = 0.4;
const MOST_WET = 0.6;

export interface IRoom {
    /** Seconds in which it dies by 60 dB. */
    readonly decay: Bands;
    /** The reverb's gain, over that of a sound close by. */
    readonly wet: number;
}

export const OPEN_AIR: IRoom = { decay: NO_BANDS, wet: 0 };

/** Whether a sound in `room` brings its reverb into `other`. A smaller difference may be the scatter of the rays. */
export function outlasts(room: IRoom, other: IRoom): boolean {
    return room.wet > 0 && room.decay[1] > 1.4 * other.decay[1];
}

/** Measures a space by Eyring's formula, from the mean flight and the mean absorption of rays that bounce at random. */
export class RoomProbe {
    /** The rays that its figures rest on. Old ones count for less. */
    rays = 0;
    private flights = 0;
    private escapes = 0;
    private metres = 0;
    private enclosed = 0;
    private absorbed = NO_BANDS;

    constructor(
        private readonly obstacles: Obstacles,
        private readonly random: Random,
    ) {}

    get room(): IRoom {
        if (!(this.flights > 0.01 * this.rays && this.metres > 0)) {
            return OPEN_AIR;
        }
        const flight = this.metres / this.flights;
        const absorption = byBand((band) => (this.absorbed[band] + this.escapes) / (this.flights + this.escapes));
        const decay = byBand((band) =>
            Math.min(LONGEST_DECAY, 13.82 / (SPEED_OF_SOUND * (AIR[band] - Math.log(1 - absorption[band]) / flight))),
        );
        // The diffuse field over the direct sound at 1 m, in power. Its full range would drown a game, so take its root.
        const diffuse = (3.7 * Math.max(0, 1 - absorption[1])) / (flight ** 2 * (absorption[1] + 0.01));
        const wet = Math.min(MOST_WET, USUAL_WET * diffuse ** 0.25) * (this.enclosed / this.rays);
        return { decay: byBand((band) => decay[band] || 0), wet };
    }

    /** Multiplies the weight of all that it has measured. */
    fade(share: number): void {
        this.rays *= share;
        this.flights *= share;
        this.escapes *= share;
        this.metres *= share;
        this.enclosed *= share;
        this.absorbed = byBand((band) => this.absorbed[band] * share);
    }

    castRay(origin: Vector3): void {
        const { obstacles } = this;
        const { unitsPerMeter } = obstacles.level;
        let from = origin;
        let direction = this.drawDirection();
        this.rays++;
        for (let flight = 0; flight < FLIGHTS; flight++) {
            const hit = obstacles.cast(from, direction.scale(LONGEST_FLIGHT * unitsPerMeter).addInPlace(from));
            if (!hit) {
                this.escapes += flight >= UNCOUNTED ? 1 : 0;
                return;
            }
            if (flight >= UNCOUNTED) {
                const { absorption } = obstacles.wallOf(hit);
                this.flights++;
                this.enclosed += flight === UNCOUNTED ? 1 : 0;
                this.metres += Vector3.Distance(from, hit.point) / unitsPerMeter;
                this.absorbed = byBand((band) => this.absorbed[band] + absorption[band]);
            }
            // Back along the ray, as a step along the normal could cross the other wall of a corner.
            from = direction.scaleInPlace(-0.01 * unitsPerMeter).addInPlace(hit.point);
            // This sum gives Lambert's law.
            direction = this.drawDirection().addInPlace(hit.normal).normalize();
        }
    }

    private drawDirection(): Vector3 {
        const y = this.random.between(-1, 1);
        const angle = this.random.between(0, 2 * Math.PI);
        const across = Math.sqrt(1 - y * y);
        return new Vector3(across * Math.cos(angle), y, across * Math.sin(angle));
    }
}
