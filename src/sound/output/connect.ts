import type { PrimaryAudioBus } from "@babylonjs/core/AudioV2/abstractAudio/audioBus.js";
import { LastCreatedAudioEngine, type AudioEngineV2 } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";

import { contextOf } from "../../babylon/audio-engine.js";
import { OnDemand } from "../../core/on-demand.js";
import { findEngineAsync } from "./engine.js";
import type { Outlet } from "./outlet.js";
import { Output } from "./output.js";
import { unlockOnGesture } from "./unlock.js";

/** Where sounds go: give one of the two. */
export interface IFoleyRoute {
    /** A bus of Babylon's audio engine. */
    outBus?: PrimaryAudioBus;
    /** A node of the game's own Web Audio graph. */
    destination?: AudioNode;
}

export interface IAudioOptions extends IFoleyRoute {
    audioEngine?: AudioEngineV2;
    audioContext?: BaseAudioContext;
    categories?: Readonly<Record<string, IFoleyRoute>>;
    hrtf?: boolean;
}

const hrtfCode = new OnDemand(() => import("./hrtf-panner.js"));

/** An output that plays into Babylon's audio engine or a bare context; null where there is no Web Audio. */
export async function connectOutputAsync(options: IAudioOptions): Promise<Output | null> {
    const categories = Object.entries(options.categories ?? {}).filter(([, route]) => route && targetOf(route));
    const routes = [options, ...categories.map(([, route]) => route)];
    let engine = options.audioEngine ?? routes.find(({ outBus }) => outBus)?.outBus?.engine;
    let context = options.audioContext ?? routes.find(({ destination }) => destination)?.destination?.context;
    if (!engine && !context) {
        if (typeof AudioContext === "undefined") {
            return null;
        }
        engine = await findEngineAsync();
    } else if (!engine && !options.audioContext) {
        // A destination may be a node of the engine's context, and then the other categories stay in the engine.
        const last = LastCreatedAudioEngine();
        engine = last && contextOf(last) === context ? last : undefined;
    }
    context = (engine && contextOf(engine)) ?? context;
    if (!context) {
        throw new Error("Foley cannot find the audio engine's context: pass it as the audioContext option too.");
    }
    const isForeign = ({ outBus, destination }: IFoleyRoute): boolean =>
        outBus ? outBus.engine !== engine : (destination?.context ?? context) !== context;
    if (routes.some(isForeign) || (options.audioContext ?? context) !== context) {
        throw new Error(
            "Foley plays into one audio context: every outBus and destination must belong to the same one.",
        );
    }

    const hrtf = options.hrtf ? await hrtfCode.loadAsync() : null;
    const output = new Output(context, hrtf && ((timeline) => new hrtf.HrtfPanner(timeline, engine)));
    // Categories that go to the same place share an outlet, so that one limiter sees their sum.
    const outlets = new Map<object | undefined, Outlet>([[targetOf(options), output.main]]);
    try {
        if (!output.isOffline) {
            output.ties.push(unlockOnGesture(output, engine));
        }
        output.ties.push(await plugAsync(output.main.node, options, engine));
        for (const [name, route] of categories) {
            let outlet = outlets.get(targetOf(route));
            if (!outlet) {
                outlets.set(targetOf(route), (outlet = output.addOutlet()));
                output.ties.push(await plugAsync(outlet.node, route, engine));
            }
            output.route(name, outlet);
        }
        if (hrtf && !output.isOffline) {
            await hrtf.loadHrtfAsync(context);
        }
    } catch (error) {
        output.dispose(0);
        throw error;
    }
    return output;
}

function targetOf({ outBus, destination }: IFoleyRoute): object | undefined {
    return outBus ?? destination;
}

/** Returns what unplugs the node. */
async function plugAsync(node: AudioNode, route: IFoleyRoute, engine: AudioEngineV2 | undefined): Promise<() => void> {
    if (route.destination || !engine) {
        node.connect(route.destination ?? node.context.destination);
        return () => node.disconnect();
    }
    const source = await engine.createSoundSourceAsync("Foley", node, { outBus: route.outBus });
    return () => source.dispose();
}
