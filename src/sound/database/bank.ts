import { entryOf } from "../../core/collections.js";
import type { IFoleyQuery } from "../../core/event.js";
import { KINDS, type SoundKind } from "../../core/kinds.js";
import type { IAttenuation, IMixRules } from "../../core/mix-rules.js";
import { foldName, lineage, type ISurfaceMatch } from "../../core/names.js";
import type { IFoleyRecipeChanges } from "../../core/recipe.js";
import { DEFAULT_HARDNESS, DEFAULT_ROUGHNESS } from "../../core/response.js";
import { BankRow, type IClipFinder } from "./bank-row.js";
import { compileClips, type ILayerClips } from "./clip-sets.js";
import type { FoleyDatabase } from "./database.js";
import type {
    IFoleyClipSet,
    IFoleyNameSettings,
    IFoleyRow,
    IFoleyStrikerSettings,
    IFoleySurfaceSettings,
} from "./format.js";
import { type Layer, layerOf, type SettingsIn } from "./layer.js";
import { distinctLayers } from "./load.js";
import { mixRulesOf } from "./presets.js";
import type { IFoleyResolution } from "./resolution.js";
import { recordingFor } from "./row-recording.js";
import { searchLayers } from "./search.js";
import { compilePatterns, type ISurfacePatterns, matchPatterns } from "./surface-patterns.js";
import type { Section } from "./tables.js";

/** All that a bank says about a query. Settings are merged field by field, and are `{}` for an unknown name. */
export interface ILookup {
    /** The query that was searched for: a surface that no layer knows is replaced by the one that its name suggests. */
    readonly query: IFoleyQuery;
    /** Gives the effects, actions and tags. */
    readonly winner: ILayerClips | null;
    /** The row that sounds, then those that stand in when its clips are missing or limited out. */
    readonly soundRows: readonly BankRow<IFoleyRow>[];
    readonly overlays: readonly BankRow<IFoleyRow>[];
    readonly lift: BankRow | null;
    /** The row's and the surface's. */
    readonly tags: readonly string[];
    readonly surface: IFoleySurfaceSettings;
    readonly state: IFoleyNameSettings;
    readonly condition: IFoleyNameSettings;
    readonly striker: IFoleyStrikerSettings;
    /** 0 to 1: of the footwear or, for a contact, of the other surface. */
    readonly strikerHardness: number;
    readonly strikerRoughness: number;
}

/** What a bank needs to make its rows playable. */
export interface IBankContext {
    readonly clips: IClipFinder | null;
    readonly reportOnce: (error: Error) => void;
}

const UNHEARD: IBankContext = { clips: null, reportOnce: () => {} };
/** The most lookups, and name matches, that are cached. A full cache is emptied: a game may invent names without end. */
const MOST_ANSWERS = 16_384;

/** Maps within maps, keyed by the query's strings as they come, so that a hit builds no key. */
type QueryTree = Map<string | undefined, unknown>;

/**
 * A stack of databases, compiled as they were when it was made. Its answers never change, so they are worked out
 * once; an edit makes it stale, and a new bank takes its place.
 */
export class Bank {
    readonly databases: readonly FoleyDatabase[];
    readonly layers: readonly Layer[];
    private readonly lookups: QueryTree = new Map();
    private lookupCount = 0;
    /** By section and name, for the lookups to share. */
    private readonly settings: QueryTree = new Map();
    private readonly sounds = new Map<string, BankRow>();
    private readonly rules = new Map<IFoleyClipSet, IMixRules>();
    private readonly matches = new Map<string, ISurfaceMatch | null>();
    private patterns: ISurfacePatterns | undefined;

    constructor(
        databases: readonly FoleyDatabase[],
        private readonly context = UNHEARD,
    ) {
        this.databases = distinctLayers(databases);
        this.layers = this.databases.map(layerOf);
    }

    get isStale(): boolean {
        for (let index = 0; index < this.layers.length; index++) {
            if (this.layers[index].json !== this.databases[index].json) {
                return true;
            }
        }
        return false;
    }

    lookup(query: IFoleyQuery): ILookup {
        let lookup = this.lookupsByStriker(query).get(query.striker) as ILookup | undefined;
        if (!lookup) {
            if (++this.lookupCount > MOST_ANSWERS) {
                this.lookups.clear();
                this.settings.clear();
                this.lookupCount = 1;
            }
            lookup = this.search(this.asKnown(query));
            this.lookupsByStriker(query).set(query.striker, lookup);
        }
        return lookup;
    }

    /** The same search as `lookup`, told in words. */
    resolve(query: IFoleyQuery): IFoleyResolution {
        const trace: string[] = [];
        const { row, soundRows, overlays } = searchLayers(this.layers, this.asKnown(query, trace), trace);
        return {
            row: row?.row ?? null,
            soundRow: soundRows[0]?.row ?? null,
            overlays: overlays.map((overlay) => overlay.row),
            trace,
        };
    }

    /** The entry of `sounds` in the first layer that has one by this name. */
    sound(name: string): BankRow | null {
        const folded = foldName(name);
        const layer = this.layers.find(({ sections }) => sections.sounds.has(folded));
        const compile = (): BankRow =>
            Object.assign(this.rowOf(layer!.clipsOf(layer!.sections.sounds.get(folded)!), "sound"), { name });
        return layer ? entryOf(this.sounds, folded, compile) : null;
    }

    /** Any set of clips, to be played like a named sound. It shares nothing with the row that it may be. */
    asSound(database: FoleyDatabase, set: IFoleyClipSet): BankRow {
        const rules = mixRulesOf(this.layers, set, "sound", this.context.reportOnce);
        return new BankRow(compileClips(database, set), "sound", rules, undefined, this.context.clips);
    }

    /** How a named sound is mixed if it states nothing. */
    soundRules(): IMixRules {
        return mixRulesOf(this.layers, {}, "sound", this.context.reportOnce);
    }

    /** How far the sound of a query carries: as its row says, or else as its kind does. */
    attenuationOf(query: IFoleyQuery): IAttenuation {
        const rules = this.lookup(query).soundRows[0]?.rules;
        return (rules ?? mixRulesOf(this.layers, {}, query.kind, this.context.reportOnce)).attenuation;
    }

    /** The surface that the first layer to list this exact name gives it. */
    listedSurface(list: "materials" | "meshes", name: string): string | undefined {
        for (const { json } of this.layers) {
            const surfaces = json[list];
            if (surfaces && Object.hasOwn(surfaces, name)) {
                return surfaces[name];
            }
        }
        return undefined;
    }

    /** The surface that the name of a material or a node suggests. */
    matchSurface(name: string): ISurfaceMatch | null {
        let match = this.matches.get(name);
        if (match === undefined) {
            if (this.matches.size >= MOST_ANSWERS) {
                this.matches.clear();
            }
            this.patterns ??= compilePatterns(this.layers);
            // Babylon lets a node go without a name, whatever its types say.
            match = name ? matchPatterns(this.patterns, name) : null;
            this.matches.set(name, match);
        }
        return match;
    }

    /** The query with each surface that no layer knows, such as "concrete", replaced by the one that it suggests. */
    private asKnown({ kind, state, surface, condition, striker }: IFoleyQuery, trace?: string[]): IFoleyQuery {
        const known = (name: string | undefined): string | undefined => {
            const isKnown = lineage(foldName(name)).some((folded) =>
                this.layers.some(({ names }) => names.has(folded)),
            );
            const match = name && !isKnown ? this.matchSurface(name) : null;
            if (match) {
                trace?.push(
                    `No layer knows "${name}". It fits "${match.pattern}", so it sounds as "${match.surface}".`,
                );
            }
            return match?.surface ?? name;
        };
        // A step's striker is footwear, and no surface.
        return { kind, state, surface: known(surface), condition, striker: kind === "step" ? striker : known(striker) };
    }

    private lookupsByStriker({ kind, state, surface, condition }: IFoleyQuery): QueryTree {
        return within(within(within(within(this.lookups, kind), state), surface), condition);
    }

    private search(query: IFoleyQuery): ILookup {
        const { kind } = query;
        const { row, soundRows, overlays } = searchLayers(this.layers, query);
        const state = this.merged("states", query.state);
        const condition = this.merged("conditions", query.condition);
        const striker = this.merged("strikers", query.striker);
        const surface = this.merged("surfaces", query.surface);
        const strikerSurface = this.merged("surfaces", query.striker);
        const { isContact } = KINDS[kind];
        const changes = { ...state.synth, ...condition.synth, ...(isContact ? {} : striker.synth) };
        const lifter = row?.row.lift ? row : soundRows[0];
        const lift = lifter?.row.lift && this.layerWith(lifter).clipsOf(lifter.row.lift);
        const tags = [...(row?.row.tags ?? []), ...(surface.tags ?? [])];
        return {
            query,
            winner: row,
            soundRows: soundRows.map((set) =>
                Object.assign(this.rowOf(set, kind, changes), { recording: recordingFor(set, query, this.layers) }),
            ),
            overlays: overlays.map((set) => this.rowOf(set, kind, changes)),
            lift: lift ? this.rowOf(lift, kind, changes, lifter.row.category) : null,
            // Frozen, because every event of this query hands the one list to game code.
            tags: Object.freeze([...new Set(tags)]),
            surface,
            state,
            condition,
            striker,
            strikerHardness: (isContact ? strikerSurface : striker).hardness ?? DEFAULT_HARDNESS,
            strikerRoughness: strikerSurface.roughness ?? DEFAULT_ROUGHNESS,
        };
    }

    private layerWith({ database }: ILayerClips): Layer {
        return this.layers[this.databases.indexOf(database)];
    }

    private rowOf<Row extends IFoleyClipSet>(
        set: ILayerClips<Row>,
        kind: SoundKind,
        changes?: IFoleyRecipeChanges,
        category?: string,
    ): BankRow<Row> {
        const { clips, reportOnce } = this.context;
        const rules = entryOf(this.rules, set.row, () =>
            mixRulesOf(this.layers, { category, ...set.row }, kind, reportOnce),
        );
        return new BankRow(set, kind, rules, changes, clips);
    }

    /** Each field from the first layer that defines it for the name, else for its nearest dotted parent. */
    private merged<Name extends Section>(section: Name, name: string | undefined): SettingsIn<Name> {
        return entryOf(within(this.settings, section), name, () => {
            const sources = lineage(foldName(name)).flatMap((folded) =>
                this.layers.map(({ sections }) => sections[section].get(folded)),
            );
            return Object.assign({}, ...sources.reverse());
        }) as SettingsIn<Name>;
    }
}

function within(tree: QueryTree, key: string | undefined): QueryTree {
    return entryOf(tree, key, newTree) as QueryTree;
}

function newTree(): QueryTree {
    return new Map();
}
