import type { ClipUse } from "../../core/clip.js";
import { entryOf } from "../../core/collections.js";
import type { Random } from "../../core/random.js";
import type { BankRow } from "../database/bank-row.js";
import type { IChoice } from "../database/clip-sets.js";
import type { IFoleyClip } from "../database/format.js";

/** What the limits of clips are held against. An absent value passes every limit. */
export interface IPickFacts {
    readonly speed?: number;
    readonly mass?: number;
    readonly strikerHardness?: number;
}

/** What a row played last: which choice, and which slice of each clip. */
interface IHistory {
    choice: number;
    readonly slices: number[];
}

export function fitsLimits({ speed, mass, strikerHardness }: IFoleyClip, facts: IPickFacts): boolean {
    return (
        isWithin(facts.speed, speed) && isWithin(facts.mass, mass) && isWithin(facts.strikerHardness, strikerHardness)
    );
}

/** Picks among a row's clips from one random stream, and never the same twice running. */
export class Picker {
    private readonly histories = new WeakMap<BankRow["set"], IHistory>();

    constructor(readonly random: Random) {}

    /** Null when every clip is limited out or has failed to load. */
    pick(row: BankRow, use: ClipUse, facts: IPickFacts): IChoice | null {
        const history = entryOf(this.histories, row.set, noHistory);
        const { choices } = row.set;
        const last = history.choice;
        const isInOrder = row.set.row.pick === "in-order";
        let picked = -1;
        let totalWeight = 0;
        // A weighted pick in one pass, from one random number: after each choice, its unused part is rescaled to 0 to 1.
        let draw = this.random.next();
        for (let turn = 1; turn <= choices.length; turn++) {
            const index = (last + turn) % choices.length;
            const { clip, weight } = choices[index];
            // The previous pick is visited last. It may repeat only if nothing else fits, or if it has other slices.
            const isRepeat = index === last && picked >= 0 && !clip.slice;
            const hasFailed = clip.url !== undefined && row.sourceOf(choices[index], use)?.status === "failed";
            if (isRepeat || weight === 0 || hasFailed || !fitsLimits(clip, facts)) {
                continue;
            }
            totalWeight += weight;
            const share = weight / totalWeight;
            picked = draw < share || picked < 0 ? index : picked;
            draw = draw < share ? draw / share : (draw - share) / (1 - share);
            if (isInOrder) {
                break;
            }
        }
        history.choice = picked >= 0 ? picked : last;
        return picked >= 0 ? choices[picked] : null;
    }

    /** Always draws, so that the stream does not depend on whether the recording has loaded. */
    pickSlice(set: BankRow["set"], { clipIndex }: IChoice, count: number): number {
        const { slices } = entryOf(this.histories, set, noHistory);
        const skip = Math.floor(this.random.next() * (count - 1));
        return (slices[clipIndex] = ((slices[clipIndex] ?? -1) + 1 + (set.row.pick === "in-order" ? 0 : skip)) % count);
    }
}

function noHistory(): IHistory {
    return { choice: -1, slices: [] };
}

function isWithin(value: number | undefined, limits: readonly [number, number] | undefined): boolean {
    return !limits || value === undefined || (value >= limits[0] && value <= limits[1]);
}
