import { OnDemand } from "../../core/on-demand.js";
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
    private readonly loader: OnDemand<void>;
    private readonly waiting: ((pool: Pool) => void)[] = [];
    private isDisposed = false;
    private stopUpdates?: () => void;

    constructor(
        private readonly context: IEffectsContext,
        createAsync: () => Promise<Pool>,
    ) {
        this.loader = new OnDemand(() => createAsync().then((pool) => this.open(pool)));
    }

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
        } else {
            // The latest are kept, as the pool may arrive only after a failed request.
            this.waiting.push(work);
            this.waiting.splice(0, this.waiting.length - MOST_WAITING);
            this.loader.poll(this.context.reportOnce);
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
