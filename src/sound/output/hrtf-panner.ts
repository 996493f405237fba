import type { AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import { delayAsync } from "../../core/delay.js";
import { Glide } from "./glide.js";
import type { IPanner } from "./panner.js";
import type { Timeline } from "./timeline.js";

/** The distance at which a sound is put, so that the listener's travel in one frame hardly changes its direction. */
const REACH = 100;

/** Pans for headphones. Distance is left to the gain, as for the stereo panner. */
export class HrtfPanner implements IPanner {
    readonly node: PannerNode;
    /** Browsers crossfade from the last direction for about 45 ms, which would misplace the next sound's attack. */
    readonly isReusable = false;
    private readonly axes: Glide[];

    constructor(
        { context, isOffline }: Timeline,
        private readonly engine: AudioEngineV2 | undefined,
    ) {
        this.node = createHrtfNode(context);
        const { positionX, positionY, positionZ } = this.node;
        this.axes = [positionX, positionY, positionZ].map((axis) => new Glide(axis, isOffline, 0, REACH / 10));
    }

    /**
     * The context's one listener belongs to Babylon, which may move it, and mirrors front and back in left-handed
     * scenes. So the sound is put where that listener, however it stands, hears it from the right direction.
     */
    aim(place: Vector3, now: number, move: "jump" | "glide"): void {
        const [position, forward, up] = poseOf(this.node.context.listener, this.engine);
        const { x, y, z } = place.length() > 0.01 ? place.normalizeToNew() : new Vector3(0, 0, 1);
        const direction = forward.cross(up).scale(x).addInPlace(up.scale(y)).addInPlace(forward.scale(z));
        const target = direction.scaleInPlace(REACH).addInPlace(position).asArray();
        if (move === "jump") {
            // A scheduled value may begin a sample after the one from which the panner takes its first direction.
            [this.node.positionX.value, this.node.positionY.value, this.node.positionZ.value] = target;
        }
        this.axes.forEach((axis, index) => axis[move](target[index], now));
    }
}

/** Milliseconds. Chromium deadlocks if an offline render waits for the data before its loader has begun to load it. */
const LOADER_HEAD_START_MS = 150;
/** Milliseconds after which the game starts without the data. */
const LONGEST_LOAD_MS = 5000;

/** Each context's panner that keeps the data loaded. Chromium does not free the probe, so a context gets one. */
const keepers = new WeakMap<BaseAudioContext, Promise<PannerNode>>();

/**
 * A browser loads its HRTF data when the first such panner is made, and is silent until then; an offline render
 * waits for that data.
 */
export async function loadHrtfAsync(context: BaseAudioContext): Promise<void> {
    await entryOf(keepers, context, () => createKeeperAsync(context));
}

async function createKeeperAsync(context: BaseAudioContext): Promise<PannerNode> {
    const keeper = createHrtfNode(context);
    if (typeof OfflineAudioContext !== "undefined") {
        await delayAsync(LOADER_HEAD_START_MS);
        const probe = new OfflineAudioContext(2, 128, context.sampleRate);
        const source = probe.createConstantSource();
        source.connect(createHrtfNode(probe)).connect(probe.destination);
        source.start();
        await Promise.race([probe.startRendering(), delayAsync(LONGEST_LOAD_MS)]);
    }
    return keeper;
}

function createHrtfNode(context: BaseAudioContext): PannerNode {
    const node = context.createPanner();
    node.panningModel = "HRTF";
    node.rolloffFactor = 0;
    return node;
}

function poseOf(
    ears: AudioListener,
    engine: AudioEngineV2 | undefined,
): [position: Vector3, forward: Vector3, up: Vector3] {
    if (ears.positionX) {
        return [
            new Vector3(ears.positionX.value, ears.positionY.value, ears.positionZ.value),
            new Vector3(ears.forwardX.value, ears.forwardY.value, ears.forwardZ.value),
            new Vector3(ears.upX.value, ears.upY.value, ears.upZ.value),
        ];
    }
    // Firefox's listener has no parameters to read, so its pose is worked out as Babylon set it.
    const { position = Vector3.Zero(), rotation = Vector3.Zero(), rotationQuaternion } = engine?.listener ?? {};
    const hasQuaternion = rotationQuaternion && !Quaternion.IsIdentity(rotationQuaternion);
    const turn = hasQuaternion ? rotationQuaternion : Quaternion.FromEulerVector(rotation);
    return [position, new Vector3(0, 0, -1).applyRotationQuaternion(turn), Vector3.Up().applyRotationQuaternion(turn)];
}
