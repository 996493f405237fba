import type { IClip } from "../../core/clip.js";
import type { IMixRules } from "../../core/mix-rules.js";
import { shorten } from "../../core/options.js";
import { OPEN_CUTOFF } from "../../core/response.js";
import { keepRunning } from "../output/node-player.js";
import type { Mixer } from "../voices/mixer.js";
import type { IFoleyVoice } from "../voices/voice.js";
import { type IFoleyPlayOptions, placingOf } from "./named-sounds.js";

/** Plays a node of the game's own as a loop. Without a mixer, the handle has already ended. */
export function playNode(
    node: AudioNode,
    rules: IMixRules,
    mixer: Mixer | null,
    options: IFoleyPlayOptions,
): IFoleyVoice {
    const volume = options.volume ?? 1;
    if (!mixer) {
        return { clip: "", volume, pitch: 1, isPlaying: false, stop() {} };
    }
    const { output } = mixer;
    const { context } = output;
    if (!node?.numberOfOutputs) {
        throw new TypeError(`playNode: the source must be a Web Audio node with an output, not ${shorten(node)}.`);
    }
    if (node.context !== context) {
        throw new RangeError("playNode: the node belongs to another audio context. Make it in foley.audioContext.");
    }
    const buffer = context.createBuffer(1, 1, context.sampleRate);
    const clip: IClip = { node, buffer, seconds: Infinity, decay: new Float32Array() };
    const voice = mixer.createVoice({
        clip: node.constructor.name,
        source: { use: "loop", status: "ready", takes: 1, take: () => clip },
        take: 0,
        volume,
        pitch: 1,
        cutoff: OPEN_CUTOFF,
        boost: 1,
        isVaried: false,
        label: "sound",
        name: "playNode",
        ...placingOf(options, rules),
        onEnd: output.isOffline ? undefined : keepRunning(output, output.main.sum, node),
    });
    mixer.start([voice]);
    return voice;
}
