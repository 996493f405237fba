// The main thread's side of surfaces that have a `recording`. Fetched at the first of them.
import type { IClip, IClipSource, IRecordedSurface, StruckSound } from "../../../core/clip.js";
import { entryOf } from "../../../core/collections.js";
import { OnDemand } from "../../../core/on-demand.js";
import type { IFoleyRecipe, IFoleyRecipeChanges } from "../../../core/recipe.js";
import { WeakCache } from "../../../core/weak-cache.js";
import { variantsOf } from "../../database/clip-sets.js";
import { ClipMaker } from "../clip-maker.js";
import type { IRecordingJob } from "../job.js";
import { type IRecipeHost, recipeKey, RecipeTakes } from "../recipe-takes.js";
import { type IRecordingHost, Recording } from "../recording.js";
import { Priority } from "../work-queue.js";
import type { IStrike, StruckJob } from "./strike.js";

const CODE = {
    worker: new OnDemand(() => import("./worker.generated.js")),
    inPlace: new OnDemand(() => import("./run-job.js")),
};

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

/** One file, and the takes that are made from it. */
class RecordedSurface extends Recording implements IRecordedSurface {
    private recipeHost: IRecipeHost | undefined;
    private readonly sources = new Map<string, RecipeTakes>();

    constructor(
        private readonly surfaceHost: IRecordingHost & { readonly maker: ClipMaker<StruckJob> },
        url: string,
    ) {
        super(surfaceHost, url, {}, "attack");
    }

    sourceOf(sound: StruckSound, changes?: IFoleyRecipeChanges): IClipSource | undefined {
        if (!this.recipeHost) {
            return undefined;
        }
        const recipes = entryOf(changedRecipes, changes ?? RECIPES, (): Recipes => ({}));
        return this.takesOf((recipes[sound] ??= { ...RECIPES[sound], ...changes }), this.takesOf(RECIPES[sound]));
    }

    protected override async makeAsync(job: IRecordingJob): Promise<IClip[]> {
        const { maker, reportError } = this.surfaceHost;
        const [strike] = (await maker.runAsync(job, Priority.loading)) as IStrike[];
        this.sources.clear();
        this.recipeHost = {
            key: ` recording ${++analyses}`,
            maker: {
                isOffline: maker.isOffline,
                makeNow: (take) => maker.makeNow({ ...take, strike }),
                makeAsync: (take, priority, id) => maker.makeAsync({ ...take, strike }, priority, id),
                promote: (id, priority) => maker.promote(id, priority),
            },
            orders: new Map(),
            reportError,
        };
        await Promise.all(Object.values(RECIPES).map((recipe) => this.takesOf(recipe).loadAsync()));
        return [];
    }

    private takesOf(synth: IFoleyRecipe, original?: RecipeTakes): RecipeTakes {
        const use = synth.model === "hit" || synth.model === "step" ? "attack" : "texture";
        const create = (): RecipeTakes =>
            new RecipeTakes(this.recipeHost!, synth, variantsOf({ synth }), use, original);
        return entryOf(this.sources, recipeKey(synth, use), create);
    }
}

/** The recorded surfaces of one library, which share a worker. */
export class RecordedSurfaces {
    readonly maker: ClipMaker<StruckJob>;
    private readonly surfaces = new WeakCache<RecordedSurface>();

    constructor(private readonly host: IRecordingHost) {
        this.maker = new ClipMaker<StruckJob>(host.maker.context, host.maker.isOffline, CODE);
        if (host.maker.isDisposed) {
            this.maker.dispose();
        }
    }

    dispose(): void {
        this.maker.dispose();
        this.surfaces.values().forEach((surface) => surface.dispose());
    }

    at(url: string): RecordedSurface {
        return entryOf(this.surfaces, url, () => new RecordedSurface({ ...this.host, maker: this.maker }, url));
    }
}
