import { KINDS } from "../../core/kinds.js";
import { clamp } from "../../core/range.js";
import { sizePitch, weightOf } from "../../core/response.js";
import type { Cue, ISide } from "./cue.js";

/** Octaves by which a thing of twice the size is lower. A scale model would be one, but larger things have thicker walls. */
const SIZE_POWER = 0.7;
/** The most by which it is played faster or slower. Beyond this it no longer sounds like its material. */
const MOST_SHIFT = 3;

/**
 * Makes the cue play what is made from its surface's `recording`. False if there is none, or it has not loaded.
 * Events tell the recording's pitch in either case, as a game without audio cannot know whether the file loads.
 */
export function fitToRecording(cue: Cue, { body, weight, query }: ISide): boolean {
    const { recording, recorded } = cue.row!;
    if (!recording) {
        return false;
    }
    const { isContact, sizePower } = KINDS[query.kind];
    const own = isContact ? weightOf(body?.mass, body?.size) : undefined;
    // A body's pitch follows its size, with no random part. The ground has no size, and takes the striker's.
    cue.recordedPitch = own
        ? clamp((recording.size / own.size) ** SIZE_POWER, 1 / MOST_SHIFT, MOST_SHIFT)
        : sizePitch(weight?.size, sizePower);
    cue.speedEffect = "treble";
    if (!recorded) {
        return false;
    }
    cue.restingPitch = cue.recordedPitch;
    cue.isRecorded = isContact;
    cue.source = recorded;
    cue.take %= recorded.takes;
    return true;
}
