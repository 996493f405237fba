// Looks touches up and picks their clips. All draws happen here, before anything is known of the listener.
import type { ClipUse } from "../clips/clip.js";
import type { IFoleyQuery } from "../core/event.js";
import { KINDS } from "../core/kinds.js";
import { drawRange } from "../core/range.js";
import { sizePitch } from "../core/response.js";
import type { ITouchSide, Touch } from "../core/touch.js";
import type { BankRow } from "../database/bank-row.js";
import type { Banks } from "../database/banks.js";
import { Cue, type ISide } from "./cue.js";
import type { Picker } from "./picker.js";

/** The mover's side and, for a contact between two surfaces, the other's. */
export function sidesOf(touch: Touch, banks: Banks): ISide[] {
    const { kind, state, condition, surface, striker, mover, other, speed } = touch;
    const own = lookUp(banks, touch, mover, mover.mass, speed);
    if (!KINDS[kind].isContact || touch.oneSided) {
        return [own];
    }
    const swapped = { kind, state, surface: striker, condition, striker: surface };
    return [own, lookUp(banks, swapped, other, other?.mass ?? mover.mass, speed)];
}

/** Adds to `cues` the side's sound, then its overlays. `isLoop` is for a step: slides and rolls always are. */
export function drawSide(side: ISide, picker: Picker, isLoop: boolean, load: number, cues: Cue[]): void {
    const { soundRows, overlays } = side.lookup;
    const { isSustained } = KINDS[side.query.kind];
    const use = isSustained ? "texture" : isLoop ? "loop" : "attack";
    let main: Cue | null = null;
    for (let index = 0; index < soundRows.length && !main; index++) {
        const row = soundRows[index];
        main = row.set.row.silent ? new Cue(row, side) : drawCue(row, side, picker, use, load);
    }
    cues.push(main ?? new Cue(null, side));
    for (const row of overlays) {
        const overlay = drawCue(row, side, picker, use === "loop" && !row.set.row.loop ? "attack" : use, load);
        if (overlay) {
            cues.push(overlay);
        }
    }
}

/** Null when the row has no clip to give. */
export function drawCue(row: BankRow, side: ISide | null, picker: Picker, use: ClipUse, load = 1): Cue | null {
    const choice = picker.pick(row, use, side ?? {});
    if (!choice) {
        return null;
    }
    const { random } = picker;
    const { clip } = choice;
    const written = row.set.row;
    const cue = new Cue(row, side);
    cue.choice = choice;
    cue.source = row.sourceOf(choice, use);
    cue.take = clip.slice ? picker.pickSlice(row.set, choice, cue.source?.takes ?? 1) : choice.variant;
    cue.clipVolume = drawRange(clip.volume, random);
    cue.rowVolume = drawRange(written.volume, random);
    cue.restingPitch = drawRange(clip.pitch, random) * drawRange(written.pitch, random);
    if (side) {
        const { state, condition, striker } = side.lookup;
        cue.stateVolume = drawRange(state.volume, random);
        cue.conditionVolume = drawRange(condition.volume, random);
        cue.strikerVolume = drawRange(striker.volume, random);
        cue.restingPitch *= sizePitch(side.party?.size, KINDS[row.kind].sizePower);
    }
    cue.respond(side?.speed ?? 0, load);
    return cue;
}

function lookUp(
    banks: Banks,
    query: IFoleyQuery,
    party: ITouchSide | null,
    mass: number | undefined,
    speed: number,
): ISide {
    const bank = banks.of(party?.owner);
    const lookup = bank.lookup(query);
    const { strikerHardness, strikerRoughness } = lookup;
    return { query, party, bank, lookup, speed, mass, strikerHardness, strikerRoughness };
}
