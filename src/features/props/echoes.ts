// A network game moves its props back in time, so that they strike the same thing again. Each impact is heard once.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Touch } from "../../core/touch.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { Prop } from "./prop.js";

/** The limits within which an impact repeats a heard one: time, distance, cosine between normals, and ratio of speeds. */
const ECHO = { seconds: 0.25, meters: 1, sameDirection: 0.7, harder: 2 } as const;
/** Impacts that are remembered for each prop, and so the most that one replay can repeat unheard. */
const REMEMBERED = 16;

/** Sends hits, splashes and knocks to the sink, less those that a corrected prop makes for the second time. */
export class Echoes {
    /** What the running replay has found. How long ago each happened is known only at its end. */
    private readonly replayed: ((replaySeconds: number) => void)[] = [];

    constructor(
        private readonly step: PhysicsStep,
        private readonly context: IDetectorContext,
    ) {}

    play(touch: Touch, mover: Prop, other = mover): void {
        const { time, isReplay, replaySeconds } = this.step;
        if (isReplay) {
            this.replayed.push((total) => this.playIfNew(touch, mover, other, time - total + replaySeconds));
        } else {
            this.playIfNew(touch, mover, other, time);
        }
    }

    endReplay(): void {
        this.replayed.splice(0).forEach((play) => play(this.step.replaySeconds));
    }

    private playIfNew(touch: Touch, mover: Prop, other: Prop, time: number): void {
        const { state, position, normal, speed } = touch;
        const { time: now, unitsPerMeter } = this.step;
        const correctedAt = Math.max(mover.correctedAt, other.correctedAt);
        // An impact has one echo at most for each correction, so that a bounce which follows it is heard.
        const findIn = ({ heard }: Prop, sign: number): Prop["heard"][number] | undefined =>
            heard.find(
                (one) =>
                    one.foundAt <= correctedAt &&
                    one.state === state &&
                    Math.abs(time - one.time) < ECHO.seconds &&
                    speed < ECHO.harder * one.speed &&
                    sign * normal.dot(one.normal) > ECHO.sameDirection &&
                    Vector3.Distance(position, one.position) < ECHO.meters * unitsPerMeter,
            );
        const isJustCorrected = time - correctedAt < ECHO.seconds;
        // Two props may have changed roles.
        const original = isJustCorrected && (findIn(mover, 1) ?? (other !== mover && findIn(other, -1)));
        if (original) {
            original.foundAt = now;
        } else {
            if (mover.heard.push({ state, position, normal, speed, time, foundAt: now }) > REMEMBERED) {
                mover.heard.shift();
            }
            this.context.sink.once(touch);
        }
    }
}
