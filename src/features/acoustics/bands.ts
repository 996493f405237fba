/** One number each for 250 Hz, 1 kHz and 4 kHz. */
export type Bands = readonly [low: number, mid: number, high: number];

export const NO_BANDS: Bands = [0, 0, 0];
/** Metres per second. */
export const SPEED_OF_SOUND = 343;

export function byBand(valueOf: (band: number) => number): Bands {
    return [valueOf(0), valueOf(1), valueOf(2)];
}

export function toBands(value: number | Bands): Bands {
    return typeof value === "number" ? [value, value, value] : value;
}

export function gainOfLoss(decibels: number): number {
    return 10 ** (-decibels / 20);
}
