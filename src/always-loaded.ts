// The exports whose files every game fetches. index.ts says why they are not named there.
export { CreateFoleyAsync, GetFoley } from "./create-foley.js";
export { SetSurface } from "./scene/set-surface.js";
