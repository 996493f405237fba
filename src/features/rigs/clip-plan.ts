import { clamp } from "../../core/range.js";
import { type IMark, NO_FOOT } from "./blend-follower.js";
import type { Character } from "./character.js";
import type { IFootfalls } from "./find-footfalls.js";
import type { IFootfall } from "./footfall-marks.js";
import { snapFrame } from "./group-playhead.js";

/** What one clip does with one walker's feet. */
export interface IClipPlan {
    readonly detected: IFootfalls;
    /** The marks that the game gave, else those detected. */
    readonly footfalls: readonly IFootfall[];
    readonly forwards: readonly IMark[];
    readonly backwards: readonly IMark[];
}

export function planClip(
    { from, to }: { from: number; to: number },
    detected: IFootfalls,
    given: readonly IFootfall[] | null,
    character: Character,
): IClipPlan {
    const frameAt = (share: number): number => from + share * (to - from);
    const mark = (frame: number, foot: number, isStrike: boolean): IMark => ({
        frame: snapFrame(clamp(frame, from, to)),
        foot,
        isStrike,
    });
    const footfalls =
        given ??
        detected.contacts.map(({ strike, foot }) => ({ frame: frameAt(strike), foot: character.feet[foot].node }));
    const strikes = footfalls.map(({ frame, foot }) => mark(frame, foot ? character.indexOf(foot) : NO_FOOT, true));
    const lifts = strikes.length > 0 ? detected.contacts.map(({ lift, foot }) => mark(frameAt(lift), foot, false)) : [];
    const forwards = [...strikes, ...lifts].sort((one, other) => one.frame - other.frame);
    // Played backwards, a foot comes down where it used to leave the ground. Given marks stay where they were put.
    const backwards = given ? strikes : forwards.map((one) => ({ ...one, isStrike: !one.isStrike }));
    return { detected, footfalls, forwards, backwards: backwards.reverse() };
}
