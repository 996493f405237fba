/** What a game may say a body is. */
export const FORMS = ["bar", "plate", "solid", "hollow"] as const;
export type StatedForm = (typeof FORMS)[number];

/** A collider, reduced to the nearest simple solid. */
export interface IShape {
    readonly outline: "box" | "cylinder" | "ball";
    /** Metres, longest first. */
    readonly sides: readonly [number, number, number];
    /** Cubic metres that the collider fills. */
    readonly volume: number;
}

/** `panels` is a hollow box, and `vessel` anything hollow and round. */
export type Form = "bar" | "tube" | "plate" | "oblong" | "disc" | "block" | "ball" | "panels" | "vessel";

/** All that the synthesiser needs to know of a body. */
export interface IResonator {
    readonly form: Form;
    /** Hertz of its first mode, audible or not. */
    readonly frequency: number;
    /** Bars and panels: a second family of modes lies this many times higher. */
    readonly ratio: number;
    /** Metres across. */
    readonly size: number;
    readonly lossFactor: number;
}

/** A resonator that like bodies share, and the playback rate that gives it one body's own pitch. */
export interface IResonance {
    readonly resonator: IResonator;
    readonly key: string;
    readonly rate: number;
}

/** A body's takes are for blows at its middle, half way out and at its edge, in turn. */
export const STRIKE_PLACES = 3;
