import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Random } from "../../core/random.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { type Bands, byBand, NO_BANDS, SPEED_OF_SOUND } from "./bands.js";
import type { Obstacles } from "./obstacles.js";

/** The first flights of a ray depend on where it starts, and are not counted. */
const FLIGHTS = 10;
const UNCOUNTED = 2;
/** A sample follows rays until it has cast so many flights, so that a yard, where rays soon escape, gets more rays. */
const SAMPLE_FLIGHTS = 7;
/** Where a smaller share of the rays than this stays to be counted, the decay shrinks toward that of open air. */
const BARELY_ENCLOSED = 0.05;
/** Metres after which a ray has escaped. */
export const LONGEST_FLIGHT = 120;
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

/** What a few rays from one point met. */
export interface IRoomSample {
    /** How much it counts among other samples, from 0 to 1. */
    weight: number;
    rays: number;
    /** The rays that stayed for a counted flight. */
    enclosed: number;
    /** Counted flights: those that hit nothing, and those that hit. */
    escapes: number;
    hits: number;
    /** Sums over the hits. */
    metres: number;
    absorbed: Bands;
}

/** Eyring's formula, from the mean flight and the mean absorption. A ray that escapes counts as absorbed. */
export function roomOf(samples: readonly IRoomSample[]): IRoom {
    const total = (valueOf: (sample: IRoomSample) => number): number =>
        samples.reduce((sum, sample) => sum + sample.weight * valueOf(sample), 0);
    const metres = total((sample) => sample.metres);
    if (!(metres > 0)) {
        return OPEN_AIR;
    }
    const hits = total((sample) => sample.hits);
    const escapes = total((sample) => sample.escapes);
    const enclosure = total((sample) => sample.enclosed) / total((sample) => sample.rays);
    const flight = metres / hits;
    const absorption = byBand((band) => (total((sample) => sample.absorbed[band]) + escapes) / (hits + escapes));
    const decay = byBand((band) => {
        const seconds = 13.82 / (SPEED_OF_SOUND * (AIR[band] - Math.log(1 - absorption[band]) / flight));
        return Math.min(LONGEST_DECAY, seconds || 0) * Math.min(1, enclosure / BARELY_ENCLOSED);
    });
    // The diffuse field over the direct sound at 1 m, in power. Its full range would be too loud, so it is compressed.
    const diffuse = (3.7 * Math.max(0, 1 - absorption[1])) / (flight ** 2 * (absorption[1] + 0.01));
    return { decay, wet: Math.min(MOST_WET, USUAL_WET * diffuse ** 0.25) * enclosure };
}

/** Follows rays that bounce diffusely. `index` fixes their directions, so the same level gives the same sample. */
export function sampleRoom(obstacles: Obstacles, origin: Vector3, index: number): IRoomSample {
    const { unitsPerMeter } = obstacles.level;
    const random = new Random(index);
    const sample = { weight: 1, rays: 0, enclosed: 0, escapes: 0, hits: 0, metres: 0, absorbed: NO_BANDS };
    for (let cast = 0; cast < SAMPLE_FLIGHTS; sample.rays++) {
        let from = origin;
        let direction = drawDirection(random);
        for (let flight = 0; flight < FLIGHTS; flight++) {
            const hit = obstacles.cast(from, direction.scale(LONGEST_FLIGHT * unitsPerMeter).addInPlace(from));
            cast++;
            if (!hit) {
                sample.escapes += flight >= UNCOUNTED ? 1 : 0;
                break;
            }
            if (flight >= UNCOUNTED) {
                const { absorption } = obstacles.wallOf(hit);
                sample.hits++;
                sample.enclosed += flight === UNCOUNTED ? 1 : 0;
                sample.metres += Vector3.Distance(from, hit.point) / unitsPerMeter;
                sample.absorbed = byBand((band) => sample.absorbed[band] + absorption[band]);
            }
            [from, direction] = bounce(direction, hit, random, unitsPerMeter);
        }
    }
    return sample;
}

/** The start and the direction of the ray that leaves a wall diffusely, after one that came along `direction`. */
export function bounce(
    direction: Vector3,
    { point, normal }: IRayHit,
    random: Random,
    unitsPerMeter: number,
): [from: Vector3, direction: Vector3] {
    // Back along the ray, as a step along the normal could cross the other wall of a corner.
    const from = direction.scale(-0.01 * unitsPerMeter).addInPlace(point);
    // This sum gives Lambert's law.
    return [from, drawDirection(random).addInPlace(normal).normalize()];
}

function drawDirection(random: Random): Vector3 {
    const y = random.between(-1, 1);
    const angle = random.between(0, 2 * Math.PI);
    const across = Math.sqrt(1 - y * y);
    return new Vector3(across * Math.cos(angle), y, across * Math.sin(angle));
}
