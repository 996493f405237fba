import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Glide } from "./glide.js";
import type { Timeline } from "./timeline.js";

/** Puts a sound in a direction. */
export interface IPanner {
    readonly node: AudioNode;
    /** Whether it can jump to the direction of another sound. */
    readonly isReusable: boolean;
    /** `place` is in metres right of, above and ahead of the listener. */
    aim(place: Vector3, now: number, move: "jump" | "glide"): void;
}

export type CreatePanner = (timeline: Timeline) => IPanner;

/** Metres within which a sound draws to the middle, so that it does not flip sides as it passes the head. */
const HEAD_RADIUS = 0.5;
/** Under 1, because no real sound reaches one ear alone. */
const STEREO_WIDTH = 0.85;

export class StereoPanner implements IPanner {
    readonly node: StereoPannerNode;
    readonly isReusable = true;
    private readonly pan: Glide;

    constructor({ context, isOffline }: Timeline) {
        this.node = context.createStereoPanner();
        this.pan = new Glide(this.node.pan, isOffline, 0, 0.2);
    }

    aim(place: Vector3, now: number, move: "jump" | "glide"): void {
        this.pan[move]((STEREO_WIDTH * place.x) / Math.max(place.length(), HEAD_RADIUS), now);
    }
}
