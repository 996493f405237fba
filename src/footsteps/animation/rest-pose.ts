import type { Animation } from "@babylonjs/core/Animations/animation.js";
import type { Bone } from "@babylonjs/core/Bones/bone.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";

import { quantile } from "../../core/statistics.js";
import { Pose } from "./pose.js";

/** How many of a property's tracks, and how many moments of each, decide its usual value. */
const TRACKS_POLLED = 9;
const MOMENTS_POLLED = 8;

/**
 * A joint's pose at rest, whatever pose it is in now. A bone remembers it. Any other node does not, so each property
 * that `tracks` animate takes its usual value in them.
 */
export function restPoseOf(node: Node, bone: Bone | undefined, tracks: readonly Animation[]): Pose {
    const pose = new Pose();
    if (bone) {
        pose.set(["_matrix"], bone.getRestMatrix());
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
        for (const property of new Set(tracks.map((track) => track.targetProperty))) {
            const alike = tracks.filter((track) => track.targetProperty === property);
            pose.set(alike[0].targetPropertyPath, usualValue(alike));
        }
    }
    return pose;
}

function usualValue(tracks: readonly Animation[]): number | Vector3 | Quaternion {
    const stride = Math.ceil(tracks.length / TRACKS_POLLED);
    const values = tracks
        .filter((_, index) => index % stride === 0)
        .flatMap((track) => {
            const first = track.getKeys()[0].frame;
            const step = (track.getHighestFrame() - first) / MOMENTS_POLLED;
            const moments = Array.from({ length: MOMENTS_POLLED }, (_, moment) =>
                track.evaluate(first + moment * step),
            );
            if (track.targetProperty !== "position") {
                return moments;
            }
            // Root motion would part feet that hang from the root from the hips that they travel with.
            const travel: Vector3 = track.evaluate(track.getHighestFrame()).subtract(moments[0]);
            return moments.map((place, moment) => place.subtract(travel.scale(moment / MOMENTS_POLLED)));
        });
    const [first] = values;
    if (typeof first === "number") {
        return quantile(values, 0.5);
    }
    const isTurn = "w" in first;
    // A quaternion and its negative are the same turn.
    const signs = values.map((value) => (isTurn && Quaternion.Dot(first, value) < 0 ? -1 : 1));
    const middle = (axis: string): number =>
        quantile(
            values.map((value, index) => value[axis] * signs[index]),
            0.5,
        );
    return isTurn
        ? new Quaternion(middle("x"), middle("y"), middle("z"), middle("w"))
        : new Vector3(middle("x"), middle("y"), middle("z"));
}
