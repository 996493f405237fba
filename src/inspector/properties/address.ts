import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Material } from "@babylonjs/core/Materials/material.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

export type Item = Node | Material | AnimationGroup;

/** Tells a node, a material or a clip from its namesakes after a reload. */
export interface IAddress {
    readonly list: keyof typeof LISTS;
    readonly name: string;
    /** Its rank among its namesakes, oldest first. */
    readonly index: number;
    /** How many they were, and the range of their `uniqueId`s. If either differs, the rank means nothing. */
    readonly count: number;
    readonly span: number;
    /** A node's place in the world. */
    readonly at?: readonly number[];
}

/** Scene units within which a node is in the same place. */
const SAME_PLACE = 0.01;

/**
 * Where items are looked for, narrowest first, with the same in code. A walker's own feet and clips come first, as
 * other characters have the same names for theirs.
 */
export const LISTS = {
    ownNodes: { code: "node.getDescendants()", read: (_: Scene, owner?: Node) => owner?.getDescendants() ?? [] },
    ownClips: {
        code: "scene.animationGroups.filter((group) => group.targetedAnimations.some(({ target }) => target.isDescendantOf?.(node)))",
        read: (scene: Scene, owner?: Node) =>
            scene.animationGroups.filter((group) =>
                group.targetedAnimations.some(
                    ({ target }) => owner && target instanceof Node && target.isDescendantOf(owner),
                ),
            ),
    },
    nodes: { code: "scene.getNodes()", read: (scene: Scene) => scene.getNodes() },
    materials: { code: "scene.materials", read: (scene: Scene) => scene.materials },
    clips: { code: "scene.animationGroups", read: (scene: Scene) => scene.animationGroups },
};

/** `owner` is the walker's node, for a foot or a clip. Null for an item that has left the scene. */
export function addressOf(item: Item, scene: Scene, owner?: Node): IAddress | null {
    const { name } = item;
    for (const list of Object.keys(LISTS) as IAddress["list"][]) {
        const namesakes = namesakesOf({ list, name }, scene, owner);
        const index = namesakes.indexOf(item);
        if (index >= 0) {
            const at = placeOf(item)?.map((value) => Number(value.toFixed(3)));
            return { list, name, index, count: namesakes.length, span: spanOf(namesakes), at };
        }
    }
    return null;
}

/** The only namesake in that place; or else the one of that rank, if the namesakes are those that there were. */
export function findAt(address: IAddress, scene: Scene, owner?: Node): Item | undefined {
    const { index, count, span, at } = address;
    const namesakes = namesakesOf(address, scene, owner);
    const there = namesakes.filter(
        (item) => at && placeOf(item)?.every((value, axis) => Math.abs(value - at[axis]) < SAME_PLACE),
    );
    if (there.length === 1) {
        return there[0];
    }
    return namesakes.length === count && spanOf(namesakes) === span ? namesakes[index] : undefined;
}

/**
 * `findAt` as source text for copied code, which cannot import the Inspector. One test runs both on the same cases.
 * It gives a list, so that a node which is missing does not stop the rest.
 */
export const FIND_CODE = `/**
 * A list of one, or of none with a warning. Among namesakes it takes the only one at that place; or else the one of
 * that rank by age, if their count and the span of their ids show that they are the same ones.
 */
function find<Item extends { name: string; uniqueId: number }>(
    items: Item[],
    name: string,
    { index = 0, count = 1, span = 0, at }: { index?: number; count?: number; span?: number; at?: number[] } = {},
): Item[] {
    const namesakes = items.filter((item) => item.name === name).sort((a, b) => a.uniqueId - b.uniqueId);
    const there = namesakes.filter((item) => {
        // Elements 12 to 14 of a world matrix are the position.
        const place = (item as { computeWorldMatrix?(force: boolean): { m: ArrayLike<number> } }).computeWorldMatrix?.(true).m;
        return place && at?.every((value, axis) => Math.abs(value - place[12 + axis]) < ${SAME_PLACE});
    });
    if (there.length === 1) {
        return there;
    }
    if (namesakes.length === count && namesakes[count - 1].uniqueId - namesakes[0].uniqueId === span) {
        return [namesakes[index]];
    }
    console.warn(namesakes.length > 0 ? "applyFoleyTuning cannot tell which is meant of those named" : "applyFoleyTuning finds no", name);
    return [];
}
`;

/** By age: Babylon reorders a scene's lists when it removes an item. */
function namesakesOf({ list, name }: Pick<IAddress, "list" | "name">, scene: Scene, owner?: Node): Item[] {
    const items: Item[] = LISTS[list].read(scene, owner);
    return items.filter((item) => item.name === name).sort((one, other) => one.uniqueId - other.uniqueId);
}

function spanOf(namesakes: readonly Item[]): number {
    return namesakes.at(-1)!.uniqueId - namesakes[0].uniqueId;
}

function placeOf(item: Item): number[] | undefined {
    return item instanceof TransformNode ? item.computeWorldMatrix(true).getTranslation().asArray() : undefined;
}
