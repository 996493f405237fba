import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";

import { type Options, quote } from "./read-options.js";

/** A walker's options, with its clips and feet found in the scene. A mark can only name them. */
export function withRig(node: Node, options: Options): Options {
    const parts = node.getDescendants();
    const clips = clipsUnder(node, parts);
    const { animationGroups: names, feet, mode } = options;
    const clipNamed = (name: unknown): AnimationGroup => {
        const clip = named(clips, name);
        if (!clip) {
            throw new RangeError(`no clip named ${quote(name)} moves it.`);
        }
        return clip;
    };
    return {
        ...options,
        animationGroups: Array.isArray(names) ? names.map(clipNamed) : (names ?? clips),
        feet: Array.isArray(feet) ? feet.map((name) => named(parts, name) ?? String(name)) : feet,
        // `clone` copies no clips.
        mode: mode === "animation" && clips.length === 0 ? null : mode,
    };
}

/** The clips that move something under the node. */
export function clipsUnder(node: Node, descendants = node.getDescendants()): AnimationGroup[] {
    const parts = new Set<unknown>(descendants);
    const { animationGroups } = node.getScene();
    return animationGroups.filter((group) => group.targetedAnimations.some(({ target }) => parts.has(target)));
}

/**
 * Babylon names a copy by a prefix, and a game may rename it, which leaves a node's id. Of the names that end alike,
 * the shortest has nothing but that prefix: "Clone of walk", not "Clone of crouch_walk".
 */
function named<Item extends { name: string; id?: string }>(items: Item[], name: unknown): Item | undefined {
    const idOf = (item: Item): string => item.id ?? item.name;
    const alike = items.filter((item) => idOf(item).endsWith(String(name)));
    return items.find((item) => item.name === name) ?? alike.sort((a, b) => idOf(a).length - idOf(b).length).at(0);
}
