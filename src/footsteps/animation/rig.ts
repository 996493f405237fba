import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import { best } from "../../core/statistics.js";
import { type IJoint, movesTarget } from "./pose.js";
import { restPoseOf } from "./rest-pose.js";

export interface IRigJoint extends IJoint {
    readonly node: Node;
    /** True for a bone, or a node that a clip moves. */
    readonly isArticulated: boolean;
}

/** A character's moving parts, at rest, in a space that leaves out where the game has put it and how large. */
export class Rig {
    readonly joints: IRigJoint[] = [];
    /** Skinned meshes, and the rigid ones that a joint carries. */
    readonly meshes: AbstractMesh[];
    /** The deepest upright node that holds all the joints. Its Y axis is up. */
    readonly space: Node;
    private readonly nodes: Node[];
    private readonly indices = new Map<Node, number>();
    private readonly bones = new Map<Node, Bone>();
    private readonly tracks = new Map<Node, Animation[]>();
    /** What carries each bone that no node stands for. */
    private readonly boneParents = new Map<Node, Node>();

    constructor(
        private readonly root: Node,
        groups: readonly AnimationGroup[],
    ) {
        const descendants = [root, ...root.getDescendants()];
        const meshes = descendants.filter((node): node is AbstractMesh => "getVerticesData" in node);
        meshes.forEach((mesh) => this.readBones(mesh));
        this.nodes = [...new Set([...descendants, ...this.bones.keys()])];
        this.readTracks(groups);
        const articulated = this.nodes.filter((node) => node !== root && this.isArticulated(node));
        this.space = this.findSpace(articulated);
        this.meshes = meshes.filter(
            (mesh) => mesh.skeleton || this.pathTo(mesh).some((node) => this.isArticulated(node)),
        );
        [...articulated, ...this.meshes.filter((mesh) => !mesh.skeleton)].forEach((node) => this.addJoint(node));
        if (this.meshes.length === 0) {
            // With no vertices to go by, the ends of the legs count, though no clip moves them.
            articulated.flatMap((node) => node.getChildren()).forEach((node) => this.addJoint(node));
        }
    }

    contains(target: Node): boolean {
        return this.nodes.includes(target);
    }

    /** -1 for what is no joint. */
    indexOf(target: Node): number {
        return this.indices.get(target) ?? -1;
    }

    /** Makes the node and its ancestors joints, if they are not yet, and returns its index. */
    addJoint(node: Node | null): number {
        if (!node || node === this.space) {
            return -1;
        }
        if (!this.indices.has(node)) {
            const parent = this.addJoint(this.parentOf(node));
            const rest = restPoseOf(node, this.bones.get(node), this.tracks.get(node) ?? []);
            this.indices.set(node, this.joints.length);
            this.joints.push({ node, parent, rest, isArticulated: this.isArticulated(node) });
        }
        return this.indexOf(node);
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

    /** Whether rig space is right-handed as the player sees it: each negative scale above it is a mirror. */
    get isRightHanded(): boolean {
        let isRightHanded = this.space.getScene().useRightHandedSystem;
        for (let node: Node | null = this.space; node; node = node.parent) {
            const { scaling } = node as Partial<TransformNode>;
            isRightHanded = isRightHanded !== (!!scaling && scaling.x * scaling.y * scaling.z < 0);
        }
        return isRightHanded;
    }

    private findByName(name: string): Node | undefined {
        // Cloning puts a prefix before each name, and so do some exporters.
        const isPrefixed = (node: Node): boolean =>
            node.name.endsWith(name) && /[^a-z\d]$/i.test(node.name.slice(0, -name.length));
        const matches = this.nodes.filter((node) => node.name === name || isPrefixed(node));
        // Where a joint and its mesh share a name, the joint is meant.
        return best(matches, (node) => Number(this.isArticulated(node)) / 2 - node.name.length);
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

    private readTracks(groups: readonly AnimationGroup[]): void {
        for (const group of groups) {
            const targeted = group.isAdditive ? [] : group.targetedAnimations;
            // There may be tens of thousands, met before the compiler has warmed to iterators.
            for (let index = 0; index < targeted.length; index++) {
                const { target, animation } = targeted[index];
                if (!this.bones.has(target) && movesTarget(animation)) {
                    entryOf(this.tracks, target, () => []).push(animation);
                }
            }
        }
    }

    private isArticulated(node: Node): boolean {
        return this.bones.has(node) || this.tracks.has(node);
    }

    private parentOf(node: Node): Node | null {
        return this.boneParents.get(node) ?? node.parent;
    }

    /** From the root's child down to the node. */
    private pathTo(node: Node | null): Node[] {
        return node && node !== this.root ? [...this.pathTo(this.parentOf(node)), node] : [];
    }

    private findSpace(articulated: readonly Node[]): Node {
        const paths = articulated.map((node) => this.pathTo(node));
        let space = this.root;
        const toRoot = Matrix.Identity();
        for (const [depth, node] of (paths[0] ?? []).entries()) {
            if (this.isArticulated(node) || paths.some((path) => path[depth] !== node)) {
                break;
            }
            restPoseOf(node, undefined, []).toMatrix(new Matrix()).multiplyToRef(toRoot, toRoot);
            // A node that stands a Z-up model on its feet must stay inside the space; one that leans it need not.
            if (toRoot.m[5] > Math.hypot(toRoot.m[4], toRoot.m[6])) {
                space = node;
            }
        }
        return space;
    }
}
