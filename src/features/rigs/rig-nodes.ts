import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { best } from "../../core/statistics.js";
import { isMesh, isWithin } from "../../scene/nodes.js";

/** Whether two feet may be on one leg: the game may name a toe where an ankle was found, or name no foot. */
export function maySameLeg(one?: Node, other?: Node): boolean {
    return !one || !other || isWithin(one, other) || isWithin(other, one);
}

/** The nodes and bones under a character's root. */
export class RigNodes {
    readonly all: readonly Node[];
    readonly meshes: readonly AbstractMesh[];
    /** By the node that stands for each bone, or by the bone itself. */
    readonly bones = new Map<Node, Bone>();
    /** What carries each bone that no node stands for. */
    private readonly boneParents = new Map<Node, Node>();

    constructor(readonly root: Node) {
        const descendants = [root, ...root.getDescendants()];
        this.meshes = descendants.filter(isMesh);
        this.meshes.forEach((mesh) => this.readBones(mesh));
        this.all = [...new Set([...descendants, ...this.bones.keys()])];
    }

    contains(target: Node): boolean {
        return this.all.includes(target);
    }

    parentOf(node: Node): Node | null {
        return this.boneParents.get(node) ?? node.parent;
    }

    /** From the root's child down to the node. */
    pathTo(node: Node): Node[] {
        const path: Node[] = [];
        for (let next: Node | null = node; next && next !== this.root; next = this.parentOf(next)) {
            path.push(next);
        }
        return path.reverse();
    }

    /** The character's node for a foot given by a user. Throws if there is none. */
    resolve(foot: Node | string): Node {
        const node = typeof foot === "string" ? this.findByName(foot) : ((foot as Bone).getTransformNode?.() ?? foot);
        if (!node || !this.contains(node)) {
            const name = typeof foot === "string" ? foot : foot.name;
            throw new Error(`The foot "${name}" is not a node or bone under "${this.root.name}".`);
        }
        return node;
    }

    private findByName(name: string): Node | undefined {
        // Cloning puts a prefix before each name, and so do some exporters.
        const isPrefixed = (node: Node): boolean =>
            node.name.endsWith(name) && /[^a-z\d]$/i.test(node.name.slice(0, -name.length));
        const matches = this.all.filter((node) => node.name === name || isPrefixed(node));
        // Where a joint and its mesh share a name, the joint is meant.
        return best(matches, (node) => Number(!isMesh(node)) / 2 - node.name.length);
    }

    private readBones(mesh: AbstractMesh): void {
        for (const bone of mesh.skeleton?.bones ?? []) {
            const linked = bone.getTransformNode();
            this.bones.set(linked ?? bone, bone);
            if (!linked) {
                const parent = bone.getParent();
                this.boneParents.set(bone, parent?.getTransformNode() ?? parent ?? mesh);
            }
        }
    }
}
