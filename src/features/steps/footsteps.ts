import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFeature } from "../../core/feature.js";
import { stepTakers, walkers, type IWalker, type IWalkerBehavior, type IWalkerContext } from "./registry.js";

/** Runs every `FootstepBehavior` of one scene. */
export class Footsteps implements IFeature {
    private readonly running = new Map<IWalkerBehavior, IWalker>();

    constructor(
        private readonly scene: Scene,
        private readonly context: IWalkerContext,
    ) {
        stepTakers.set(scene, this);
    }

    afterFrame(seconds: number): void {
        const signedIn = walkers.of(this.scene);
        for (const [behavior, walker] of this.running) {
            if (signedIn.get(walker.node) !== behavior) {
                walker.stop();
                this.running.delete(behavior);
            }
        }
        if (seconds <= 0) {
            return;
        }
        for (const [node, behavior] of signedIn) {
            try {
                this.walkerOf(node, behavior).advance(seconds);
            } catch (error) {
                this.report(behavior, error);
            }
        }
    }

    /** Resolves when the feet and gaits of the walkers attached so far are known. */
    async prepareAsync(): Promise<void> {
        for (const behavior of [...walkers.of(this.scene).values()]) {
            try {
                await behavior.gait?.prepareAsync();
            } catch (error) {
                this.context.reportError(error);
            }
        }
    }

    stepByHand(node: Node, behavior: IWalkerBehavior, foot?: Node): void {
        try {
            this.walkerOf(node, behavior).stepByHand(foot);
            this.context.sink.flush();
        } catch (error) {
            this.report(behavior, error);
        }
    }

    /** Stops the walking loops; their `stop` events wait for a flush. */
    dispose(): void {
        stepTakers.delete(this.scene);
        this.running.forEach((walker) => walker.stop());
        this.running.clear();
    }

    private walkerOf(node: Node, behavior: IWalkerBehavior): IWalker {
        let walker = this.running.get(behavior);
        if (walker?.node !== node) {
            walker?.stop();
            walker = behavior.createWalker(node, this.context);
            this.running.set(behavior, walker);
        }
        return walker;
    }

    private report(behavior: IWalkerBehavior, error: unknown): void {
        this.running.get(behavior)?.stop();
        this.context.reportError(error);
    }
}
