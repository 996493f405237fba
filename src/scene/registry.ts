import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { entryOf } from "../core/collections.js";
import type { OptionTable } from "../core/options.js";
import { Attachment, marks, marksOf } from "../babylon/marks.js";
import { isInScene, setPresent } from "./presence.js";

/** The behaviors that came from an extra, a copy or a saved scene. They give way to the game's own. */
export const givenBehaviors = /* @__PURE__ */ new WeakSet<object>();

/** Where behaviors of one kind sign in, so that they and Foley may be created in either order. */
export class SceneRegistry<Entry extends object> {
    private readonly scenes = new WeakMap<Scene, Map<Node, Entry>>();

    /** @param key The name of the glTF extra, and of the saved metadata, that holds such a behavior's options. */
    constructor(
        readonly key: string,
        readonly options: OptionTable,
    ) {}

    /** The live map of the entries whose nodes are in the scene, by node. */
    of(scene: Scene): Map<Node, Entry> {
        return entryOf(this.scenes, scene, () => new Map());
    }

    /** @param readSpecial Gives the options that a copy cannot take from the properties of the same names. */
    signIn(node: Node, entry: Entry, readSpecial?: () => object): void {
        const earlier = this.attachedTo(node);
        if (earlier && givenBehaviors.has(earlier)) {
            node.removeBehavior(earlier as never);
        }
        marksOf(node)[this.key] = new Attachment(entry, givenBehaviors.has(entry), () => {
            const changed = Object.entries(this.options)
                .map(([name, option]) => [name, Reflect.get(entry, name), option.default])
                .filter(([, value, usual]) => value !== usual);
            return { ...Object.fromEntries(changed), ...readSpecial?.() };
        });
        const isPresent = isInScene(node);
        setPresent(node, isPresent);
        this.list(node, isPresent);
    }

    /** `node` is null for a behavior that was never attached: Babylon calls `detach` on those too. */
    signOut(node: Node | null, entry: Entry): void {
        if (node && this.attachedTo(node) === entry) {
            marksOf(node)[this.key] = false;
            this.list(node, false);
        }
    }

    /** Call when a node enters or leaves its scene. */
    list(node: Node, isPresent: boolean): void {
        const entry = isPresent && this.attachedTo(node);
        if (entry) {
            this.of(node.getScene()).set(node, entry);
        } else {
            this.of(node.getScene()).delete(node);
        }
    }

    private attachedTo(node: Node): Entry | undefined {
        const mark = marks.get(node)?.[this.key];
        return mark instanceof Attachment ? mark.entry : undefined;
    }
}
