import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFeature } from "../../core/feature.js";
import { OnDemand } from "../../core/on-demand.js";
import { Attachment, marks, marksOf } from "../../babylon/marks.js";
import { extrasOf, originOf } from "../../babylon/origins.js";
import { tryNode } from "../../scene/faults.js";
import { isInScene, setPresent } from "../../scene/presence.js";
import { walkers } from "../steps/registry.js";
import { movers } from "../props/registry.js";
import { type ISceneWatch, watchScene } from "../../scene/watcher.js";
import { zones } from "../../scene/zone-registry.js";
import type { Giver } from "./giver.js";

const REGISTRIES = [zones, movers, walkers];

/** Follows nodes into and out of a scene, and gives them the behaviors that they are marked with. */
export class Levels implements IFeature {
    /** Nodes that have entered, and have yet to be read or to get their behaviors. */
    private readonly waiting = new Set<Node>();
    private readonly watch: ISceneWatch;
    private readonly giver = new OnDemand<Giver>(async () => new (await import("./giver.js")).Giver(this.reportError));
    private isGiverWanted = false;
    private isDisposed = false;

    constructor(
        private readonly scene: Scene,
        private readonly reportError: (error: unknown) => void,
    ) {
        const leave = (node: Node): void => this.move(node, false);
        this.watch = watchScene(scene, { entered: (node) => this.move(node, true), left: leave });
        REGISTRIES.flatMap((registry) => [...registry.of(scene).keys()])
            .filter((node) => !isInScene(node))
            .forEach(leave);
    }

    beforeFrame(): void {
        const { scene } = this;
        if (this.isDisposed) {
            return;
        }
        this.watch.poll();
        for (const node of this.waiting) {
            // The glTF loader keeps a model disabled until it is whole, with its clips.
            if (!(scene.isLoading && !node.isEnabled()) && (tryNode(node, () => this.read(node)) ?? true)) {
                this.waiting.delete(node);
            }
        }
        this.giver.value?.dropDoubles();
    }

    /** Resolves when the nodes now in the scene have their behaviors. */
    async prepareAsync(): Promise<void> {
        this.beforeFrame();
        if (this.isGiverWanted) {
            const giver = await this.giver.loadAsync();
            // One pass asks for the behaviors' code, and the next gives them.
            this.beforeFrame();
            await giver.whenLoadedAsync();
            this.beforeFrame();
        }
    }

    dispose(): void {
        this.watch.stop();
        this.isDisposed = true;
    }

    private move(node: Node, isPresent: boolean): void {
        this.waiting[isPresent ? "add" : "delete"](node);
        setPresent(node, isPresent);
        REGISTRIES.forEach((registry) => registry.list(node, isPresent));
    }

    /** Returns false while the node waits for code to load. */
    private read(node: Node): boolean {
        const extras = extrasOf(node);
        const { sourceMesh } = node as Node & Partial<InstancedMesh>;
        if (sourceMesh && originOf(node) !== sourceMesh && (extras || extrasOf(sourceMesh))) {
            // So that its clones and its saved form keep its own extras, and do not take its source's.
            marksOf(node);
        }
        let isDone = true;
        for (const { key, options } of REGISTRIES) {
            const mark = marks.get(node)?.[key] ?? node.metadata?.[key] ?? extras?.[key] ?? false;
            if (mark !== false && !(mark instanceof Attachment)) {
                this.isGiverWanted = true;
                isDone = !!this.giver.poll(this.reportError)?.give(node, key, options, mark) && isDone;
            }
        }
        return isDone;
    }
}
