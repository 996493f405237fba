import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import { type IJoint, movesTarget } from "./pose.js";
import { type INodeTrack, restPoseOf } from "./rest-pose.js";
import type { RigNodes } from "./rig-nodes.js";
import { BATCH, type Work } from "./work.js";

interface IRigJoint extends IJoint {
    readonly node: Node;
    /** True for a bone, or a node that a clip moves. */
    readonly isArticulated: boolean;
}

/** A character's moving parts, at rest, in a space that leaves out where the game has put it and how large. */
export interface IRig {
    readonly joints: readonly IRigJoint[];
    /** Each joint's index, by its node. */
    readonly indices: ReadonlyMap<Node, number>;
    /** Skinned meshes, and the rigid ones that a joint carries. Hidden ones are left out, unless all are hidden. */
    readonly meshes: readonly AbstractMesh[];
    /** The deepest upright node that holds all the joints. Its Y axis is up. */
    readonly space: Node;
}

/** `feet` become joints too, though no clip moves them. */
export function* buildRig(nodes: RigNodes, groups: readonly AnimationGroup[], feet: readonly Node[]): Work<IRig> {
    const tracks = yield* readTracks(nodes, groups);
    const isArticulated = (node: Node): boolean => nodes.bones.has(node) || tracks.has(node);
    const articulated = nodes.all.filter((node) => node !== nodes.root && isArticulated(node));
    const space = findSpace(nodes, articulated, isArticulated);
    const carried = nodes.meshes.filter(
        (mesh) => mesh.getTotalVertices() > 0 && (mesh.skeleton || nodes.pathTo(mesh).some(isArticulated)),
    );
    const shown = carried.filter(
        (mesh) =>
            mesh.isVisible &&
            mesh.visibility > 0 &&
            (isArticulated(mesh) || mesh.scaling.lengthSquared() > 0) &&
            nodes.pathTo(mesh).every((node) => node.isEnabled(false)),
    );
    const meshes = shown.length > 0 ? shown : carried;
    yield;

    const joints: IRigJoint[] = [];
    const indices = new Map<Node, number>();
    const addJoint = (node: Node | null): number =>
        !node || node === space
            ? -1
            : entryOf(indices, node, () => {
                  const parent = addJoint(nodes.parentOf(node));
                  const rest = restPoseOf(node, nodes.bones.get(node), tracks.get(node) ?? []);
                  return joints.push({ node, parent, rest, isArticulated: isArticulated(node) }) - 1;
              });
    // With no vertices to go by, the ends of the legs count, though no clip moves them.
    const ends = meshes.length > 0 ? [] : articulated.flatMap((node) => node.getChildren());
    for (const node of [...articulated, ...meshes.filter((mesh) => !mesh.skeleton), ...ends, ...feet]) {
        addJoint(node);
    }
    yield;
    return { joints, indices, meshes, space };
}

/** Whether rig space is right-handed as the player sees it: each negative scale above it is a mirror. */
export function isRightHanded({ space }: IRig): boolean {
    let isRight = space.getScene().useRightHandedSystem;
    for (let node: Node | null = space; node; node = node.parent) {
        const { scaling } = node as Partial<TransformNode>;
        isRight = isRight !== (!!scaling && scaling.x * scaling.y * scaling.z < 0);
    }
    return isRight;
}

/** The tracks that move each node that is no bone. */
function* readTracks(nodes: RigNodes, groups: readonly AnimationGroup[]): Work<Map<Node, INodeTrack[]>> {
    const tracks = new Map<Node, INodeTrack[]>();
    for (const [index, group] of groups.entries()) {
        if (index % BATCH.clips === 0) {
            yield;
        }
        for (const { target, animation } of group.isAdditive ? [] : group.targetedAnimations) {
            if (!nodes.bones.has(target) && movesTarget(animation)) {
                entryOf(tracks, target, () => []).push({ group, animation });
            }
        }
    }
    return tracks;
}

function findSpace(nodes: RigNodes, articulated: readonly Node[], isArticulated: (node: Node) => boolean): Node {
    const paths = articulated.map((node) => nodes.pathTo(node));
    let space = nodes.root;
    const toRoot = Matrix.Identity();
    for (const [depth, node] of (paths[0] ?? []).entries()) {
        if (isArticulated(node) || paths.some((path) => path[depth] !== node)) {
            break;
        }
        restPoseOf(node, undefined, []).toMatrix(new Matrix()).multiplyToRef(toRoot, toRoot);
        // The space must be Y-up, so it cannot lie below a node that turns a Z-up model upright. A slight lean is fine.
        if (toRoot.m[5] > Math.hypot(toRoot.m[4], toRoot.m[6])) {
            space = node;
        }
    }
    return space;
}
