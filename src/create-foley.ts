import type { Scene } from "@babylonjs/core/scene.js";

import { A_NODE, NODES } from "./core/node-options.js";
import { readAcousticsOptions } from "./features/acoustics/options.js";
import type { Foley, IFoleyOptions } from "./api.js";
import { connectOutputAsync } from "./sound/output/connect.js";
import { checkAudioOptions } from "./sound/output/options.js";
import { A_COUNT, A_FUNCTION, A_LIST, A_NUMBER, checkOptions, FINITE_FROM_ZERO, oneOf, rule } from "./core/options.js";
import { OnDemand } from "./core/on-demand.js";
import { toDatabaseAsync } from "./sound/database/load.js";
import { SceneFoley } from "./foley.js";

const acousticsCode = new OnDemand(() => import("./features/acoustics/level-acoustics.js"));

/** Null while one is being created. */
const foleys = new WeakMap<Scene, SceneFoley | null>();

/**
 * Gives a scene its sound: every dynamic Havok body hits, slides and rolls, and every `FootstepBehavior` steps.
 *
 * It never waits for a user gesture, and physics may be enabled before or after. It rejects if the scene already has
 * a Foley, an option is out of range, or a database will not load.
 */
export async function CreateFoleyAsync(scene: Scene, options: IFoleyOptions = {}): Promise<Foley> {
    if (foleys.has(scene)) {
        throw new Error("This scene already has a Foley: use GetFoley(scene), or dispose that one first.");
    }
    checkOptions("CreateFoleyAsync", options, {
        databases: A_LIST,
        movables: oneOf(["all", "marked"]),
        maxVoices: A_COUNT,
        minHitSpeed: FINITE_FROM_ZERO,
        unitsPerMeter: rule("a number above 0", (value: number) => Number.isFinite(value) && value > 0),
        resolveUrl: A_FUNCTION,
        seed: A_NUMBER,
        listener: A_NODE,
        listeners: NODES,
        focus: A_NODE,
    });
    checkAudioOptions("CreateFoleyAsync", options);
    // Null asks for the default, as it does of a behavior.
    options = Object.fromEntries(Object.entries(options).filter(([, value]) => value !== null));
    const acousticsOptions = readAcousticsOptions(options.acoustics);
    foleys.set(scene, null);
    let foley: SceneFoley | undefined;
    try {
        const databases = await Promise.all((options.databases ?? []).map((source) => toDatabaseAsync(source)));
        const acoustics = acousticsOptions && (await acousticsCode.loadAsync());
        const output = await connectOutputAsync(options);
        if (scene.isDisposed) {
            output?.dispose(0);
            throw new Error("The scene was disposed before its Foley was ready.");
        }
        foley = new SceneFoley(
            scene,
            options,
            databases,
            output,
            acoustics && ((context) => new acoustics.LevelAcoustics(context, acousticsOptions)),
        );
        foley.onDisposeObservable.add(() => foleys.delete(scene));
        foleys.set(scene, foley);
        await foley.whenReadyAsync();
        return foley;
    } catch (error) {
        foley?.dispose();
        foleys.delete(scene);
        throw error;
    }
}

/** The scene's Foley, or null if it has none. */
export function GetFoley(scene: Scene): Foley | null {
    return getSceneFoley(scene);
}

export function getSceneFoley(scene: Scene): SceneFoley | null {
    return foleys.get(scene) ?? null;
}
