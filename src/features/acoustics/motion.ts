import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { clamp } from "../../core/range.js";
import { isTeleport, type ITravelLimits } from "../../scene/teleport.js";
import { SPEED_OF_SOUND } from "./bands.js";

/** Seconds in which the velocity follows 63% of a change. */
const LAG = 0.08;
/** Against the fastest of the frames that are remembered. */
const TRAVEL: ITravelLimits = { speedFactor: 3, extraSpeed: 4, extraMeters: 0 };
/** Enough for a thing that is moved in only every fourth frame, as by fixed physics steps on a fast display. */
const FRAMES_REMEMBERED = 5;

/** The velocity of a point that is seen once a frame. A teleport or a camera cut is no speed. */
export class Motion {
    /** Metres per second. */
    readonly velocity = new Vector3();
    private last?: Vector3;
    private readonly speeds: number[] = [];

    follow(position: Vector3, seconds: number, unitsPerMeter: number): void {
        if (seconds > 0 && this.last) {
            const seen = position.subtract(this.last).scaleInPlace(1 / (seconds * unitsPerMeter));
            const speed = seen.length();
            if (speed <= SPEED_OF_SOUND && !isTeleport(speed * seconds, seconds, Math.max(0, ...this.speeds), TRAVEL)) {
                Vector3.LerpToRef(this.velocity, seen, 1 - Math.exp(-seconds / LAG), this.velocity);
            }
            this.speeds.unshift(speed || 0);
            this.speeds.length = Math.min(this.speeds.length, FRAMES_REMEMBERED);
        }
        (this.last ??= new Vector3()).copyFrom(position);
    }
}

/** The factor on a sound's rate. `toSource` is the unit vector from the listener. */
export function dopplerRate(listener: Motion, source: Motion, toSource: Vector3, strength: number): number {
    const along = ({ velocity }: Motion): number =>
        clamp(strength * velocity.dot(toSource), -SPEED_OF_SOUND / 2, SPEED_OF_SOUND / 2);
    return (SPEED_OF_SOUND + along(listener)) / (SPEED_OF_SOUND + along(source)) || 1;
}
