import type { Animatable } from "@babylonjs/core/Animations/animatable.core.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";

/**
 * The frame that the game last sent a track to, while its `speedRatio` is 0. Babylon puts such a track back at each
 * render, so a `goToFrame` between two renders can be seen only before the scene's animations run.
 */
export class SentFrame {
    private sent: number;
    private afterRender: number;
    private beforeAnimations: number;
    private observer: Observer<Scene> | null = null;
    /** Whether `read` has been called since the last render began. */
    private isAwaited = false;

    constructor(
        readonly track: Animatable,
        private readonly scene: Scene,
    ) {
        this.sent = this.afterRender = this.beforeAnimations = track.masterFrame;
    }

    /** Call after each render. It stops observing the scene by itself when the calls stop. */
    read(): number {
        const frame = this.track.masterFrame;
        if (frame !== this.afterRender) {
            this.sent = frame;
        } else if (this.beforeAnimations !== frame) {
            this.sent = this.beforeAnimations;
        }
        this.afterRender = this.beforeAnimations = frame;
        const { onBeforeAnimationsObservable } = this.scene;
        // It must run after the game's own observers, whenever those were added.
        onBeforeAnimationsObservable.makeObserverBottomPriority(
            (this.observer ??= onBeforeAnimationsObservable.add(this.look)),
        );
        this.isAwaited = true;
        return this.sent;
    }

    private readonly look = (): void => {
        this.beforeAnimations = this.track.masterFrame;
        if (!this.isAwaited) {
            // Deferred: removal during a notification would make Babylon skip the next observer.
            this.observer?.remove(true);
            this.observer = null;
        }
        this.isAwaited = false;
    };
}
