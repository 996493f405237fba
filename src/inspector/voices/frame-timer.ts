import type { Observer } from "@babylonjs/core/Misc/observable.js";

import type { SceneFoley } from "../../foley.js";

const FRAMES_KEPT = 60;
/** One contact point in so many is timed, and stands for the rest: reading the clock costs as much as a point does. */
const CONTACT_STRIDE = 17;

/** Times Foley's observers of the scene and of physics by wrapping them, so that untimed they cost nothing more. */
export class FrameTimer {
    /** Milliseconds, for each of the latest frames. */
    readonly frames: number[] = [];
    private readonly restorers = new Map<object, () => void>();
    private readonly frameObserver: { remove(defer: boolean): void };
    private spent = 0;

    /** `now` gives milliseconds. */
    constructor(
        private readonly foley: SceneFoley,
        private readonly now = (): number => performance.now(),
    ) {
        this.wrapObservers();
        this.frameObserver = foley.scene.onAfterRenderObservable.add(() => {
            if (this.frames.push(this.spent) > FRAMES_KEPT) {
                this.frames.shift();
            }
            this.spent = 0;
            this.wrapObservers();
        });
    }

    dispose(): void {
        this.frameObserver.remove(true);
        this.restorers.forEach((restore) => restore());
        this.restorers.clear();
    }

    /** Physics may be enabled or replaced at any time. Its observers are private to all but this. */
    private wrapObservers(): void {
        const { sceneObservers, movables } = this.foley;
        const { physics } = movables;
        const ofContacts: readonly object[] = physics?.engine.getPhysicsPlugin().onCollisionObservable.observers ?? [];
        for (const observer of [...sceneObservers, ...(physics?.observers ?? [])]) {
            if (!this.restorers.has(observer)) {
                this.wrap(observer as Observer<unknown>, ofContacts.includes(observer) ? CONTACT_STRIDE : 1);
            }
        }
    }

    private wrap(observer: Observer<unknown>, stride: number): void {
        const { callback } = observer;
        let calls = 0;
        observer.callback = (data, state) => {
            if (++calls % stride !== 0) {
                callback(data, state);
                return;
            }
            const start = this.now();
            callback(data, state);
            this.spent += stride * (this.now() - start);
        };
        this.restorers.set(observer, () => (observer.callback = callback));
    }
}
