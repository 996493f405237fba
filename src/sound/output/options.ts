import { checkOptions, rule } from "../../core/options.js";
import type { IAudioOptions, IFoleyRoute } from "./connect.js";

const A_BUS = rule(
    "a bus, as from await audioEngine.createBusAsync() (a Web Audio node goes in destination)",
    (bus: { getClassName?(): string }) => bus.getClassName?.().endsWith("Bus") === true,
);
const AN_AUDIO_NODE = rule(
    "a Web Audio node with an input (a bus goes in outBus)",
    (node: AudioNode) => typeof node.connect === "function" && node.numberOfInputs > 0,
);
const A_RECORD = rule("an object", (value) => typeof value === "object" && !Array.isArray(value));

/** Throws if sound could not go where the options send it. */
export function checkAudioOptions(owner: string, options: IAudioOptions): void {
    checkRoute(owner, options);
    checkOptions(owner, options, { categories: A_RECORD });
    for (const [name, route] of Object.entries(options.categories ?? {})) {
        checkRoute(`${owner}: categories.${name}`, route ?? {});
        // A bare bus or node has an `outBus` of its own or none, and would pass for a route to somewhere else.
        if (route && (A_BUS.isValid(route as never) || AN_AUDIO_NODE.isValid(route as never))) {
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
