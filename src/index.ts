export type { Foley, IFoleyAuditEntry, IFoleyOptions, IFoleyStrikeOptions, IFoleyTrigger } from "./api.js";
export type { IFoleyAcoustics, IFoleyAcousticsOptions } from "./features/acoustics/options.js";
export type { IFoleyRoute } from "./sound/output/connect.js";
export type { IFoleyCategory } from "./sound/voices/controls.js";
export type { IFoleyVoice } from "./sound/voices/voice.js";
export type { FoleyEvent, FoleyKind, FoleyOutcome, IFoleyQuery, IFoleySound } from "./core/event.js";
export type { FoleyRange } from "./core/range.js";
export type { IFoleyRecipe, IFoleyRecipeChanges } from "./core/recipe.js";
export type { IFoleyPlayOptions } from "./sound/cues/named-sounds.js";
export type {
    FoleyKey,
    IFoleyAttenuation,
    IFoleyClip,
    IFoleyClipSet,
    IFoleyConcurrency,
    IFoleyDatabaseJson,
    IFoleyDecal,
    IFoleyNameSettings,
    IFoleyParticle,
    IFoleyRow,
    IFoleyStrikerSettings,
    IFoleySurfaceSettings,
} from "./sound/database/format.js";
export type { DatabaseSource } from "./sound/database/load.js";
export type { IFoleyResolution } from "./sound/database/resolution.js";
export type { IFootstepOptions } from "./features/steps/footstep-options.js";
export type { IMovableSoundOptions } from "./features/props/movable-options.js";
export type { IFoleyReverb } from "./scene/zone-registry.js";

// Only `export *` for values. If one is named here, esbuild puts all that this file exports and that is also loaded on
// demand in every game's first download.
export * from "./always-loaded.js";
export * from "./sound/database/database.js";
export * from "./features/steps/footstep-behavior.js";
export * from "./features/props/movable-sound-behavior.js";
export * from "./features/liquids/zone-behavior.js";
