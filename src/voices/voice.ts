import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

import type { FoleyKind } from "../core/event.js";
import { clamp } from "../core/range.js";
import { distanceGain, OPEN_CUTOFF, type IAttenuation } from "../acoustics/attenuation.js";
import type { IClaim, IConcurrency } from "./budget.js";
import type { IClipSource } from "../clips/clip.js";
import type { Listener } from "../acoustics/listener.js";
import type { Playback } from "./playback.js";

/** A handle on one playing sound. */
export interface IFoleyVoice {
    /** The clip's path as its database writes it, or a recipe's label. */
    readonly clip: string;
    /** Linear gain, before distance and the master volume. A slide or a roll sets its own every frame. */
    volume: number;
    /** Playback rate: 1 is as recorded. A slide or a roll sets its own every frame. */
    pitch: number;
    /** False once it has ended, been stopped or been dropped. A loop that waits for a voice is still playing. */
    readonly isPlaying: boolean;
    /** Fades it out over `fadeSeconds` (default 0.05). Safe to call twice. */
    stop(fadeSeconds?: number): void;
}

export interface IVoiceRequest {
    readonly clip: string;
    readonly source: IClipSource;
    readonly take: number;
    readonly volume: number;
    readonly pitch: number;
    readonly attenuation: IAttenuation;
    readonly concurrency: IConcurrency;
}

/** Who a voice plays for, and where. */
export interface IVoiceOrigin {
    /** `"sound"` is one that the game asked for by name. */
    readonly kind: FoleyKind | "sound";
    /** World space, read every frame; null for the background. */
    readonly position: Vector3 | null;
    readonly node: Node | null;
    /** Whether `position` is to be kept at the node's. */
    readonly followsNode?: boolean;
}

/** What a voice tells its mixer. */
export interface IVoiceHost {
    retune(voice: Voice): void;
    stop(voice: Voice, fadeSeconds: number): void;
}

/** Bounds that keep what a game passes in from harming the graph. */
export const MAX_GAIN = 100;
export const MIN_RATE = 1 / 16;
export const MAX_RATE = 16;

/** A node with no parent is at its position, which spares composing a matrix. */
function locateNode(node: Node, result: Vector3): void {
    const { position, isWorldMatrixFrozen } = node as TransformNode;
    if (position && !node.parent && !isWorldMatrixFrozen) {
        result.copyFrom(position);
    } else {
        node.computeWorldMatrix().getTranslationToRef(result);
    }
}

/** One sound, from the request to its end, whether or not it has a place in the mix at the moment. */
export class Voice implements IFoleyVoice, IClaim {
    readonly clip: string;
    readonly concurrency: IConcurrency;
    readonly isLoop: boolean;
    isPlaying = true;
    /** Null while it is virtual. */
    playback: Playback | null = null;
    /** Seconds into the clip at which a paused sound goes on. */
    resumeAt = 0;
    /** When a one-shot that waits for its samples is given up. */
    deadline = Infinity;
    /** Hertz, before distance. */
    cutoff = OPEN_CUTOFF;
    /** Gain for the hits that were merged into this one. */
    boost = 1;
    batch = 0;
    /** Metres right of, above and ahead of the listener. */
    readonly place = new Vector3();
    distance = 0;
    /** Linear gain at the listener. */
    gain = 0;
    /** `gain`, less how far a one-shot has died away. */
    loudness = 0;
    isInRange = true;
    private ownVolume = 0;
    private ownPitch = 1;

    constructor(
        private readonly host: IVoiceHost,
        readonly request: IVoiceRequest,
        readonly origin: IVoiceOrigin,
    ) {
        this.clip = request.clip;
        this.concurrency = request.concurrency;
        this.isLoop = request.source.use === "loop" || request.source.use === "texture";
        this.tune(request.volume, request.pitch);
    }

    get volume(): number {
        return this.ownVolume;
    }

    set volume(volume: number) {
        this.tune(volume, this.ownPitch);
        this.host.retune(this);
    }

    get pitch(): number {
        return this.ownPitch;
    }

    set pitch(pitch: number) {
        this.tune(this.ownVolume, pitch);
        this.host.retune(this);
    }

    /** Whether it is a loop that follows a node which is gone. */
    get isOrphan(): boolean {
        return this.isLoop && this.origin.followsNode === true && this.origin.node?.isDisposed() === true;
    }

    stop(fadeSeconds = 0.05): void {
        this.host.stop(this, fadeSeconds);
    }

    /** Takes effect at the mixer's next update. */
    tune(volume: number, pitch: number): void {
        this.ownVolume = Number.isFinite(volume) ? clamp(volume, 0, MAX_GAIN) : 0;
        this.ownPitch = Number.isFinite(pitch) ? clamp(pitch, MIN_RATE, MAX_RATE) : this.ownPitch;
    }

    /** Works out where it is heard from, and how loudly. */
    measure(listener: Listener): void {
        const { position, node, followsNode } = this.origin;
        let reach = 1;
        if (position) {
            if (followsNode && node && !node.isDisposed()) {
                locateNode(node, position);
            }
            this.distance = listener.locate(position, this.place).length();
            reach = distanceGain(this.distance, this.request.attenuation);
        }
        this.isInRange = reach > 0;
        this.loudness = this.gain = this.ownVolume * this.boost * reach;
    }
}
