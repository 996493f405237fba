import { areSame, entryOf } from "../../core/collections.js";
import type { ITouchOwner } from "../../core/touch.js";
import { Bank, type IBankContext } from "./bank.js";
import type { FoleyDatabase } from "./database.js";
import type { DatabaseLoads } from "./loads.js";

/** A behavior's bank, and what it was made of. */
interface IOwnerBank {
    readonly sources: readonly (string | object)[];
    /** The project's bank, or the built-in one alone. */
    readonly base: Bank;
    readonly arrivals: number;
    readonly bank: Bank;
}

/** Keeps the banks of a scene up to date: the project's, and those of behaviors that put databases before it. */
export class Banks {
    private projectBank: Bank;
    private builtInBank: Bank;
    /** The order in which the game asked for the databases that it added later. The highest is searched first. */
    private readonly turns = new WeakMap<FoleyDatabase, number>();
    private readonly byOwner = new WeakMap<ITouchOwner, IOwnerBank>();
    /** By its first database: behaviors with the same databases share a bank, and so its answers. */
    private readonly shared = new WeakMap<FoleyDatabase, Bank>();

    constructor(
        databases: readonly FoleyDatabase[],
        readonly builtIn: FoleyDatabase | null,
        private readonly loads: DatabaseLoads,
        private readonly context: IBankContext,
    ) {
        this.builtInBank = new Bank(builtIn ? [builtIn] : [], context);
        this.projectBank = new Bank([...databases, ...this.builtInBank.databases], context);
    }

    get project(): Bank {
        return (this.projectBank = this.fresh(this.projectBank));
    }

    /** Puts a database before all that were asked for before `turn`, whichever of them arrives first. */
    add(database: FoleyDatabase, turn: number): void {
        const turnOf = (one: FoleyDatabase): number => this.turns.get(one) ?? 0;
        this.turns.set(database, Math.max(turn, turnOf(database)));
        this.projectBank = this.compile(
            [database, ...this.projectBank.databases].sort((a, b) => turnOf(b) - turnOf(a)),
        );
    }

    remove(database: FoleyDatabase): void {
        this.projectBank = this.compile(this.projectBank.databases.filter((layer) => layer !== database));
    }

    /** Starts to load what the owner names; until that arrives, its other layers serve. */
    of(owner: ITouchOwner | undefined): Bank {
        const base = this.baseOf(owner);
        if (!owner?.databases.length) {
            return base;
        }
        if (!this.isCompiled(owner)) {
            void this.loads.fetchAsync(owner.databases);
            const own = owner.databases.flatMap((source) => this.loads.known(source) ?? []);
            const bank = own.length > 0 ? this.share([...own, ...base.databases]) : base;
            this.byOwner.set(owner, { sources: [...owner.databases], base, arrivals: this.loads.arrivals, bank });
        }
        return this.byOwner.get(owner)!.bank;
    }

    /** Whether `of` would answer for this owner of databases without compiling anything. */
    isCompiled(owner: ITouchOwner): boolean {
        const known = this.byOwner.get(owner);
        return (
            known?.base === this.baseOf(owner) &&
            known.arrivals === this.loads.arrivals &&
            !known.bank.isStale &&
            areSame(known.sources, owner.databases)
        );
    }

    private baseOf(owner: ITouchOwner | undefined): Bank {
        return owner?.useProjectDatabases === false ? (this.builtInBank = this.fresh(this.builtInBank)) : this.project;
    }

    private share(databases: readonly FoleyDatabase[]): Bank {
        const bank = new Bank(databases, this.context);
        const known = entryOf(this.shared, databases[0], () => bank);
        const kept = areSame(known.layers, bank.layers) ? known : bank;
        this.shared.set(databases[0], kept);
        return kept;
    }

    private fresh(bank: Bank): Bank {
        return bank.isStale ? this.compile(bank.databases) : bank;
    }

    private compile(databases: readonly FoleyDatabase[]): Bank {
        return new Bank(databases, this.context);
    }
}
