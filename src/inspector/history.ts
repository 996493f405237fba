import { Observable } from "@babylonjs/core/Misc/observable.js";

import type { FoleyDatabase } from "../sound/database/database.js";
import type { IFoleyDatabaseJson } from "../sound/database/format.js";
import { areEqual } from "./are-equal.js";

const MAX_STEPS = 200;

interface IStep<Value = unknown> {
    /** What was edited. Within a gesture, the edits of one subject are one step. */
    readonly subject: unknown;
    readonly before: Value;
    after: Value;
    /** `from` is the value that the history expects to find. */
    write(to: Value, from: Value): void;
}

/** What takes changes to the scene, so that they can be undone. */
export type Edits = Pick<History, "set">;

/** Makes all of the Inspector's edits, to databases and to the scene, and takes them back in order. */
export class History {
    /** Notified after each edit, undo and redo of a database. */
    readonly onChangedObservable = new Observable<{ database: FoleyDatabase; before: IFoleyDatabaseJson }>();
    /** Notified after each undo and redo. */
    readonly onMovedObservable = new Observable<void>();
    private readonly done: IStep[] = [];
    private readonly undone: IStep[] = [];
    private gesture: { step?: IStep } | null = null;

    get canUndo(): boolean {
        return this.done.length > 0;
    }

    get canRedo(): boolean {
        return this.undone.length > 0;
    }

    /** Until `endGesture`, all edits of one subject are one step. */
    beginGesture(): void {
        this.gesture = {};
    }

    endGesture(): void {
        this.gesture = null;
    }

    /** Throws, and changes nothing, if `json` is invalid. */
    apply(database: FoleyDatabase, json: IFoleyDatabaseJson): void {
        const before = database.json;
        if (areEqual(before, json)) {
            return;
        }
        const write = (to: IFoleyDatabaseJson, from: IFoleyDatabaseJson): void => this.update(database, from, to);
        write(json, before);
        this.record({ subject: database, before, after: database.json, write });
    }

    /** Changes something in the scene by calling `write`. If that throws, no step is recorded. */
    set<Value>(before: Value, after: Value, write: (value: Value) => void, subject: unknown = write): void {
        if (before !== after) {
            write(after);
            this.record({ subject, before, after, write });
        }
    }

    undo(): void {
        this.move(this.done, this.undone, "after", "before");
    }

    redo(): void {
        this.move(this.undone, this.done, "before", "after");
    }

    private record(step: IStep): void {
        this.undone.length = 0;
        const last = this.gesture?.step;
        if (last && last.subject === step.subject) {
            last.after = step.after;
            return;
        }
        if (this.done.push(step) > MAX_STEPS) {
            this.done.shift();
        }
        this.gesture &&= { step };
    }

    private update(database: FoleyDatabase, from: IFoleyDatabaseJson, to: IFoleyDatabaseJson): void {
        const before = database.json;
        if (!areEqual(before, from)) {
            throw new Error("The game has changed this layer since that edit, so it is left as it is.");
        }
        database.update(to);
        this.onChangedObservable.notifyObservers({ database, before });
    }

    /** A step that throws is dropped, so that those before it can still be reached. */
    private move(from: IStep[], to: IStep[], now: "before" | "after", next: "before" | "after"): void {
        this.endGesture();
        const step = from.pop();
        if (step) {
            step.write(step[next], step[now]);
            to.push(step);
            this.onMovedObservable.notifyObservers();
        }
    }
}
