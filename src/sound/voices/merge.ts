import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { entryOf } from "../../core/collections.js";
import type { IMixRules } from "../../core/mix-rules.js";
import type { Voice } from "./voice.js";

/** Voices merge within so many metres of each other, or within this share of their distance from the listener. */
const MERGE_RADIUS = 0.75;
const MERGE_SPREAD = 0.2;
/** The most that merged voices add to the one that stands for them, as linear gain. */
const MERGE_BOOST = 2;

/**
 * Ends each voice that another of its row, close by, can stand for. `voices` are measured, loudest first. `started`
 * began a moment ago: they can stand for others, but cannot be taken back.
 */
export function mergeVoices(voices: readonly Voice[], started: readonly Voice[]): void {
    const leadersOfRows = new Map<IMixRules, Voice[]>();
    const leadersOf = (voice: Voice): Voice[] => entryOf(leadersOfRows, voice.request.rules, () => []);
    started.forEach((voice) => leadersOf(voice).push(voice));
    for (const voice of voices) {
        const leaders = leadersOf(voice);
        const reach = Math.max(MERGE_RADIUS, MERGE_SPREAD * voice.distance);
        // The two sides of one impact share their position, and both are to be heard.
        const leader = leaders.find(
            ({ request, place, gain, boost }) =>
                request.position !== voice.request.position &&
                voice.gain <= (MERGE_BOOST * gain) / boost &&
                Vector3.DistanceSquared(place, voice.place) < reach ** 2,
        );
        if (leader) {
            // Separate blows add up in power.
            const single = leader.gain / leader.boost;
            leader.boost = Math.min(MERGE_BOOST, Math.hypot(leader.gain, voice.gain) / single);
            leader.loudness = leader.gain = single * leader.boost;
            voice.outcome = "merged";
            voice.state = "ended";
        } else {
            leaders.push(voice);
        }
    }
}
