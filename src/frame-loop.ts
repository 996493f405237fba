import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { frameSeconds } from "./core/clock.js";
import type { IFeature } from "./core/feature.js";
import { forEachIsolated } from "./core/isolate.js";
import type { Stopwatch } from "./core/stopwatch.js";

/** Gives features their turns, in order. A fault in one stops neither the others nor the game. */
export class FrameLoop {
    private readonly observers: Observer<Scene>[];
    private isDisposed = false;

    constructor(
        private readonly scene: Scene,
        private readonly features: readonly IFeature[],
        private readonly stopwatch: Stopwatch,
        private readonly reportError: (error: unknown) => void,
    ) {
        this.observers = [
            scene.onBeforeAnimationsObservable.add(() => this.takeTurns("beforeFrame")),
            scene.onAfterRenderObservable.add(() => this.takeTurns("afterFrame")),
        ];
    }

    async prepareAsync(): Promise<void> {
        for (const feature of this.features) {
            if (!this.isDisposed) {
                await feature.prepareAsync?.().catch(this.reportError);
            }
        }
    }

    dispose(): void {
        this.isDisposed = true;
        this.observers.forEach((observer) => observer.remove(true));
        forEachIsolated(this.features, this.reportError, (feature) => feature.dispose?.());
    }

    private takeTurns(turn: "beforeFrame" | "afterFrame"): void {
        const start = this.stopwatch.start();
        const seconds = frameSeconds(this.scene);
        forEachIsolated(this.features, this.reportError, (feature) => {
            // An observer of events may dispose Foley in the middle of a frame.
            if (!this.isDisposed) {
                feature[turn]?.(seconds);
            }
        });
        this.stopwatch.stop(start);
    }
}
