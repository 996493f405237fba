/** How many are made in one go, which takes under a millisecond, and how many are left when that is ordered. */
const BATCH = 64;
const RESERVE = 16;

/**
 * Buffer sources that were made between frames. Making one is a third of a one-shot's cost, and the browser is
 * quicker at a batch than at one among other work.
 */
export class SpareSources {
    private readonly spares: AudioBufferSourceNode[] = [];
    private isOrdered = false;

    constructor(private readonly context: BaseAudioContext) {}

    take(): AudioBufferSourceNode {
        if (this.spares.length <= RESERVE && !this.isOrdered) {
            this.isOrdered = true;
            setTimeout(() => this.refill());
        }
        return this.spares.pop() ?? this.context.createBufferSource();
    }

    private refill(): void {
        this.isOrdered = false;
        if (this.context.state !== "running") {
            return;
        }
        for (let count = 0; count < BATCH; count++) {
            const source = this.context.createBufferSource();
            // The first read makes the parameter's object, too.
            void source.playbackRate;
            this.spares.push(source);
        }
    }
}
