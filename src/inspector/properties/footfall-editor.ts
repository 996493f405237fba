import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";

import { clamp } from "../../core/range.js";
import type { IFootfall } from "../../features/rigs/footfall-marks.js";
import { walkRankOf } from "../../features/rigs/name-hints.js";
import type { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import type { Edits } from "../history.js";

/** The clip that plays, if it has footfalls; otherwise the likeliest walk that has. */
export function firstSteppingClip(
    walker: FootstepBehavior,
    groups: readonly AnimationGroup[],
): AnimationGroup | undefined {
    const ranked = [...groups].sort((one, other) => walkRankOf(one.name) - walkRankOf(other.name));
    const steps = (group: AnimationGroup): boolean => Boolean(walker.gait?.footfallsOf(group)?.length);
    try {
        return [...ranked.filter((group) => group.isPlaying), ...ranked].find(steps) ?? ranked[0];
    } catch {
        // A fault in the rig is shown when the panel reads this clip's marks.
        return ranked[0];
    }
}

/** Edits one clip's footfalls on a walker that has a rig. Marks are in order of frame; an edit returns the new index. */
export class FootfallEditor {
    constructor(
        readonly walker: FootstepBehavior,
        readonly group: AnimationGroup,
        private readonly edits: Edits,
    ) {}

    get marks(): readonly IFootfall[] {
        return this.walker.gait?.footfallsOf(this.group) ?? [];
    }

    /** One curve for each of the walker's feet. */
    get heights(): readonly Float32Array[] {
        return this.walker.gait?.footHeightsOf(this.group) ?? [];
    }

    get isEdited(): boolean {
        return !!this.walker.marks.get(this.group);
    }

    change(index: number, changes: Partial<IFootfall>): number {
        const { marks } = this;
        return this.put(
            marks.filter((_, at) => at !== index),
            { ...marks[index], ...changes },
        );
    }

    /** The new mark goes to the foot that is lowest at that frame. */
    add(frame: number): number {
        const { from, to } = this.group;
        const share = clamp((frame - from) / (to - from) || 0, 0, 1);
        const heights = this.heights.map((curve) => curve[Math.round(share * (curve.length - 1))]);
        return this.put(this.marks, { frame, foot: this.walker.feet[heights.indexOf(Math.min(...heights))] });
    }

    remove(index: number): void {
        this.write(this.marks.filter((_, at) => at !== index));
    }

    reset(): void {
        this.write(null);
    }

    private write(marks: IFootfall[] | null): void {
        const { walker, group } = this;
        this.edits.set(walker.marks.get(group) ?? null, marks, (value) => walker.setFootfalls(group, value));
    }

    private put(others: readonly IFootfall[], { frame, foot }: IFootfall): number {
        const mark = { frame: clamp(Math.round(frame * 100) / 100, this.group.from, this.group.to), foot };
        const marks = [...others, mark].sort((one, other) => one.frame - other.frame);
        this.write(marks);
        return marks.indexOf(mark);
    }
}
