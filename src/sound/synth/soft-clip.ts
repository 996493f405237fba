/** Samples below this pass unchanged. */
const KNEE = 0.7;

/** Bends a peak so that it never reaches `ceiling`. */
export function softClip(sample: number, ceiling: number): number {
    const excess = Math.abs(sample) - KNEE;
    return excess > 0 ? Math.sign(sample) * (KNEE + excess / (1 + excess / (ceiling - KNEE))) : sample;
}
