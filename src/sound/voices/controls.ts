import { foldName } from "../../core/names.js";
import { clamp } from "../../core/range.js";

/** Bounds that keep what a game passes in from harming the graph. */
export const MAX_GAIN = 100;
export const MIN_RATE = 1 / 16;
export const MAX_RATE = 16;

/** The controls of one category of sounds. They act on top of Foley's own. */
export interface IFoleyCategory {
    /** Linear gain. Default 1. */
    volume: number;
    /** As `Foley.paused`, for this category alone. Default false. */
    paused: boolean;
}

/** A volume and a pause switch. A value that is not a finite number is reported and changes nothing. */
class Fader implements IFoleyCategory {
    private gain = 1;
    private isPaused = false;

    constructor(
        private readonly owner: string,
        protected readonly reportError: (error: Error) => void,
        protected readonly notify: () => void,
    ) {}

    get volume(): number {
        return this.gain;
    }

    set volume(volume: number) {
        if (this.accepts("volume", volume)) {
            this.gain = clamp(volume, 0, MAX_GAIN);
            this.notify();
        }
    }

    get paused(): boolean {
        return this.isPaused;
    }

    set paused(paused: boolean) {
        this.isPaused = Boolean(paused);
        this.notify();
    }

    protected accepts(name: string, value: number): boolean {
        if (!Number.isFinite(value)) {
            this.reportError(new RangeError(`${this.owner} ${name} must be a finite number.`));
        }
        return Number.isFinite(value);
    }
}

/** The master controls and those of each category. They hold their values without audio too. */
export class Controls extends Fader {
    /** Set by the mixer, if there is one. */
    onChange: (() => void) | null = null;
    private rate = 1;
    /** By folded name, and by each spelling that was asked for: folding is too slow to do for every voice. */
    readonly categories = new Map<string, IFoleyCategory>();

    constructor(reportError: (error: Error) => void) {
        super("Foley's", reportError, () => this.onChange?.());
    }

    get playbackRate(): number {
        return this.rate;
    }

    set playbackRate(rate: number) {
        if (this.accepts("playbackRate", rate)) {
            this.rate = clamp(rate, MIN_RATE, MAX_RATE);
            this.notify();
        }
    }

    /** The linear gain of a category and the master together; 0 while either is paused. */
    gainOf(name: string): number {
        const category = this.category(name);
        return this.paused || category.paused ? 0 : this.volume * category.volume;
    }

    /** Any name is a category, so a game can set one before the database that uses it has loaded. */
    category(name: string): IFoleyCategory {
        let category = this.categories.get(name);
        if (!category) {
            const folded = foldName(name);
            category =
                this.categories.get(folded) ?? new Fader(`The "${folded}" category's`, this.reportError, this.notify);
            this.categories.set(folded, category).set(name, category);
        }
        return category;
    }
}
