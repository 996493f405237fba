export type { Foley, IFoleyAuditEntry, IFoleyOptions, IFoleyStrikeOptions, IFoleyTrigger } from "./api.js";
export type { IFoleyAcoustics, IFoleyAcousticsOptions } from "./acoustics/options.js";
export type { IFoleyRoute } from "./output/connect.js";
export type { IFoleyCategory } from "./voices/controls.js";
export type { IFoleyVoice } from "./voices/voice.js";
export type { FoleyEvent, FoleyKind, FoleyOutcome, IFoleyQuery, IFoleySound } from "./core/event.js";
export type { FoleyRange } from "./core/range.js";
export type { IFoleyRecipe, IFoleyRecipeChanges } from "./core/recipe.js";
export { CreateFoleyAsync, GetFoley } from "./create-foley.js";
export type { IFoleyPlayOptions } from "./cues/named-sounds.js";
export { FoleyDatabase } from "./database/database.js";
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
export { FootstepBehavior } from "./footsteps/footstep-behavior.js";
export type { IFootstepOptions } from "./footsteps/footstep-options.js";
export type { IMovableSoundOptions } from "./movables/movable-options.js";
export { MovableSoundBehavior } from "./movables/movable-sound-behavior.js";
export { SetSurface } from "./world/set-surface.js";
export type { IFoleyReverb } from "./world/zone-registry.js";
export { FoleyZoneBehavior, type IFoleyZoneOptions } from "./world/zone-behavior.js";
