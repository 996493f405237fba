import type { IEffectsContext } from "./context.js";

/** Effects that may wait for their pool to load. */
const MOST_WAITING = 32;

interface IPool {
    /** Before each camera draws, when the game has moved all that it will. */
    update(): void;
    dispose(): void;
}

/** Loads a pool on its first use, and keeps the pool's faults out of the frame. */
export class LazyPool<Pool extends IPool> {
    private pool?: Pool;
    private readonly waiting: ((pool: Pool) => void)[] = [];
    private isDisposed = false;
    private stopUpdates?: () => void;

    constructor(
        private readonly context: IEffectsContext,
        private readonly loadAsync: () => Promise<Pool>,
    ) {}

    use(work: (pool: Pool) => void): void {
        if (this.isDisposed) {
            return;
        }
        if (this.pool) {
            try {
                work(this.pool);
            } catch (error) {
                this.context.reportOnce(error);
            }
        } else if (this.waiting.length < MOST_WAITING && this.waiting.push(work) === 1) {
            this.loadAsync().then((pool) => this.open(pool), this.context.reportOnce);
        }
    }

    dispose(): void {
        this.isDisposed = true;
        this.stopUpdates?.();
        this.pool?.dispose();
    }

    private open(pool: Pool): void {
        if (!this.isDisposed) {
            this.pool = pool;
            const observer = this.context.scene.onBeforeActiveMeshesEvaluationObservable.add(() =>
                this.use(() => pool.update()),
            );
            this.stopUpdates = () => observer.remove(true);
            this.waiting.splice(0).forEach((work) => this.use(work));
        }
    }
}
