import { entryOf } from "../core/collections.js";
import type { IFoleyQuery } from "../core/event.js";
import { foldName, lineage } from "../core/names.js";
import { clipSetOf } from "./clip-sets.js";
import type { ILayerClips } from "./clip-sets.js";
import type { FoleyDatabase } from "./database.js";
import type {
    IFoleyAttenuation,
    IFoleyClipSet,
    IFoleyConcurrency,
    IFoleyNameSettings,
    IFoleyStrikerSettings,
    IFoleySurfaceSettings,
} from "./format.js";
import { indexOf } from "./layer-index.js";
import type { SettingsIn } from "./layer-index.js";
import { distinctLayers } from "./load.js";
import type { IFoleyResolution } from "./resolution.js";
import { searchLayers } from "./search.js";
import type { IFoundRows } from "./search.js";
import { compilePatterns, matchPatterns } from "./surface-patterns.js";
import type { ISurfaceMatch, ISurfacePattern } from "./surface-patterns.js";
import type { Section } from "./tables.js";

/** All that the layers say about a query. Settings are merged field by field, and are `{}` for an unknown name. */
export interface ILookup extends Readonly<IFoundRows> {
    /** The row's and the surface's. */
    readonly tags: readonly string[];
    readonly surface: IFoleySurfaceSettings;
    readonly state: IFoleyNameSettings;
    readonly condition: IFoleyNameSettings;
    readonly striker: IFoleyStrikerSettings;
    /** The striker read as a surface, for contacts. */
    readonly strikerSurface: IFoleySurfaceSettings;
}

/** Answers held by each cache, which starts afresh when full: games may make up names without end. */
const CACHE_SIZE = 16_384;

/** Maps within maps, keyed by the query's strings as they come, so that a hit builds no key. */
type QueryCache = Map<string | undefined, unknown>;

/** Databases searched in order. It observes nothing, so it needs no disposing. */
export class LayerStack {
    readonly layers: readonly FoleyDatabase[];

    private cachedRevision = 0;
    private readonly lookups: QueryCache = new Map();
    private lookupCount = 0;
    private readonly matches = new Map<string, ISurfaceMatch | null>();
    private patterns: ISurfacePattern[][] | undefined;

    constructor(layers: readonly FoleyDatabase[]) {
        this.layers = distinctLayers(layers);
    }

    /** Changes whenever a layer does: it is the sum of their revisions, which only grow. */
    get revision(): number {
        let sum = 0;
        for (let index = 0; index < this.layers.length; index++) {
            sum += this.layers[index].revision;
        }
        return sum;
    }

    /** The same object for the same query, until a layer changes or the cache fills. */
    lookup(query: IFoleyQuery): ILookup {
        this.dropStaleCaches();
        let lookup = this.lookupsByStriker(query).get(query.striker) as ILookup | undefined;
        if (!lookup) {
            if (++this.lookupCount > CACHE_SIZE) {
                this.lookups.clear();
                this.lookupCount = 1;
            }
            lookup = this.search(query);
            this.lookupsByStriker(query).set(query.striker, lookup);
        }
        return lookup;
    }

    /** Indexes the layers and their patterns now, or the frame of the first event would have to. */
    prepare(): void {
        this.matchSurface("Floor");
        this.lookup({ kind: "step" });
    }

    /** The same search as `lookup`, told in words. */
    resolve(query: IFoleyQuery): IFoleyResolution {
        const trace: string[] = [];
        const { row, soundRows, overlays } = searchLayers(this.layers, query, trace);
        return {
            row: row?.row ?? null,
            soundRow: soundRows[0]?.row ?? null,
            overlays: overlays.map((overlay) => overlay.row),
            trace,
        };
    }

    /** The entry of `sounds` in the first layer that has one by this name. */
    sound(name: string): ILayerClips<IFoleyClipSet> | null {
        const found = this.first("sounds", name);
        return found ? clipSetOf(found.database, found.settings) : null;
    }

    /** From the first layer that has one by this name. */
    attenuation(name: string): IFoleyAttenuation | undefined {
        return this.first("attenuations", name)?.settings;
    }

    /** From the first layer that has one by this name. */
    concurrency(name: string): IFoleyConcurrency | undefined {
        return this.first("concurrencies", name)?.settings;
    }

    /** The surface that the name of a material or a node suggests. */
    matchSurface(name: string): ISurfaceMatch | null {
        this.dropStaleCaches();
        let match = this.matches.get(name);
        if (match === undefined) {
            if (this.matches.size >= CACHE_SIZE) {
                this.matches.clear();
            }
            this.patterns ??= compilePatterns(this.layers.map(({ json }) => json));
            // Babylon lets a node go without a name, whatever its types say.
            match = name ? matchPatterns(this.patterns, name) : null;
            this.matches.set(name, match);
        }
        return match;
    }

    private dropStaleCaches(): void {
        const { revision } = this;
        if (revision !== this.cachedRevision) {
            this.cachedRevision = revision;
            this.lookups.clear();
            this.lookupCount = 0;
            this.matches.clear();
            this.patterns = undefined;
        }
    }

    private lookupsByStriker({ kind, state, surface, condition }: IFoleyQuery): QueryCache {
        return within(within(within(within(this.lookups, kind), state), surface), condition);
    }

    private search(query: IFoleyQuery): ILookup {
        const rows = searchLayers(this.layers, query);
        const surface = this.merged("surfaces", query.surface);
        return {
            ...rows,
            // Frozen, because every event of this query hands the one list to game code.
            tags: Object.freeze([...new Set([...(rows.row?.row.tags ?? []), ...(surface.tags ?? [])])]),
            surface,
            state: this.merged("states", query.state),
            condition: this.merged("conditions", query.condition),
            striker: this.merged("strikers", query.striker),
            strikerSurface: this.merged("surfaces", query.striker),
        };
    }

    private first<Name extends Section>(
        section: Name,
        name: string,
    ): { database: FoleyDatabase; settings: SettingsIn<Name> } | undefined {
        const folded = foldName(name);
        for (const database of this.layers) {
            const settings = indexOf(database.json).sections[section].get(folded);
            if (settings) {
                return { database, settings };
            }
        }
        return undefined;
    }

    /** Each field from the first layer that defines it for the name, else for its nearest dotted parent. */
    private merged<Name extends Section>(section: Name, name: string | undefined): SettingsIn<Name> {
        const sources = lineage(foldName(name)).flatMap((folded) =>
            this.layers.map(({ json }) => indexOf(json).sections[section].get(folded)),
        );
        return Object.assign({}, ...sources.reverse());
    }
}

function within(cache: QueryCache, key: string | undefined): QueryCache {
    return entryOf(cache, key, () => new Map()) as QueryCache;
}
