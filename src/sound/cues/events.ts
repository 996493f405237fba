import type { FoleyEvent, IFoleySound } from "../../core/event.js";
import { KINDS } from "../../core/kinds.js";
import { foldName } from "../../core/names.js";
import { clamp, middleOf } from "../../core/range.js";
import type { Touch } from "../../core/touch.js";
import type { Cue, ISide } from "./cue.js";
import type { CuedTouch } from "./cued-touch.js";

const NO_ACTIONS: readonly string[] = [];

export function createEvent(
    { id, touch, sides, cues }: CuedTouch,
    phase: FoleyEvent["phase"],
    time: number,
): FoleyEvent {
    const { kind, state, surface, condition, striker, mover, other, speed, foot } = touch;
    return {
        id,
        kind,
        phase,
        time,
        state,
        surface,
        condition,
        striker,
        node: mover.node,
        instanceIndex: mover.instanceIndex,
        other: other?.node ?? null,
        otherInstanceIndex: other?.instanceIndex ?? 0,
        position: touch.position.clone(),
        normal: touch.normal.clone(),
        speed,
        intensity: phase === "stop" ? 0 : intensityOf(touch, sides[0]),
        foot,
        tags: sides[0].lookup.tags,
        sounds: phase === "stop" ? [] : cues.map(soundOf),
    };
}

/** The actions of both sides' rows, each once. */
export function actionsOf(sides: readonly ISide[]): readonly string[] {
    const own = sides[0].lookup.winner?.row.actions;
    const other = sides[1]?.lookup.winner?.row.actions;
    return own && other
        ? [...new Map([...own, ...other].map((name) => [foldName(name), name])).values()]
        : (own ?? other ?? NO_ACTIONS);
}

function soundOf({ choice, volume, pitch, outcome }: Cue): IFoleySound {
    return { clip: choice?.label ?? null, volume, pitch, outcome };
}

export function intensityOf(touch: Touch, { lookup, owner }: ISide): number {
    const { kind, speed, mover } = touch;
    const named = middleOf(lookup.state.volume) * middleOf(lookup.condition.volume) * middleOf(lookup.striker.volume);
    const force = KINDS[kind].intensity(touch, speed, touch.load ?? 1, mover.mass);
    return clamp(force * named * (owner?.volume ?? 1), 0, 1);
}
