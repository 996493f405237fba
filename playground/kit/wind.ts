import type { IFoleyRecipe } from "babylon-foley";

/** The playground has no audio files, so a recipe stands in for a game's recording of wind. */
export const WIND: IFoleyRecipe = {
    model: "slide",
    frequency: 150,
    topFrequency: 1100,
    ring: 0.2,
    unevenness: 0.2,
    grains: 0,
};
