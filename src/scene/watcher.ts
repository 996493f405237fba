import type { IObserver } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { entryOf } from "../core/collections.js";
import { tryNode } from "./faults.js";
import { bodiesOf } from "./physics-ray.js";

/** Hears of a scene's meshes, transform nodes, cameras and bodies. */
interface ISceneListener {
    entered?(node: Node): void;
    left?(node: Node): void;
    bodyAdded?(body: PhysicsBody): void;
}

export interface ISceneWatch {
    /** Tells every listener of the meshes, cameras and bodies that are new. It costs next to nothing if none is. */
    poll(): void;
    stop(): void;
}

const watchers = /* @__PURE__ */ new WeakMap<Scene, Watcher>();

/** Tells the listener at once of all that is in the scene, and then of what enters and leaves. */
export function watchScene(scene: Scene, listener: ISceneListener): ISceneWatch {
    const watcher = entryOf(watchers, scene, () => new Watcher(scene));
    watcher.add(listener);
    return { poll: () => watcher.poll(), stop: () => watcher.remove(listener) };
}

/** One for each scene, for as long as it has listeners. */
class Watcher {
    private readonly listeners = new Set<ISceneListener>();
    private readonly known = new WeakSet<Node | PhysicsBody>();
    private readonly observers: IObserver[];

    constructor(private readonly scene: Scene) {
        const leave = (node: Node): void => {
            this.known.delete(node);
            this.tell(node, (listener) => listener.left?.(node));
        };
        this.observers = [
            scene.onNewTransformNodeAddedObservable.add(this.enter),
            scene.onTransformNodeRemovedObservable.add(leave),
            scene.onMeshRemovedObservable.add(leave),
            scene.onCameraRemovedObservable.add(leave),
        ];
    }

    add(listener: ISceneListener): void {
        const { scene } = this;
        this.poll();
        this.listeners.add(listener);
        for (const node of [...scene.transformNodes, ...scene.meshes, ...scene.cameras]) {
            tryNode(node, () => listener.entered?.(node));
        }
        bodiesOf(scene).forEach((body) => tryNode(body.transformNode, () => listener.bodyAdded?.(body)));
    }

    remove(listener: ISceneListener): void {
        if (this.listeners.delete(listener) && this.listeners.size === 0) {
            // An immediate removal leaves Babylon's count of observers wrong.
            this.observers.forEach((observer) => observer.remove(true));
            watchers.delete(this.scene);
        }
    }

    /** Babylon announces meshes and cameras only after a timeout, and bodies never. */
    poll(): void {
        this.forEachNew(this.scene.meshes, this.enter);
        this.forEachNew(this.scene.cameras, this.enter);
        this.forEachNew(bodiesOf(this.scene), this.addBody);
    }

    private readonly enter = (node: Node): void => this.tell(node, (listener) => listener.entered?.(node));

    private readonly addBody = (body: PhysicsBody): void =>
        this.tell(body.transformNode, (listener) => listener.bodyAdded?.(body));

    private tell(node: Node, call: (listener: ISceneListener) => void): void {
        this.listeners.forEach((listener) => tryNode(node, () => call(listener)));
    }

    /** Babylon adds to the end of its lists. */
    private forEachNew<Item extends Node | PhysicsBody>(list: readonly Item[], visit: (item: Item) => void): void {
        let first = list.length;
        while (first > 0 && !this.known.has(list[first - 1])) {
            first--;
        }
        for (; first < list.length; first++) {
            this.known.add(list[first]);
            visit(list[first]);
        }
    }
}
