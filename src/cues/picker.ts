import { entryOf } from "../core/collections.js";
import type { Random } from "../core/random.js";
import { variantsOf, type ILayerClips } from "../database/clip-sets.js";
import type { IFoleyClip, IFoleyClipSet, IFoleyRow } from "../database/format.js";

/** One thing that a row may play: a recording, or one variant of a recipe. */
export interface IChoice {
    readonly clip: IFoleyClip;
    readonly label: string;
    readonly variant: number;
    readonly weight: number;
}

/** What the limits of clips are held against. An absent value passes every limit. */
export interface IPickFacts {
    readonly speed?: number;
    readonly mass?: number;
    readonly strikerHardness?: number;
}

interface IPalette {
    readonly choices: readonly IChoice[];
    last: number;
}

export function fitsLimits({ speed, mass, strikerHardness }: IFoleyClip, facts: IPickFacts): boolean {
    return (
        isWithin(facts.speed, speed) && isWithin(facts.mass, mass) && isWithin(facts.strikerHardness, strikerHardness)
    );
}

/** Picks among a row's clips, and remembers what each row played last. */
export class Picker {
    private readonly palettes = new WeakMap<ILayerClips<IFoleyClipSet>, IPalette>();
    private readonly lastSlices = new WeakMap<IFoleyClip, number>();

    constructor(
        readonly random: Random,
        private readonly hasFailed: (set: ILayerClips<IFoleyClipSet>, clip: IFoleyClip) => boolean,
    ) {}

    /** Null when every clip is limited out or has failed to load. */
    pick(set: ILayerClips<IFoleyClipSet>, facts: IPickFacts): IChoice | null {
        const palette = entryOf(this.palettes, set, createPalette);
        const { choices, last } = palette;
        const isInOrder = set.row.pick === "in-order";
        let picked = -1;
        let totalWeight = 0;
        // One draw serves the whole pass: after each choice it is stretched back over 0 to 1.
        let draw = this.random.next();
        for (let turn = 1; turn <= choices.length; turn++) {
            const index = (last + turn) % choices.length;
            const { clip, weight } = choices[index];
            // The last pick comes last here. It is repeated only for want of another, or as another of its slices.
            const isRepeat = index === last && picked >= 0 && !clip.slice;
            if (isRepeat || weight === 0 || !fitsLimits(clip, facts) || (clip.url && this.hasFailed(set, clip))) {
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
        palette.last = picked >= 0 ? picked : last;
        return picked >= 0 ? choices[picked] : null;
    }

    /** Always draws, so that the stream does not depend on whether the recording has loaded. */
    pickSlice(set: ILayerClips<IFoleyClipSet>, clip: IFoleyClip, count: number): number {
        const skip = Math.floor(this.random.next() * (count - 1));
        const slice = ((this.lastSlices.get(clip) ?? -1) + 1 + (set.row.pick === "in-order" ? 0 : skip)) % count;
        this.lastSlices.set(clip, slice);
        return slice;
    }
}

function createPalette({ row, clips }: ILayerClips<IFoleyClipSet>): IPalette {
    const { state, surface, condition, striker } = row as IFoleyRow;
    const keys = [state, surface, condition, striker].filter(Boolean).join("/") || "any";
    let recipes = 0;
    const choices = clips.flatMap((clip) => {
        const variants = variantsOf(clip);
        return Array.from({ length: variants }, (_, variant) => ({
            clip,
            variant,
            label: clip.url ?? `synth:${clip.synth?.model}/${keys}#${++recipes}`,
            weight: (clip.weight ?? 1) / variants,
        }));
    });
    return { choices, last: -1 };
}

function isWithin(value: number | undefined, limits: readonly [number, number] | undefined): boolean {
    return !limits || value === undefined || (value >= limits[0] && value <= limits[1]);
}
