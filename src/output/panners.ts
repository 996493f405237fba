import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { Glide } from "./glide.js";
import type { Timeline } from "./timeline.js";

/** Puts a sound in a direction. */
export interface IPanner {
    readonly node: AudioNode;
    /** `place` is in metres right of, above and ahead of the listener. */
    aim(place: Vector3, now: number, move: "jump" | "glide"): void;
}

/** Metres within which a sound draws to the middle, so that it does not flip sides as it passes the head. */
const HEAD_RADIUS = 0.5;
/** Under 1, because no real sound reaches one ear alone. */
const STEREO_WIDTH = 0.85;

export class StereoPanner implements IPanner {
    readonly node: StereoPannerNode;
    private readonly pan: Glide;

    constructor({ context, isOffline }: Timeline) {
        this.node = context.createStereoPanner();
        this.pan = new Glide(this.node.pan, isOffline, 0, 0.2);
    }

    aim(place: Vector3, now: number, move: "jump" | "glide"): void {
        this.pan[move]((STEREO_WIDTH * place.x) / Math.max(place.length(), HEAD_RADIUS), now);
    }
}

/** Pans for headphones. Distance is left to the gain, as for the stereo panner. */
export class HrtfPanner implements IPanner {
    readonly node: PannerNode;
    private readonly axes: Glide[];
    private readonly contextListener: AudioListener;

    constructor({ context, isOffline }: Timeline) {
        this.node = context.createPanner();
        this.node.panningModel = "HRTF";
        this.node.rolloffFactor = 0;
        this.contextListener = context.listener;
        const { positionX, positionY, positionZ } = this.node;
        this.axes = [positionX, positionY, positionZ].map((axis) => new Glide(axis, isOffline, 0, 10));
    }

    /**
     * The context's one listener belongs to Babylon, which may move it, and mirrors front and back in left-handed
     * scenes. So the sound is put where that listener, however it stands, hears it from the right direction.
     */
    aim(place: Vector3, now: number, move: "jump" | "glide"): void {
        // Firefox's listener has no parameters to read.
        const ears: Partial<AudioListener> = this.contextListener;
        const forward = readVector(ears.forwardX, ears.forwardY, ears.forwardZ) ?? new Vector3(0, 0, -1);
        const up = readVector(ears.upX, ears.upY, ears.upZ) ?? new Vector3(0, 1, 0);
        const position = readVector(ears.positionX, ears.positionY, ears.positionZ) ?? new Vector3();
        const { x, y, z } = place.length() > 0.01 ? place.normalizeToNew() : new Vector3(0, 0, 1);
        const direction = forward.cross(up).scale(x).addInPlace(up.scale(y)).addInPlace(forward.scale(z));
        // Far out, so that the listener's travel until the next frame hardly turns it.
        const target = position.addInPlace(direction.scaleInPlace(100)).asArray();
        this.axes.forEach((axis, index) => axis[move](target[index], now));
    }
}

function readVector(x?: AudioParam, y?: AudioParam, z?: AudioParam): Vector3 | null {
    return x && y && z ? new Vector3(x.value, y.value, z.value) : null;
}
