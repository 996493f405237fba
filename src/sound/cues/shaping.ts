// Where a body's own form changes what a recipe plays.
import type { ClipUse, IClipSource } from "../../core/clip.js";
import type { IFoleyQuery } from "../../core/event.js";
import type { IResonance, IShape, StatedForm } from "../../core/form.js";
import { KINDS } from "../../core/kinds.js";
import { isNamed } from "../../core/names.js";
import type { ITouchSide } from "../../core/touch.js";
import { resonanceOf } from "./resonator.js";
import type { IFoleyClip, IFoleySurfaceSettings } from "../database/format.js";
import type { Cue, ISide, SpeedEffect } from "./cue.js";

/** A bed under this hardness damps what lies on it. */
const SOFT = 0.5;
/** Seconds: the start of a hit, which is never damped; then the fade on the softest bed, and on one at `SOFT`. */
const ATTACK_SECONDS = 0.05;
const QUICKEST_FADE = 0.06;
const SLOWEST_FADE = 0.4;

/** What a body with no surface is made of: between wood and plastic, and too damped to suggest metal or glass. */
const PLAIN_STUFF = { density: 900, stiffness: 4, lossFactor: 0.03, minWall: 0.006 };

/** A body's resonance, and what it depends on. */
interface IKeptResonance {
    readonly shape: IShape;
    readonly mass: number | undefined;
    readonly form: StatedForm | null | undefined;
    readonly surface: IFoleySurfaceSettings;
    readonly resonance: IResonance | null;
}

/** A pile asks for both sides of hundreds of hits in a step. */
const resonances = /* @__PURE__ */ new WeakMap<ITouchSide, IKeptResonance>();

/** Null for a recording, a recipe with no `resonance`, a surface that does not ring, and a side with no shape. */
export function resonanceFor({ synth }: IFoleyClip, side: ISide): IResonance | null {
    const { body } = side;
    if (!synth?.resonance || synth.model === "step" || !body?.shape) {
        return null;
    }
    const { shape, mass } = body;
    const form = body.owner?.form;
    const surface = side.query.surface ? side.lookup.surface : PLAIN_STUFF;
    let kept = resonances.get(body);
    if (kept?.shape !== shape || kept.mass !== mass || kept.form !== form || kept.surface !== surface) {
        kept = { shape, mass, form, surface, resonance: resonanceOf(shape, mass, form, surface) };
        resonances.set(body, kept);
    }
    return kept.resonance;
}

/** Speed must not move a recipe's resonances. A recording cannot be taken apart, and a tyre's hum is its tread's. */
export function speedEffectOf({ synth }: IFoleyClip, { state, surface }: IFoleyQuery): SpeedEffect {
    if (synth?.model === "creak") {
        return "slips";
    }
    const isRubbed = synth?.model === "slide" || synth?.model === "roll";
    return isRubbed && !(isNamed(state, "tyre") && isNamed(surface, "rubber")) ? "treble" : "rate";
}

/** The sources of the side's row that its form changes. */
export function shapedSourcesOf(side: ISide): IClipSource[] {
    const row = side.lookup.soundRows[0];
    const use: ClipUse = KINDS[side.query.kind].isSustained ? "texture" : "attack";
    return (row && !row.recorded ? row.set.choices : []).flatMap((choice) => {
        const resonance = choice.variant === 0 && resonanceFor(choice.clip, side);
        return (resonance && row.sourceOf(choice, use)?.shaped?.(resonance)) || [];
    });
}

/** The hits whose bodies still ring. Each is cut short once its body lies on something soft. */
export class RingingHits {
    /** With the scene time at which each began, in seconds. */
    private readonly cues = new Map<Cue, number>();

    add(cue: Cue, time: number): void {
        if (cue.rings && cue.voice?.isPlaying && !cue.voice.isLoop && cue.side!.body?.findBed) {
            this.cues.set(cue, time);
        }
    }

    damp(time: number): void {
        for (const [cue, since] of this.cues) {
            const { voice, side } = cue;
            const bed = voice!.isPlaying && time - since > ATTACK_SECONDS ? side!.body!.findBed!() : null;
            const hardness = bed ? side!.bank.lookup({ kind: "hit", striker: bed }).strikerHardness : 1;
            if (hardness < SOFT) {
                voice!.stop(QUICKEST_FADE + ((SLOWEST_FADE - QUICKEST_FADE) * hardness) / SOFT);
            }
            if (bed !== null || !voice!.isPlaying) {
                this.cues.delete(cue);
            }
        }
    }
}
