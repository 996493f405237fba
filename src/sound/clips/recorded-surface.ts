import type { IClip, IClipSource, IRecordedSurface, StruckSound } from "../../core/clip.js";
import { entryOf } from "../../core/collections.js";
import type { IFoleyRecipe, IFoleyRecipeChanges } from "../../core/recipe.js";
import { variantsOf } from "../database/clip-sets.js";
import type { IStrike } from "../synth/strike.js";
import { type IRecipeHost, recipeKey, RecipeTakes } from "./recipe-takes.js";
import { type IRecordingHost, Recording } from "./recording.js";

/** The recording supplies the body, so these have none. */
const BODILESS = { ring: 0, thump: 0, rattle: 0, give: 0, frequency: 400, topFrequency: 12_000, damping: 120 };
const RECIPES: Readonly<Record<StruckSound, IFoleyRecipe>> = {
    hit: { ...BODILESS, model: "hit", noise: 0, grains: 0 },
    shot: { ...BODILESS, model: "hit", noise: 1.3, grains: 0.2, grainRate: 600, crunch: 1, settleTime: 0.12 },
    step: { ...BODILESS, model: "step", noise: 0.3, grains: 0.1, crunch: 1.3, settleTime: 0.1, give: 0.0006 },
    slide: { ...BODILESS, model: "slide", noise: 1, thump: 0.3, grains: 0.1, unevenness: 0.5 },
    roll: { ...BODILESS, model: "roll", noise: 1, thump: 0.3, grains: 0.02, grainRate: 60, unevenness: 0.6 },
};

type Recipes = Partial<Record<StruckSound, IFoleyRecipe>>;

/** By the changes made to them. A recipe's key is worked out once for each object, and every hit asks for it. */
const changedRecipes = new WeakMap<object, Recipes>();

/** Takes are cached by key for all scenes, and a file may change under its URL, so each analysis has a number. */
let analyses = 0;

/** A surface's `recording`, and the takes that the synthesiser makes from it. */
export class RecordedSurface extends Recording implements IRecordedSurface {
    /** Undefined until the file has been analysed. */
    private analysed: { readonly host: IRecipeHost; readonly sources: Map<string, RecipeTakes> } | undefined;

    /** The runner of `host` analyses strikes. */
    constructor(
        host: IRecordingHost,
        private readonly recipeHost: IRecipeHost,
        url: string,
    ) {
        super(host, url, {}, "attack");
    }

    sourceOf(sound: StruckSound, changes?: IFoleyRecipeChanges): IClipSource | undefined {
        const recipes = entryOf(changedRecipes, changes ?? RECIPES, (): Recipes => ({}));
        const recipe = (recipes[sound] ??= { ...RECIPES[sound], ...changes });
        return this.status !== "failed" && this.analysed
            ? this.takesOf(recipe, this.takesOf(RECIPES[sound]))
            : undefined;
    }

    protected override async keepAsync([strike]: readonly IStrike[]): Promise<IClip[]> {
        const recorded = { strike, key: ` recording ${++analyses}` };
        this.analysed = { host: { ...this.recipeHost, recorded }, sources: new Map() };
        await Promise.all(Object.values(RECIPES).map((recipe) => this.takesOf(recipe).loadAsync()));
        return [];
    }

    private takesOf(synth: IFoleyRecipe, original?: RecipeTakes): RecipeTakes {
        const { host, sources } = this.analysed!;
        const use = synth.model === "hit" || synth.model === "step" ? "attack" : "texture";
        return entryOf(
            sources,
            recipeKey(synth, use),
            () => new RecipeTakes(host, synth, variantsOf({ synth }), use, original),
        );
    }
}
