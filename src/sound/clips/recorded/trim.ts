import type { Work } from "../../synth/take.js";
import { mixToMono } from "../channels.js";
import { cut, envelopeOf, findPeak, peakOf, spanAbove, type Channels, type Samples } from "../samples.js";

/** Shares of the peak: where sound begins, where it has ended, and where an attack is heard to be. */
const LEAD_IN_LEVEL = 0.005;
const TAIL_LEVEL = 0.001;
const ATTACK_LEVEL = 0.3;
/** The share of the highest sample that an attack reaches too. */
const CLICK_LEVEL = 0.25;
/** Seconds kept before the attack: every step and hit has it at the same place, give or take this. */
const PRE_ATTACK = 0.006;
const ENVELOPE_STEP = 0.002;
const FADE_OUT = 0.005;

/** Cuts off silence at both ends. With `alignAttack`, also whatever leads up to the attack, or even steps would limp. */
export function* trimOneShot(channels: Channels, sampleRate: number, alignAttack: boolean): Work<Channels> {
    const mono = yield* mixToMono(channels);
    const peak = yield* findPeak(mono);
    const [soundFrom] = yield* spanAbove(mono, peak * LEAD_IN_LEVEL);
    const [, soundTo] = yield* spanAbove(mono, peak * TAIL_LEVEL);
    const attack = alignAttack ? yield* findAttack(mono, peak, sampleRate) : soundFrom;
    const start = Math.max(soundFrom, attack - Math.round(PRE_ATTACK * sampleRate));
    // A few samples of the silence stay, so that the fade does not blunt a sound that starts at full strength.
    const fadeIn = Math.max(8, (attack - start) >> 1);
    const fadeOut = Math.round(FADE_OUT * sampleRate);
    return yield* cut(channels, Math.max(0, start - 8), soundTo + fadeOut, fadeIn, fadeOut);
}

/** The index of the sample at which a sound first comes near its full strength. */
function* findAttack(samples: Samples, peak: number, sampleRate: number): Work<number> {
    const window = Math.round(ENVELOPE_STEP * sampleRate);
    const envelope = yield* envelopeOf(samples, window);
    const [step] = yield* spanAbove(envelope, peakOf(envelope) * ATTACK_LEVEL);
    // A soft lead-in may have as much energy as a sharp click after it.
    const [loud] = yield* spanAbove(samples, peak * CLICK_LEVEL);
    return Math.max(step * window, loud - window);
}
