import { Logger } from "@babylonjs/core/Misc/logger.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";

import type { FoleyEvent } from "../../core/event.js";
import { forEachIsolated } from "../../core/isolate.js";
import { foldName } from "../../core/names.js";

/** Events that observers may cause while one event is told, before that is taken for a loop without end. */
const MOST_CHAINED_EVENTS = 10_000;
/** Distinct faults that are remembered, so as not to report each again. */
const REMEMBERED_FAULTS = 1000;

/** Tells game code of events and faults, in order, and keeps its exceptions out of the frame. */
export class Publisher {
    readonly onEventObservable = new Observable<FoleyEvent>();
    readonly onErrorObservable = new Observable<Error>(() => this.early?.splice(0).forEach(this.reportError));
    /** By folded name. */
    readonly actions = new Map<string, (event: FoleyEvent) => void>();
    /** Told of each fault. Unlike an observer, a tap does not keep it from the console. */
    readonly faultTaps = new Set<(error: Error) => void>();
    private readonly queue: { event: FoleyEvent; actions: readonly string[] }[] = [];
    /** The messages of the faults that were reported once, for an Inspector that opens later. */
    readonly reported = new Set<string>();
    private readonly warned = new Set<string>();
    /** Faults from before the game could observe them, kept for its first observer. Null from the first frame on. */
    private early: Error[] | null = [];
    private isTelling = false;
    private isClosed = false;

    /** For a fault of the game's own code, which may be another each time. */
    readonly reportError = (fault: unknown): void => {
        const error = fault instanceof Error ? fault : new Error(String(fault), { cause: fault });
        this.faultTaps.forEach((tap) => tap(error));
        if (this.onErrorObservable.hasObservers()) {
            notifyEach(this.onErrorObservable, error, (second) => this.warn(String(second)));
        } else {
            this.warn(error.message);
            this.early?.push(error);
        }
    };

    /** For a fault that would come again with each event or frame. */
    readonly reportOnce = (fault: unknown): void => {
        if (isNewTo(this.reported, fault instanceof Error ? fault.message : String(fault))) {
            this.reportError(fault);
        }
    };

    /** To the console alone, once. */
    warn(message: string): void {
        if (isNewTo(this.warned, message)) {
            Logger.Warn(`Foley: ${message}`);
        }
    }

    forgetEarlyErrors(): void {
        this.early = null;
    }

    enqueue(event: FoleyEvent, actions: readonly string[]): void {
        this.queue.push({ event, actions });
    }

    /** Called from within an observer, it leaves the new events to the call under way: all see one order. */
    tell(): void {
        if (this.isTelling) {
            return;
        }
        this.isTelling = true;
        const limit = this.queue.length + MOST_CHAINED_EVENTS;
        for (let index = 0; index < this.queue.length && index < limit; index++) {
            const { event, actions } = this.queue[index];
            for (const name of actions) {
                this.runAction(name, event);
            }
            notifyEach(this.onEventObservable, event, this.reportError);
        }
        if (this.queue.length > limit) {
            this.reportOnce(new Error("An observer or action triggers a new event for every event, without end."));
        }
        this.queue.length = 0;
        this.isTelling = false;
        if (this.isClosed) {
            this.onEventObservable.clear();
            this.onErrorObservable.clear();
            this.actions.clear();
        }
    }

    /** Tells what is still queued, then lets go of the game's callbacks. */
    close(): void {
        this.isClosed = true;
        this.tell();
    }

    private runAction(name: string, event: FoleyEvent): void {
        const action = this.actions.get(foldName(name));
        if (!action) {
            this.reportOnce(new Error(`A row names the action "${name}", which was not given to registerAction.`));
            return;
        }
        try {
            action(event);
        } catch (error) {
            this.reportError(error);
        }
    }
}

function isNewTo(remembered: Set<string>, message: string): boolean {
    if (remembered.size >= REMEMBERED_FAULTS) {
        remembered.clear();
    }
    return !remembered.has(message) && !!remembered.add(message);
}

/** Unlike `notifyObservers`, goes on to the next observer when one throws. */
function notifyEach<Value>(observable: Observable<Value>, value: Value, onThrow: (error: unknown) => void): void {
    forEachIsolated(observable.observers, onThrow, (observer) => observable.notifyObserver(observer, value));
}
