import type { ClipLibrary } from "../clips/library.js";
import type { ITouchOwner } from "../../core/touch.js";
import type { Bank } from "../database/bank.js";
import { Banks } from "../database/banks.js";
import type { FoleyDatabase } from "../database/database.js";
import { findIdleRows } from "../database/idle-rows.js";
import type { Layer } from "../database/layer.js";
import { type DatabaseSource, toDatabaseAsync } from "../database/load.js";
import { DatabaseLoads } from "../database/loads.js";
import { findMisspellings } from "../database/misspellings.js";
import type { Publisher } from "./publisher.js";

/** How many behaviors have their databases checked and compiled in one frame. One that sounds does not wait. */
const OWNERS_PER_FRAME = 8;

/** Gets databases and their clips ready before the first touch needs them. */
export class Preloader {
    readonly banks: Banks;
    private readonly loads: DatabaseLoads;
    private readonly aborter = new AbortController();
    /** The calls of `addAsync` that are under way, and have not been called off. */
    private readonly additions = new Map<Promise<unknown>, DatabaseSource>();
    private turns = 0;
    private readonly seen = new WeakSet<Bank | Layer>();
    /** The revision whose clips were last asked for. Only the game's own calls try a failed clip again. */
    private readonly loaded = new WeakMap<FoleyDatabase, object>();

    constructor(
        databases: readonly FoleyDatabase[],
        builtIn: FoleyDatabase | null,
        private readonly clips: ClipLibrary | null,
        private readonly publisher: Publisher,
    ) {
        this.loads = new DatabaseLoads(this.aborter.signal, publisher.reportError);
        this.banks = new Banks(databases, builtIn, this.loads, { clips, reportOnce: publisher.reportOnce });
    }

    /** Makes it the project's first layer, once its clips are ready. */
    addAsync(source: DatabaseSource): Promise<FoleyDatabase> {
        const turn = ++this.turns;
        const adding: Promise<FoleyDatabase> = toDatabaseAsync(source, this.aborter.signal)
            .then(async (database) => {
                await this.loadClipsAsync(database);
                if (this.additions.has(adding)) {
                    this.banks.add(database, turn);
                }
                return database;
            })
            .finally(() => this.additions.delete(adding));
        this.additions.set(adding, source);
        return adding;
    }

    /** Makes it the project's first layer now. Its clips follow. */
    add(database: FoleyDatabase): void {
        this.banks.add(database, ++this.turns);
    }

    remove(database: FoleyDatabase): void {
        this.additions.forEach((source, adding) => source === database && this.additions.delete(adding));
        this.banks.remove(database);
    }

    async whenReadyAsync(owners: readonly ITouchOwner[]): Promise<void> {
        const arrivals = owners.map(({ databases }) => this.loads.fetchAsync(databases));
        await Promise.allSettled([...this.additions.keys(), ...arrivals]);
        const { project } = this.banks;
        const own = owners.flatMap(({ databases }) => databases.flatMap((source) => this.loads.known(source) ?? []));
        await Promise.all(
            [...new Set([...project.databases, ...own])].map((database) => this.loadClipsAsync(database)),
        );
    }

    /** Once a frame: loads clips as soon as a behavior or an edit names them. */
    catchUp(owners: readonly ITouchOwner[]): void {
        this.see(this.banks.project);
        let compiled = 0;
        for (const owner of owners) {
            if (this.banks.isCompiled(owner) || compiled++ < OWNERS_PER_FRAME) {
                this.see(this.banks.of(owner));
            }
        }
    }

    /** Aborts the requests for databases. */
    dispose(): void {
        this.aborter.abort(new Error("Foley was disposed."));
    }

    private async loadClipsAsync(database: FoleyDatabase): Promise<void> {
        this.loaded.set(database, database.json);
        await this.clips?.loadAsync(database);
    }

    private see(bank: Bank): void {
        if (this.seen.has(bank)) {
            return;
        }
        this.seen.add(bank);
        const { builtIn } = this.banks;
        for (const layer of bank.layers.filter((one) => !this.seen.has(one))) {
            this.seen.add(layer);
            if (this.loaded.get(layer.database) !== layer.json) {
                void this.loadClipsAsync(layer.database);
            }
            if (layer.database !== builtIn) {
                const misspellings = builtIn ? findMisspellings(layer.json, bank.layers, builtIn.json) : [];
                [...misspellings, ...findIdleRows(layer.database)].forEach((warning) => this.publisher.warn(warning));
            }
        }
    }
}
