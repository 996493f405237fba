import type { Form, IResonator } from "../../core/form.js";
import { Random } from "../../core/random.js";
import type { IMode } from "./strike.js";

const { PI, hypot, max, min } = Math;

/** Hertz between which modes are made. */
const LOWEST = 25;
const HIGHEST = 17_000;
/** Modes lie at least this share apart. A sheet has thousands, which the ear cannot count. */
const LEAST_GAP = 0.11;
/** Hertz under which a solid's higher modes radiate less. */
const RADIATING = 200;
/** Metres under which a bar or a plate rings for longer: it has no seams, and is in the air between bounces. */
const ONE_PIECE = 0.12;
/** Metres under which a shell dies sooner, as a can does beside a drum. */
const SMALL_SHELL = 0.25;

/** Bars and plates bend; blocks and balls are too stiff to; shells enclose air. */
export type Build = "thin" | "compact" | "hollow";

interface IFormModes {
    readonly build: Build;
    /** In proportion to the first modes' frequencies. */
    readonly first: readonly number[];
    /** The gap between higher modes, over the first frequency; 0 for a bar's series, whose gaps grow. */
    readonly gap: number;
    /** The linear level of higher modes. */
    readonly higher: number;
    /** Decay rate, per second, that seams, the air and the ground add to the material's own. */
    readonly damping: number;
}

const BAR: IFormModes = { build: "thin", first: [22.373, 61.673, 120.9], gap: 0, higher: 0.28, damping: 2.5 };
const PLATE: IFormModes = {
    build: "thin",
    first: [13.46, 19.6, 24.27, 34.79, 61.08, 63.66],
    gap: 0.9,
    higher: 0.6,
    damping: 18,
};
const BLOCK: IFormModes = {
    build: "compact",
    first: [0.455, 0.612, 0.623, 0.707, 0.728],
    gap: 0.1,
    higher: 0.4,
    damping: 25,
};

export const FORM_MODES: Readonly<Record<Form, IFormModes>> = {
    bar: BAR,
    tube: BAR,
    plate: PLATE,
    oblong: { ...PLATE, first: [20.09, 21.41, 46.33, 49.9, 57.7, 67.01] },
    disc: { ...PLATE, first: [5.36, 9, 12.43, 20.47, 21.82, 33.47] },
    block: BLOCK,
    ball: { ...BLOCK, first: [2.646, 3.53, 3.865, 3.937] },
    panels: { ...PLATE, build: "hollow", gap: 0.3, higher: 0.4 },
    vessel: { build: "hollow", first: [2.683, 7.589, 14.55], gap: 0.8, higher: 0.4, damping: 13 },
};

/**
 * The modes that can be heard: the form's own series from its first, then a second family if it has one. Thin walls
 * move little air under `radiating` hertz; at full level, their lowest modes would make a crate a bell.
 */
export function modesOf({ form, frequency, ratio, size, lossFactor }: IResonator, radiating = RADIATING): IMode[] {
    const { build, first, gap, higher, damping } = FORM_MODES[form];
    const loss =
        build === "thin" ? min(1, size / ONE_PIECE) : build === "hollow" ? max(1, SMALL_SHELL / size) ** 0.4 : 1;
    const layout = new Random(1);
    const modes: IMode[] = [];
    const add = (hertz: number, level: number): void => {
        if (hertz > LOWEST && hertz < HIGHEST) {
            level *= build === "hollow" ? (hertz / hypot(hertz, radiating)) ** 2.5 : 1;
            modes.push({ frequency: hertz, decay: loss * (damping + PI * lossFactor * hertz), level });
        }
    };
    const series = first.map((value) => (frequency * value) / first[0]);
    for (let last = series.at(-1)!; last < HIGHEST; series.push(last)) {
        const ofBar = frequency * ((2 * series.length + 3) / 3.011) ** 2;
        last = gap ? last + max(gap * frequency, LEAST_GAP * last) * layout.between(0.4, 1.6) : ofBar;
    }
    series.forEach((hertz, index) => add(hertz, index < first.length ? 1 : (higher * hertz) / hypot(hertz, RADIATING)));
    // A bar also bends across its width, and a box has smaller panels. Near twins beat, as in a real pipe.
    if (gap === 0 || form === "panels") {
        const twin = ratio * (gap ? 1.17 : 1.003);
        series.slice(0, 8).forEach((hertz, index) => add(hertz * twin, (gap ? 0.6 : 0.25) / (1 + index / 3)));
    }
    return modes;
}
