export type { Foley, IFoleyAuditEntry, IFoleyOptions, IFoleyStrikeOptions, IFoleyTrigger } from "./api.js";
export type { IFoleyAcoustics, IFoleyAcousticsOptions } from "./acoustics/options.js";
export type { IFoleyRoute } from "./output/connect.js";
export type { IFoleyCategory } from "./voices/controls.js";
export type { IFoleyVoice } from "./voices/voice.js";
export type { FoleyEvent, FoleyKind, FoleyOutcome, IFoleyQuery, IFoleySound } from "./core/event.js";
export type { FoleyRange } from "./core/range.js";
export type { IFoleyRecipe, IFoleyRecipeChanges } from "./core/recipe.js";
export type { IFoleyPlayOptions } from "./cues/named-sounds.js";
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
} from "./database/format.js";
export type { DatabaseSource } from "./database/load.js";
export type { IFoleyResolution } from "./database/resolution.js";
export type { IFootstepOptions } from "./footsteps/footstep-options.js";
export type { IMovableSoundOptions } from "./movables/movable-options.js";
export type { IFoleyReverb } from "./world/zone-registry.js";

// Only `export *` for values. If one is named here, esbuild puts all that this file exports and that is also loaded on
// demand in every game's first download.
export * from "./always-loaded.js";
export * from "./database/database.js";
export * from "./footsteps/footstep-behavior.js";
export * from "./movables/movable-sound-behavior.js";
export * from "./world/zone-behavior.js";
