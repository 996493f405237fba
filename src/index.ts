export type {
    Foley,
    IFoleyAuditEntry,
    IFoleyContact,
    IFoleyContactOptions,
    IFoleyOptions,
    IFoleyStrikeOptions,
    IFoleySurfaceGuess,
    IFoleyTrigger,
} from "./api.js";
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
    IFoleySurfaceRecording,
    IFoleySurfaceSettings,
} from "./sound/database/format.js";
export type { DatabaseSource } from "./sound/database/load.js";
export type { IFoleyResolution } from "./sound/database/resolution.js";
export type { IFootstepOptions } from "./features/steps/footstep-options.js";
export type { IMovableSoundOptions } from "./features/props/movable-options.js";
export type { IFoleyReverb, IFoleyZoneOptions } from "./scene/zone-registry.js";

export { CreateFoleyAsync, GetFoley } from "./create-foley.js";
export { FoleyZoneBehavior } from "./features/liquids/zone-behavior.js";
export { MovableSoundBehavior } from "./features/movable-sound-behavior.js";
export { FootstepBehavior } from "./features/steps/footstep-behavior.js";
export { SetSurface } from "./scene/set-surface.js";
export { FoleyDatabase } from "./sound/database/database.js";
