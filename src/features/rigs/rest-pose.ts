import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

import { best } from "../../core/statistics.js";
import { walkRankOf } from "./name-hints.js";
import { Pose } from "./pose.js";

export interface INodeTrack {
    readonly group: AnimationGroup;
    readonly animation: Animation;
}

/**
 * A joint's pose where no track sets it. A bone stores one. Any other node gives its current pose, unless one of
 * `tracks` has moved it: then the first key of the likeliest walk is used.
 */
export function restPoseOf(node: Node, bone: Bone | undefined, tracks: readonly INodeTrack[]): Pose {
    const pose = new Pose();
    if (bone) {
        bone.getRestMatrix().decompose(pose.scaling, pose.rotationQuaternion, pose.position);
        pose.rotationQuaternion.toEulerAnglesToRef(pose.rotation);
    } else if ("scaling" in node) {
        const live = node as TransformNode;
        pose.position.copyFrom(live.position);
        pose.scaling.copyFrom(live.scaling);
        pose.set(["rotation"], live.rotation);
        if (live.rotationQuaternion) {
            pose.set(["rotationQuaternion"], live.rotationQuaternion);
        }
        pose.pivot = live.isUsingPivotMatrix() ? live.getPivotPoint() : null;
        for (const property of new Set(tracks.map(({ animation }) => animation.targetProperty))) {
            const alike = tracks.filter(({ animation }) => animation.targetProperty === property);
            if (alike.some((track) => holds(track, live))) {
                const { animation } = best(alike, ({ group }) => -walkRankOf(group.name));
                // Take scale from the last key: a clip may grow the model from nothing.
                pose.set(animation.targetPropertyPath, animation.getKeys().at(property === "scaling" ? -1 : 0)!.value);
            }
        }
    }
    // A scale of 0, as before a model grows in, would collapse all its children to a point.
    if (pose.scaling.x * pose.scaling.y * pose.scaling.z === 0) {
        pose.scaling.setAll(1);
        pose.rotationQuaternion.normalize();
    }
    return pose;
}

/** Whether the track is moving the node, or has left it at its last key. */
function holds({ group, animation }: INodeTrack, node: TransformNode): boolean {
    const value: unknown = animation.targetPropertyPath.reduce((owner: object, key) => Object(owner)[key], node);
    const last = animation.getKeys().at(-1)?.value;
    return last !== undefined && (group.isStarted || value === last || !!last.equalsWithEpsilon?.(value ?? {}));
}
