import { clamp } from "../../core/range.js";
import { type IMark, NO_FOOT } from "./blend-follower.js";
import type { Character } from "./character.js";
import type { IFootfalls } from "./find-footfalls.js";
import type { IFootfall } from "./footfall-marks.js";
import { snapFrame } from "./group-playhead.js";
import { walkOrRunByName } from "./name-hints.js";

/** What one clip does with one walker's feet. */
export interface IClipPlan {
    readonly detected: IFootfalls;
    /** What a player takes the clip for; null if that is not plain. */
    readonly shows: "walk" | "run" | null;
    /** The marks that the game gave, else those detected. */
    readonly footfalls: readonly IFootfall[];
    readonly forwards: readonly IMark[];
    readonly backwards: readonly IMark[];
}

export function planClip(
    { from, to, name }: { from: number; to: number; name: string },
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
    // A walk keeps each foot down for at least half the time. Less does not prove a run: stiff legs touch only briefly.
    const shows = walkOrRunByName(name) ?? (detected.timeDown >= 0.5 ? "walk" : null);
    return { detected, shows, footfalls, forwards, backwards: backwards.reverse() };
}
