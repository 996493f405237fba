import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IArea } from "../space/area.js";
import { distanceCutoff, distanceGain } from "../space/attenuation.js";
import type { Listeners } from "../space/listeners.js";
import type { IEmitter, IHearing, IMedium } from "../space/medium.js";
import { type Diving, Muffling } from "../space/muffling.js";
import { isLooped, type IClipSource } from "../../core/clip.js";
import type { FoleyOutcome } from "../../core/event.js";
import type { IConcurrency, IMixRules } from "../../core/mix-rules.js";
import { clamp } from "../../core/range.js";
import type { IClaim } from "./budget.js";
import { MAX_GAIN, MAX_RATE, MIN_RATE, type IFoleyCategory } from "./controls.js";
import type { Playback } from "./playback.js";

/** A handle on one playing sound. */
export interface IFoleyVoice {
    /** The clip's path as its database writes it, a recipe's label, or the class of a played node. */
    readonly clip: string;
    /** Linear gain, before distance and the master volume. A slide or a roll sets its own every frame. */
    volume: number;
    /** Playback rate: 1 is as recorded. A slide or a roll sets its own every frame. */
    pitch: number;
    /** False once it has ended, been stopped or been dropped. A loop that waits for a voice is still playing. */
    readonly isPlaying: boolean;
    /** Fades it out over `fadeSeconds` (default 0.05), and plays what lies after a loop's `loopEnd`. Safe to call twice. */
    stop(fadeSeconds?: number): void;
}

export interface IVoiceRequest {
    readonly clip: string;
    readonly source: IClipSource;
    readonly take: number;
    readonly volume: number;
    readonly pitch: number;
    /** Hertz, before distance. */
    readonly cutoff: number;
    /** Linear gain on top of `volume` that the handle does not show. */
    readonly boost: number;
    /** Whether a second take is mixed in, so that a one-shot of fixed pitch never repeats. */
    readonly isVaried: boolean;
    readonly rules: IMixRules;
    /** World space, read every frame; null for the background. */
    readonly position: Vector3 | null;
    readonly node: Node | null;
    /** What was touched, if anything was. */
    readonly touch?: {
        readonly normal?: Vector3;
        readonly muffling?: number;
        readonly other: Pick<IEmitter, "node"> | null;
    };
    /** Whether `position` is to be kept at the node's. */
    readonly followsNode: boolean;
    /** Means nothing to the mixer: the Inspector mutes and lists by it. */
    readonly label: string;
    /** Of a named sound. */
    readonly name?: string;
    /** Of a sound that is spread over the meshes of `node`. */
    readonly area?: IArea;
    /** Whether a background sound belongs to the open air. */
    readonly outdoors?: boolean;
    /** False exempts it from walls, reverb and Doppler. */
    readonly acoustics?: boolean;
    /** Called once, when a loop has ended. */
    readonly onEnd?: () => void;
}

/** `waiting`: not started yet, paused, or without room, range or samples. `fading`: stopped, and still heard. */
export type VoiceState = "waiting" | "playing" | "fading" | "ended";

/** What a voice tells its mixer. */
export interface IVoiceHost {
    /** Null without acoustics. */
    readonly medium: IMedium | null;
    readonly output: { readonly sceneTime: number };
    readonly diving: Diving;
    retune(voice: Voice): void;
    stop(voice: Voice, fadeSeconds: number): void;
}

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
    state: VoiceState = "waiting";
    /** What came of `Mixer.start`; null before it. */
    outcome: FoleyOutcome | null = null;
    /** Its nodes, while it is playing or fading. */
    playback: Playback | null = null;
    /** Seconds into the clip at which a paused sound goes on. */
    resumeAt = 0;
    /** When a one-shot that waits for its samples is given up. */
    deadline = Infinity;
    /** When a loop that found no room asks again. */
    retryAt = 0;
    /** The request's, raised for the voices that were merged into this one. */
    boost: number;
    batch = 0;
    /** Hertz at which a roll swells and sinks; 0 for any other sound. */
    turnRate = 0;
    /** Linear gain on the treble of a slide or a roll. */
    treble = 1;
    /** A factor on the slips of a creak. */
    pace = 1;
    /** Metres right of, above and ahead of the nearest listener. */
    readonly place = new Vector3();
    distance = 0;
    /** The linear gain that the camera's zoom leaves. */
    viewGain = 1;
    /** Linear gain at the listener, before the master volume. */
    gain = 0;
    /** `gain`, less how far a one-shot has died away. */
    loudness = 0;
    /** Hertz, at the listener. */
    cutoff = 0;
    isInRange = true;
    wasOutOfRange = false;
    /** Null without acoustics, when exempt from them, and in the background. */
    readonly hearing: IHearing | null = null;
    /** Null until it meets a scene with a liquid, or is outdoors. */
    muffling: Muffling | null = null;
    private ownVolume = 0;
    private ownPitch = 1;
    private ownCutoff = 0;

    constructor(
        private readonly host: IVoiceHost,
        readonly request: IVoiceRequest,
        readonly category: Readonly<IFoleyCategory>,
    ) {
        this.clip = request.clip;
        this.concurrency = request.rules.concurrency;
        this.isLoop = isLooped(request.source.use);
        this.boost = request.boost;
        this.tune(request.volume, request.pitch, request.cutoff);
        const { position, node, touch, rules, followsNode } = request;
        if (position && host.medium && request.acoustics !== false) {
            const emitter = { position, node, other: touch?.other?.node, normal: touch?.normal };
            this.hearing = host.medium.createHearing({ emitter, rules, isCarried: this.isLoop || followsNode });
        }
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

    get isPlaying(): boolean {
        return this.state === "waiting" || this.state === "playing";
    }

    /** Whether it is a loop that follows a node which is gone. */
    get isOrphan(): boolean {
        return this.isLoop && this.request.followsNode && this.request.node?.isDisposed() === true;
    }

    get pacedBuffer(): AudioBuffer | undefined {
        const { source, take } = this.request;
        return this.pace === 1 ? undefined : source.paced?.(this.pace).take(take)?.buffer;
    }

    stop(fadeSeconds = 0.05): void {
        this.host.stop(this, fadeSeconds);
    }

    /** Takes effect at the mixer's next update. `cutoff` is in hertz. */
    tune(volume: number, pitch: number, cutoff = this.ownCutoff): void {
        this.ownVolume = Number.isFinite(volume) ? clamp(volume, 0, MAX_GAIN) : 0;
        this.ownPitch = Number.isFinite(pitch) ? clamp(pitch, MIN_RATE, MAX_RATE) : this.ownPitch;
        this.ownCutoff = cutoff;
    }

    /** Works out where it is heard from, how loudly and how brightly. */
    measure(listeners: Listeners): void {
        const { position, node, followsNode, area, rules } = this.request;
        let reach = 1;
        if (position) {
            if (area) {
                area.locate(listeners, position);
            } else if (followsNode && node && !node.isDisposed()) {
                locateNode(node, position);
            }
            listeners.locate(position, this);
            reach = distanceGain(this.distance, rules.attenuation);
        }
        this.isInRange = reach > 0;
        this.wasOutOfRange ||= !this.isInRange;
        this.cutoff = Math.min(this.ownCutoff, distanceCutoff(this.distance, rules.attenuation));
        const { hearing } = this;
        if (hearing) {
            hearing.update(this.place, this.ownVolume * this.boost, area?.origin);
            reach = hearing.gain;
            this.cutoff = Math.min(this.cutoff, hearing.cutoff);
        }
        area?.spread(this, this.host.output.sceneTime);
        const { diving, medium } = this.host;
        if (this.muffling || (position ? diving.liquids && this.isInRange : this.request.outdoors && medium)) {
            const muffling = (this.muffling ??= new Muffling(this.request, diving));
            muffling.update(position || this.request.acoustics === false ? 0 : medium!.shelter());
            reach *= muffling.gain;
            this.cutoff = Math.min(this.cutoff, muffling.cutoff);
        }
        this.loudness = this.gain = this.ownVolume * this.boost * reach * this.viewGain * this.category.volume;
    }
}
