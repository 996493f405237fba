import type { Scene } from "@babylonjs/core/scene.js";

/** What the wiring gives effects. */
export interface IEffectsContext {
    readonly scene: Scene;
    readonly unitsPerMeter: number;
    readonly builtInEffects: boolean;
    readonly reportOnce: (error: unknown) => void;
}
