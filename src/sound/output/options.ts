import { checkOptions, type OptionRule } from "../../core/options.js";
import type { IAudioOptions, IFoleyRoute } from "./connect.js";

const A_BUS: OptionRule = [
    (bus: { getClassName?(): string }) => bus.getClassName?.().endsWith("Bus") === true,
    "a bus, as from await audioEngine.createBusAsync() (a Web Audio node goes in destination)",
];
const AN_AUDIO_NODE: OptionRule = [
    (node: AudioNode) => typeof node.connect === "function" && node.numberOfInputs > 0,
    "a Web Audio node with an input (a bus goes in outBus)",
];
const A_RECORD: OptionRule = [(value: unknown) => typeof value === "object" && !Array.isArray(value), "an object"];

/** Throws if sound could not go where the options send it. */
export function checkAudioOptions(owner: string, options: IAudioOptions): void {
    checkRoute(owner, options);
    checkOptions(owner, options, { categories: A_RECORD });
    for (const [name, route] of Object.entries(options.categories ?? {})) {
        checkRoute(`${owner}: categories.${name}`, route ?? {});
        // A bare bus or node has an `outBus` of its own or none, and would pass for a route to somewhere else.
        if (route && (A_BUS[0](route as never) || AN_AUDIO_NODE[0](route as never))) {
            throw new TypeError(`${owner}: categories.${name} must be { outBus } or { destination }.`);
        }
    }
}

function checkRoute(owner: string, route: IFoleyRoute): void {
    checkOptions(owner, route, { outBus: A_BUS, destination: AN_AUDIO_NODE });
    if (route.outBus && route.destination) {
        throw new RangeError(`${owner}: give outBus or destination, not both.`);
    }
}
