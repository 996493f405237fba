import { areSame } from "../core/collections.js";
import type { ITouchOwner } from "../core/touch.js";
import { FoleyDatabase } from "../database/database.js";
import { LayerStack } from "../database/layers.js";
import { distinctLayers, toDatabaseAsync } from "../database/load.js";

interface IOwnerLayers {
    /** What the behavior asked for when `stack` was made. */
    readonly sources: readonly (string | object)[];
    readonly useProjectDatabases: boolean;
    readonly project: LayerStack;
    readonly arrivals: number;
    readonly stack: LayerStack;
}

/** A source that is loading, or that would not load, has no database. */
interface ILoad {
    database: FoleyDatabase | null;
    done?: Promise<unknown>;
}

/** The project's layers, and the layers that behaviors put before them. */
export class LayerSet {
    project: LayerStack;
    private readonly byOwner = new WeakMap<ITouchOwner, IOwnerLayers>();
    /** Behaviors with the same databases share a stack, and so its cache. */
    private readonly latestStacks = new WeakMap<FoleyDatabase, LayerStack>();
    private readonly loadsOfUrls = new Map<string, ILoad>();
    private readonly loadsOfObjects = new WeakMap<object, ILoad>();
    private readonly builtInAlone: LayerStack;
    private arrivals = 0;

    constructor(
        databases: readonly FoleyDatabase[],
        readonly builtIn: FoleyDatabase | null,
        private readonly reportError: (error: unknown) => void,
    ) {
        this.builtInAlone = new LayerStack(builtIn ? [builtIn] : []);
        this.project = new LayerStack([...databases, ...this.builtInAlone.layers]);
    }

    addFirst(database: FoleyDatabase): void {
        this.project = new LayerStack([database, ...this.project.layers]);
    }

    remove(database: FoleyDatabase): void {
        this.project = new LayerStack(this.project.layers.filter((layer) => layer !== database));
    }

    /** Starts to load what the owner names; until that arrives, its other layers serve. */
    stackFor(owner: ITouchOwner | undefined): LayerStack {
        const useProjectDatabases = owner?.useProjectDatabases !== false;
        if (!owner || (owner.databases.length === 0 && useProjectDatabases)) {
            return this.project;
        }
        const known = this.byOwner.get(owner);
        if (
            known?.project === this.project &&
            known.arrivals === this.arrivals &&
            known.useProjectDatabases === useProjectDatabases &&
            areSame(known.sources, owner.databases)
        ) {
            return known.stack;
        }
        const own = owner.databases.flatMap((source) => this.load(source).database ?? []);
        const rest = this.project.layers.filter((layer) => useProjectDatabases || layer === this.builtIn);
        const stack = this.share(distinctLayers([...own, ...rest]));
        const { project, arrivals } = this;
        this.byOwner.set(owner, { sources: [...owner.databases], useProjectDatabases, project, arrivals, stack });
        return stack;
    }

    async loadForAsync(owner: ITouchOwner): Promise<LayerStack> {
        await Promise.all(owner.databases.map((source) => this.load(source).done));
        return this.stackFor(owner);
    }

    private share(layers: FoleyDatabase[]): LayerStack {
        if (layers.length === 0) {
            return new LayerStack([]);
        }
        const shared = [this.builtInAlone, this.latestStacks.get(layers[0])];
        const stack =
            shared.find((candidate) => candidate && areSame(candidate.layers, layers)) ?? new LayerStack(layers);
        this.latestStacks.set(layers[0], stack);
        return stack;
    }

    private load(source: string | object): ILoad {
        if (source instanceof FoleyDatabase) {
            return { database: source };
        }
        const known = typeof source === "string" ? this.loadsOfUrls.get(source) : this.loadsOfObjects.get(source);
        if (known) {
            return known;
        }
        const load: ILoad = { database: null };
        if (typeof source === "string") {
            this.loadsOfUrls.set(source, load);
            load.done = toDatabaseAsync(source).then((database) => {
                load.database = database;
                this.arrivals++;
            }, this.reportError);
            return load;
        }
        try {
            this.loadsOfObjects.set(source, load);
            load.database = new FoleyDatabase(source);
        } catch (error) {
            this.reportError(error);
        }
        return load;
    }
}
