import type { ClipUse } from "../clips/clip.js";
import { entryOf } from "../core/collections.js";
import type { FoleyKind, IFoleyQuery } from "../core/event.js";
import { drawRange } from "../core/range.js";
import type { Random } from "../core/random.js";
import type { ITouchSide, Touch } from "../core/touch.js";
import { clipSetOf, type ILayerClips } from "../database/clip-sets.js";
import type { IFoleyClipSet } from "../database/format.js";
import type { ILookup, LayerStack } from "../database/layers.js";
import type { ClipLibrary } from "../clips/library.js";
import { Cue, type IPart } from "./cue.js";
import type { LayerSet } from "./layer-set.js";
import { Picker } from "./picker.js";
import { DEFAULT_HARDNESS, sizePitch } from "./response.js";

/** Looks touches up and picks their clips. All draws happen here, before anything is known of the listener. */
export class Caster {
    private readonly picker: Picker;
    private readonly recipeChanges = new WeakMap<ILookup, object>();

    constructor(
        private readonly layers: LayerSet,
        private readonly library: ClipLibrary | null,
        random: Random,
    ) {
        this.picker = new Picker(
            random,
            (set, clip) => library?.sourceOf(set.database, clip, "attack").status === "failed",
        );
    }

    /** The mover's side and, for a contact between two surfaces, the other's. */
    partsOf(touch: Touch): IPart[] {
        const { kind, condition, surface, striker, mover, other, speed } = touch;
        const part = this.lookUp(touch, mover, mover.mass, speed);
        if (kind === "step" || touch.oneSided) {
            return [part];
        }
        const swapped = { kind, state: touch.state, surface: striker, condition, striker: surface };
        return [part, this.lookUp(swapped, other, other?.mass ?? mover.mass, speed)];
    }

    /** Adds to `cues` the part's sound, then its overlays. `isLoop` is for a step: slides and rolls always are. */
    cast(part: IPart, isLoop: boolean, load: number, cues: Cue[]): void {
        const { query, stack, lookup } = part;
        let main: Cue | null = null;
        for (let index = 0; index < lookup.soundRows.length && !main; index++) {
            const set = lookup.soundRows[index];
            if (set.row.silent) {
                main = new Cue(query.kind, stack, set, part);
                main.outcome = "silent";
            } else {
                main = this.draw(query.kind, stack, set, part, useOf(query.kind, isLoop), load);
            }
        }
        if (!main) {
            main = new Cue(query.kind, stack, null, part);
            main.outcome = "no-match";
        }
        cues.push(main);
        for (const set of lookup.overlays) {
            const use = useOf(query.kind, isLoop && set.row.loop === true);
            const overlay = this.draw(query.kind, stack, set, part, use, load);
            if (overlay) {
                cues.push(overlay);
            }
        }
    }

    castLift(part: IPart): Cue | null {
        const { row, soundRows } = part.lookup;
        const owner = row?.row.lift ? row : soundRows[0];
        const lift = owner?.row.lift;
        return lift ? this.draw("step", part.stack, clipSetOf(owner.database, lift), part, "attack", 1) : null;
    }

    castSound(stack: LayerStack, set: ILayerClips<IFoleyClipSet>, isLoop: boolean): Cue | null {
        return this.draw("sound", stack, set, null, isLoop ? "loop" : "whole", 1);
    }

    private lookUp(query: IFoleyQuery, side: ITouchSide | null, mass: number | undefined, speed: number): IPart {
        const stack = this.layers.stackFor(side?.owner);
        const lookup = stack.lookup(query);
        const striker = query.kind === "step" ? lookup.striker : lookup.strikerSurface;
        return { query, side, stack, lookup, speed, mass, strikerHardness: striker.hardness ?? DEFAULT_HARDNESS };
    }

    private draw(
        kind: FoleyKind | "sound",
        stack: LayerStack,
        set: ILayerClips<IFoleyClipSet>,
        part: IPart | null,
        use: ClipUse,
        load: number,
    ): Cue | null {
        const choice = this.picker.pick(set, part ?? {});
        if (!choice) {
            return null;
        }
        const { random } = this.picker;
        const { clip } = choice;
        const cue = new Cue(kind, stack, set, part);
        cue.choice = choice;
        cue.clip = choice.label;
        cue.take = choice.variant;
        cue.source = this.library?.sourceOf(set.database, clip, use, part ? this.changesOf(part) : {}) ?? null;
        if (clip.slice) {
            const slices = cue.source?.takes ?? 1;
            cue.take = this.picker.pickSlice(set, clip, slices);
            cue.clip += slices > 1 ? `#${cue.take + 1}` : "";
        }
        cue.clipVolume = drawRange(clip.volume, random);
        cue.rowVolume = drawRange(set.row.volume, random);
        cue.restingPitch = drawRange(clip.pitch, random) * drawRange(set.row.pitch, random);
        if (part) {
            cue.stateVolume = drawRange(part.lookup.state.volume, random);
            cue.conditionVolume = drawRange(part.lookup.condition.volume, random);
            cue.strikerVolume = drawRange(part.lookup.striker.volume, random);
            cue.restingPitch *= kind === "step" ? 1 : sizePitch(part.query.kind, part.side?.size);
        }
        cue.respond(part?.speed ?? 0, load);
        return cue;
    }

    private changesOf({ query, lookup }: IPart): object {
        return entryOf(this.recipeChanges, lookup, ({ state, condition, striker }) => ({
            ...state.synth,
            ...condition.synth,
            ...(query.kind === "step" ? striker.synth : {}),
        }));
    }
}

function useOf(kind: FoleyKind, isLoop: boolean): ClipUse {
    return kind === "slide" || kind === "roll" ? "texture" : isLoop ? "loop" : "attack";
}
