/** A context, and the clock by which sounds are scheduled in it. */
export class Timeline {
    readonly isOffline: boolean;
    /** Seconds by which a ramp is scheduled ahead. The audio thread runs in bursts, and a ramp that it meets late jumps. */
    readonly lead: number;
    /**
     * Seconds. An offline context's own clock stands still while the scene is stepped, so this is its clock. Set it at
     * the start of a frame, before any of that frame's voices start.
     */
    sceneTime = 0;

    constructor(readonly context: BaseAudioContext) {
        this.isOffline = "startRendering" in context;
        this.lead = this.isOffline ? 0 : 0.015;
    }

    /** Seconds on the context's timeline. */
    get now(): number {
        return this.isOffline ? this.sceneTime : this.context.currentTime;
    }

    get isLocked(): boolean {
        return !this.isOffline && this.context.state !== "running";
    }

    /** Runs `work` after `seconds`. Offline it runs at once: no time passes there while a timer waits. */
    defer(work: () => void, seconds: number): void {
        if (this.isOffline || seconds === 0) {
            work();
        } else {
            setTimeout(work, seconds * 1000);
        }
    }
}
