import { Observable } from "@babylonjs/core/Misc/observable.js";

import type { FoleyDatabase } from "../../sound/database/database.js";
import type { IFoleyDatabaseJson } from "../../sound/database/format.js";

const MAX_STEPS = 200;

interface IStep {
    readonly database: FoleyDatabase;
    readonly before: IFoleyDatabaseJson;
    after: IFoleyDatabaseJson;
}

/** Makes edits, and takes them back. */
export class History {
    /** Notified after each edit, undo and redo. */
    readonly onChangedObservable = new Observable<Pick<IStep, "database" | "before">>();
    private readonly done: IStep[] = [];
    private readonly undone: IStep[] = [];
    private gesture: { step?: IStep } | null = null;

    get canUndo(): boolean {
        return this.done.length > 0;
    }

    get canRedo(): boolean {
        return this.undone.length > 0;
    }

    /** Until `endGesture`, all edits of one database are one step. */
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
        this.update(database, json);
        this.undone.length = 0;
        if (this.gesture?.step?.database === database) {
            this.gesture.step.after = database.json;
            return;
        }
        const step = { database, before, after: database.json };
        if (this.done.push(step) > MAX_STEPS) {
            this.done.shift();
        }
        this.gesture &&= { step };
    }

    undo(): void {
        this.move(this.done, this.undone, "after", "before");
    }

    redo(): void {
        this.move(this.undone, this.done, "before", "after");
    }

    private update(database: FoleyDatabase, json: IFoleyDatabaseJson): void {
        const before = database.json;
        database.update(json);
        this.onChangedObservable.notifyObservers({ database, before });
    }

    private move(from: IStep[], to: IStep[], now: "before" | "after", next: "before" | "after"): void {
        this.endGesture();
        const step = from.pop();
        if (step) {
            if (!areEqual(step.database.json, step[now])) {
                throw new Error("The game has changed this layer since that edit, so it is left as it is.");
            }
            this.update(step.database, step[next]);
            to.push(step);
        }
    }
}

function areEqual(a: IFoleyDatabaseJson, b: IFoleyDatabaseJson): boolean {
    return JSON.stringify(a) === JSON.stringify(b);
}
