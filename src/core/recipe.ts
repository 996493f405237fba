/** The physical parameters from which the synthesiser makes a sound. */
export interface IFoleyRecipe {
    model: "hit" | "step" | "slide" | "roll";
}

/** What a state, a condition or a striker changes in every recipe that plays for it. */
export type IFoleyRecipeChanges = Partial<Omit<IFoleyRecipe, "model">>;

export interface IRecipeParameter {
    readonly min: number;
    readonly max: number;
    readonly default: number;
    /** One sentence, with the unit. */
    readonly description: string;
}

export const RECIPE_MODELS: readonly IFoleyRecipe["model"][] = ["hit", "step", "slide", "roll"];

/** The one list of a recipe's numbers: the file format and the synthesiser both follow it. */
export const RECIPE_PARAMETERS: Readonly<Record<keyof IFoleyRecipeChanges, IRecipeParameter>> = {};
