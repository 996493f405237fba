import type { Samples, Work } from "../../synth/take.js";
import { cut, envelopeOf, peakOf, spanAbove } from "../samples.js";

const { max, min, round } = Math;

/** Seconds per value of the envelope. */
const STEP = 0.005;
/** In steps: the longest rise to the peak, the time in which a rebound still belongs to the blow, and the longest ring. */
const LONGEST_ATTACK = 8;
const SAME_BLOW = 16;
const LONGEST_STRIKE = 500;
/** Steps for which lighter blows may lead up to the loudest. */
const LONGEST_CLATTER = 50;
/** Shares of the peak: where the attack begins, where the ring has ended, and the faintest further strike. */
const ATTACK_LEVEL = 0.1;
const TAIL_LEVEL = 0.001;
const FAINTEST_STRIKE = 0.05;
/** A strike is this many times as strong as what comes just before it. */
const LEAST_RISE = 2.8;
/** The RMS under which a file is silent: -80 dB. */
const SILENCE = 0.0001;
/** A steady sound has the middle of its energy half way through. A strike has it before this share. */
const LATEST_MIDDLE = 0.42;
/** A clatter may end strongly, but stays under this share of its peak for half its time. */
const PEAKED = 0.35;

/** The loudest strike, from its attack until it has died away or another begins. Throws if there is none. */
export function* findStrike(samples: Samples, sampleRate: number): Work<Samples> {
    const window = round(STEP * sampleRate);
    const levels = yield* envelopeOf(samples, window);
    const loudest = peakOf(levels);
    if (loudest < SILENCE) {
        throw new Error("it is silent; a surface's recording must hold a strike, such as one knock");
    }
    const top = levels.indexOf(loudest);
    let first = top;
    while (first > max(0, top - LONGEST_ATTACK) && levels[first - 1] > ATTACK_LEVEL * loudest) {
        first--;
    }
    const end = findEnd(levels, top);
    const from = max(0, first - 1) * window;
    const attack = samples.subarray(from, (top + 1) * window);
    const [onset] = yield* spanAbove(attack, ATTACK_LEVEL * peakOf(attack));
    const fadeOut = round(((end - top) * window) / 8);
    const [strike] = yield* cut([samples], max(0, from + onset - 8), end * window, 4, fadeOut);

    const rises =
        first < LONGEST_CLATTER || min(...levels.subarray(first - LONGEST_CLATTER, first)) * LEAST_RISE < loudest;
    const isPeaked = levels.slice(first, end).sort()[(end - first) >> 1] < PEAKED * loudest;
    const startsStrong = meanTimeOf(strike, sampleRate) < (LATEST_MIDDLE * strike.length) / sampleRate;
    const isClick = end - first < SAME_BLOW;
    if (!rises || !(isClick || isPeaked || startsStrong)) {
        throw new Error("it holds no strike; a surface's recording must start sharply and die away, as a knock does");
    }
    return strike;
}

/** Seconds from the start of `samples` to the middle of their energy. */
export function meanTimeOf(samples: Samples, sampleRate: number): number {
    let energy = 0;
    let moment = 0;
    for (let index = 0; index < samples.length; index++) {
        energy += samples[index] ** 2;
        moment += index * samples[index] ** 2;
    }
    return moment / energy / sampleRate;
}

/** The step at which the strike that peaks at `top` has faded into silence or the background, or another begins. */
function findEnd(levels: Samples, top: number): number {
    const last = min(levels.length, top + LONGEST_STRIKE);
    let end = min(last, top + SAME_BLOW);
    const startsAgain = (at: number): boolean =>
        levels[at] > FAINTEST_STRIKE * levels[top] && levels[at] > LEAST_RISE * peakOf(levels.subarray(at - 6, at - 1));
    while (end < last && !startsAgain(end + 1)) {
        end++;
    }
    // Hiss would come and go with every hit. A file with no quiet part has no background to measure.
    const quiet = levels.slice().sort()[levels.length >> 3];
    const floor = max(TAIL_LEVEL * levels[top], quiet < FAINTEST_STRIKE * levels[top] ? 1.5 * quiet : 0);
    while (end > top + 2 && levels[end - 2] < floor) {
        end--;
    }
    return end;
}
