import type { IDisposable } from "@babylonjs/core/scene.js";

import type { FoleyKind } from "../../core/event.js";
import { foldName } from "../../core/names.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { KINDS } from "../words.js";
import type { IEventRecord } from "../../diagnostics/snapshots.js";
import { isHeard, searchTextOf } from "./summary.js";

/** Each kind has a store of its own, so that a collapsing pile does not push the footsteps out. */
export const KEPT_PER_KIND = 250;
export const KEPT_FAULTS = 20;

export interface ILogFilter {
    /** Words, all of which must occur. */
    text: string;
    kind: FoleyKind | "all";
    outcome: "all" | "heard" | "unheard";
}

/** The latest events and faults of one Foley. */
export class EventLog {
    readonly filter: ILogFilter = { text: "", kind: "all", outcome: "all" };
    /** How often each message came, the latest last. */
    readonly faults = new Map<string, number>();
    selected: IEventRecord | null = null;
    private readonly stores: Record<FoleyKind, IEventRecord[]> = { step: [], hit: [], slide: [], roll: [] };
    private frozen: IEventRecord[] | null = null;
    private readonly watch: IDisposable;

    constructor(diagnostics: Diagnostics) {
        this.watch = diagnostics.watchLog(this.addEvent, this.addFault);
    }

    /** While frozen, the list stands still; recording goes on behind it. */
    get isFrozen(): boolean {
        return this.frozen !== null;
    }

    set isFrozen(isFrozen: boolean) {
        this.frozen = isFrozen ? (this.frozen ?? this.latest()) : null;
    }

    /** What passes the filter, newest first. */
    list(): IEventRecord[] {
        const { text, kind, outcome } = this.filter;
        const words = foldName(text).split(/\s+/).filter(Boolean);
        const hasWords = (searched: string): boolean => words.every((word) => searched.includes(word));
        return (this.frozen ?? this.latest()).filter(
            (record) =>
                (kind === "all" || record.event.kind === kind) &&
                (outcome === "all" || (record.event.phase !== "stop" && isHeard(record) === (outcome === "heard"))) &&
                (words.length === 0 || hasWords(foldName(searchTextOf(record)))),
        );
    }

    clear(): void {
        KINDS.forEach((kind) => (this.stores[kind] = []));
        this.frozen &&= [];
        this.selected = null;
        this.faults.clear();
    }

    dispose(): void {
        this.watch.dispose();
        this.clear();
    }

    private latest(): IEventRecord[] {
        return KINDS.flatMap((kind) => this.stores[kind]).sort((a, b) => b.serial - a.serial);
    }

    private readonly addEvent = (record: IEventRecord): void => {
        const store = this.stores[record.event.kind];
        if (store.push(record) > KEPT_PER_KIND) {
            store.shift();
        }
    };

    private readonly addFault = (message: string): void => {
        const count = this.faults.get(message) ?? 0;
        this.faults.delete(message);
        this.faults.set(message, count + 1);
        if (this.faults.size > KEPT_FAULTS) {
            this.faults.delete([...this.faults.keys()][0]);
        }
    };
}
