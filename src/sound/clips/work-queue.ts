import type { Work } from "../synth/take.js";

/** Lower goes first. */
export const Priority = {
    /** A sound asked for it. */
    wanted: 0,
    /** A load waits for it. */
    loading: 1,
    /** Another take of a recipe that is playing. */
    soon: 2,
    /** It may never play. */
    ahead: 3,
} as const;
export type Priority = (typeof Priority)[keyof typeof Priority];

/** Milliseconds of work after which the thread is free to draw a frame or to read its messages. */
const SLICE_MS = 4;

interface ITask {
    readonly work: Work<unknown>;
    resolve(result: unknown): void;
    reject(reason: unknown): void;
}

/** Runs pausable work in short slices, by priority and then in order of arrival. */
export class WorkQueue {
    private readonly lanes = Object.values(Priority).map(() => new Map<string, ITask>());
    private isScheduled = false;

    /** Work up to `selfRunning` runs in tasks of its own. The rest waits for `runFor`. */
    constructor(private readonly selfRunning: Priority) {}

    get isEmpty(): boolean {
        return this.lanes.every((lane) => lane.size === 0);
    }

    /** No other unfinished work may have this `id`. */
    addAsync<Result>(id: string, work: Work<Result>, priority: Priority): Promise<Result> {
        return new Promise((resolve, reject) => {
            this.lanes[priority].set(id, { work, resolve, reject });
            this.schedule();
        });
    }

    promote(id: string, priority: Priority): void {
        for (const lane of this.lanes.slice(priority + 1)) {
            const task = lane.get(id);
            if (task) {
                lane.delete(id);
                this.lanes[priority].set(id, task);
                this.schedule();
            }
        }
    }

    runFor(milliseconds: number, lowest: Priority): void {
        let deadline: number | undefined;
        for (let priority = 0; priority <= lowest; priority++) {
            const lane = this.lanes[priority];
            for (const [id, task] of lane) {
                deadline ??= performance.now() + milliseconds;
                while (lane.has(id)) {
                    if (advance(task)) {
                        lane.delete(id);
                    }
                    if (performance.now() >= deadline) {
                        return;
                    }
                }
            }
        }
    }

    rejectAll(reason: unknown): void {
        for (const lane of this.lanes) {
            lane.forEach((task) => task.reject(reason));
            lane.clear();
        }
    }

    private schedule(): void {
        if (this.isScheduled || !this.lanes.some((lane, priority) => priority <= this.selfRunning && lane.size > 0)) {
            return;
        }
        this.isScheduled = true;
        // Not a timer: a hidden tab runs those once a second.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => {
            // An open port keeps Node from exiting.
            port1.close();
            this.isScheduled = false;
            this.runFor(SLICE_MS, this.selfRunning);
            this.schedule();
        };
        port2.postMessage(null);
    }
}

/** Returns whether the task has ended. */
function advance(task: ITask): boolean {
    try {
        const { done = false, value } = task.work.next();
        if (done) {
            task.resolve(value);
        }
        return done;
    } catch (error) {
        task.reject(error);
        return true;
    }
}
