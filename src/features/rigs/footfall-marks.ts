import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";

import type { RigNodes } from "./rig-nodes.js";
import { framesPerSecondOf } from "./trace.js";

/** The frame of a clip at which a foot meets the ground. */
export interface IFootfall {
    readonly frame: number;
    readonly foot?: Node;
}

/** Frames. Clip lengths are stored as single-precision seconds, so a mark on the last frame may lie just past it. */
const ROUNDING = 0.01;

/** The marks in the group's glTF extra `footfalls`, or null if it has none. Throws if they are malformed. */
export function readFootfallExtra(group: AnimationGroup, rigOf: () => RigNodes): IFootfall[] | null {
    const extra: unknown = group.metadata?.gltf?.extras?.footfalls ?? null;
    // A game may hand over all of a scene's groups, other characters' among them.
    if (extra === null || !group.targetedAnimations.some(({ target }) => rigOf().contains(target))) {
        return null;
    }
    if (!Array.isArray(extra)) {
        throw new Error(`The extra "footfalls" of "${group.name}" must be a list, not ${JSON.stringify(extra)}.`);
    }
    const marks = extra.map((entry) => {
        const { frame, time, foot } = typeof entry === "object" && entry ? entry : { frame: entry };
        return {
            frame: frame ?? (typeof time === "number" ? time * framesPerSecondOf(group) : time),
            foot: foot === undefined || foot === null ? undefined : String(foot),
        };
    });
    return checkFootfalls(group, marks, rigOf());
}

/** A sorted copy of the marks, with their feet looked up. Throws at one that could never sound. */
export function checkFootfalls(
    group: AnimationGroup,
    marks: readonly { frame: number; foot?: Node | string }[],
    rig: RigNodes,
): IFootfall[] {
    const { from, to, name } = group;
    const checked = marks.map(({ frame, foot }) => {
        if (typeof frame !== "number" || !(frame >= from - ROUNDING && frame <= to + ROUNDING)) {
            const given = typeof frame === "string" ? `"${frame}"` : frame;
            throw new Error(`A footfall of "${name}" needs a frame from ${from} to ${to}, not ${given}.`);
        }
        return foot ? { frame, foot: rig.resolve(foot) } : { frame };
    });
    return checked.sort((one, other) => one.frame - other.frame);
}
