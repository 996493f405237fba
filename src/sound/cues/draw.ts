// Looks touches up and picks their clips. All draws happen here, and none depends on the listener.
import type { ClipUse } from "../../core/clip.js";
import type { IFoleyQuery } from "../../core/event.js";
import { STRIKE_PLACES } from "../../core/form.js";
import { KINDS } from "../../core/kinds.js";
import { isNamed } from "../../core/names.js";
import { drawRange, middleOf } from "../../core/range.js";
import { answerGain, contactBriefness, type IWeight, sizePitch, weightOf } from "../../core/response.js";
import type { ISounder, ITouchSide, Touch } from "../../core/touch.js";
import type { BankRow } from "../database/bank-row.js";
import type { Banks } from "../database/banks.js";
import type { IFoleyClip, IFoleyRow } from "../database/format.js";
import { Cue, type ISide } from "./cue.js";
import type { Picker } from "./picker.js";
import { fitToRecording } from "./recorded-cue.js";
import { resonanceFor, speedEffectOf } from "./shaping.js";

type SidedTouch = Omit<Touch, "position" | "normal">;

/** The side of `surface` and, for a contact between two surfaces, that of `striker`. */
export function sidesOf(touch: SidedTouch, banks: Banks): ISide[] {
    const { kind, condition, striker, mover, other } = touch;
    const state = touch.state ?? (touch.isTyre ? "tyre" : undefined);
    // Both sides have the state, so only its surface tells a tyre from the ground.
    const surface = touch.surface ?? (isNamed(state, "tyre") ? "rubber" : undefined);
    const query = { kind, state, surface, condition, striker };
    const lighter = KINDS[kind].isContact ? lighterOf(mover, other) : undefined;
    const surfaceSounder = touch.surfaceSounder ?? { body: mover, owner: mover.owner };
    const own = lookUp(banks, query, surfaceSounder, mover.mass, touch, lighter);
    if (!KINDS[kind].isContact || touch.oneSided) {
        return [own];
    }
    const swapped = { kind, state, surface: striker, condition, striker: surface };
    const strikerSounder = touch.strikerSounder ?? { body: other, owner: other?.owner };
    return [own, lookUp(banks, swapped, strikerSounder, other?.mass ?? mover.mass, touch, lighter)];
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
        const overlayUse = use === "loop" && !row.set.row.loop ? "attack" : use;
        const overlay = drawCue(row, side, picker, overlayUse, load);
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
    const source = row.sourceOf(choice, use);
    const cue = new Cue(row, side);
    cue.take = clip.slice ? picker.pickSlice(row.set, choice, source?.takes ?? 1) : choice.variant;
    cue.clipVolume = drawRange(clip.volume, random);
    cue.rowVolume = drawRange(written.volume, random);
    cue.restingPitch = drawRange(clip.pitch, random) * drawRange(written.pitch, random);
    if (side) {
        const { state, condition, striker } = side.lookup;
        cue.stateVolume = drawRange(state.volume, random);
        cue.conditionVolume = drawRange(condition.volume, random);
        cue.strikerVolume = drawRange(striker.volume, random);
    }
    cue.choice = choice;
    cue.source = source;
    if (side) {
        fitToBody(cue, clip, written, side);
        if (cue.rings && side.query.kind === "hit" && side.weight) {
            cue.briefness = contactBriefness(side.weight.size);
        }
    }
    cue.respond(side?.speed ?? 0, load);
    return cue;
}

/** Gives a cue the weight of the lighter party, and the modes of its own. */
function fitToBody(cue: Cue, clip: IFoleyClip, written: IFoleyRow, side: ISide): void {
    const { weight, body } = side;
    const { kind } = side.query;
    const answer = answerOf(clip, written, side);
    const gain = clip.mass ? 1 : answer * (weight?.gain ?? 1);
    cue.weightVolume = written.massGain === undefined ? gain : gain ** written.massGain;
    cue.speedEffect = speedEffectOf(clip, side.query);
    if (fitToRecording(cue, side)) {
        return;
    }
    const resonance = (cue.resonance = resonanceFor(clip, side));
    if (!resonance) {
        // A light striker moves only a small part of it, which sounds higher.
        cue.restingPitch *= sizePitch(weight && answer * weight.size, KINDS[kind].sizePower);
        return;
    }
    // A body keeps its pitch, so the random pitch is not used.
    cue.restingPitch = middleOf(clip.pitch) * middleOf(written.pitch) * resonance.rate;
    cue.source &&= cue.source.shaped!(resonance);
    const place = Math.round(Math.min(1, body!.struckAt ?? 0.5) * (STRIKE_PLACES - 1));
    cue.take = (cue.take - (cue.take % STRIKE_PLACES) + place) % (cue.source?.takes ?? 1);
}

/**
 * The linear gain by which a light striker gets less sound out of this side. It is 1 where the clip stands for both
 * sides: a recording, a row for a striker or a state, and a one-sided touch.
 */
function answerOf({ synth }: IFoleyClip, { striker, state }: IFoleyRow, { weight, body, touch }: ISide): number {
    return synth && weight && !striker && !state && !touch.oneSided
        ? answerGain(weight, body ? weightOfSide(body) : undefined, synth.grains)
        : 1;
}

/** What is fixed in place weighs more than anything. */
function lighterOf(mover: ITouchSide, other: ITouchSide | null): IWeight | undefined {
    const own = weightOfSide(mover);
    const others = other && weightOfSide(other);
    return others && others.gain < (own?.gain ?? Infinity) ? others : own;
}

function weightOfSide(side: ITouchSide): IWeight | undefined {
    return side.weight ?? weightOf(side.mass, side.size);
}

function lookUp(
    banks: Banks,
    query: IFoleyQuery,
    { body, owner }: ISounder,
    mass: number | undefined,
    touch: SidedTouch,
    weight: IWeight | undefined,
): ISide {
    const bank = banks.of(owner);
    const lookup = bank.lookup(query);
    const { strikerHardness, strikerRoughness } = lookup;
    return {
        query,
        body,
        owner,
        bank,
        lookup,
        touch,
        speed: touch.speed,
        mass,
        weight,
        strikerHardness: touch.strikerHardness ?? strikerHardness,
        strikerRoughness,
    };
}
