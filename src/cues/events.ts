import type { FoleyEvent, IFoleySound } from "../core/event.js";
import { foldName } from "../core/names.js";
import { clamp, type FoleyRange } from "../core/range.js";
import type { Touch } from "../core/touch.js";
import { isLanding, type Cue, type IPart } from "./cue.js";
import { frictionGain, hitGain, landingGain, massIntensity, stepIntensity } from "./response.js";

const NO_ACTIONS: readonly string[] = [];

/** `parts` begins with the mover's. */
export function createEvent(
    id: number,
    phase: FoleyEvent["phase"],
    time: number,
    touch: Touch,
    parts: readonly IPart[],
    cues: readonly Cue[],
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
        intensity: phase === "stop" ? 0 : intensityOf(touch, parts[0]),
        foot,
        tags: parts[0].lookup.tags,
        sounds: cues.map(soundOf),
    };
}

/** The actions of both sides' rows, each once. */
export function actionsOf(parts: readonly IPart[]): readonly string[] {
    const own = parts[0].lookup.row?.row.actions;
    const other = parts[1]?.lookup.row?.row.actions;
    return own && other
        ? [...new Map([...own, ...other].map((name) => [foldName(name), name])).values()]
        : (own ?? other ?? NO_ACTIONS);
}

function soundOf({ clip, volume, pitch, outcome }: Cue): IFoleySound {
    return { clip, volume, pitch, outcome: outcome ?? "no-audio" };
}

function intensityOf(touch: Touch, { lookup }: IPart): number {
    const { kind, speed, mover } = touch;
    const named = middleOf(lookup.state.volume) * middleOf(lookup.condition.volume) * middleOf(lookup.striker.volume);
    let force: number;
    if (kind === "step") {
        force = isLanding(touch) ? 0.6 * landingGain(speed) : stepIntensity(speed);
    } else {
        const bySpeed = kind === "hit" ? hitGain(speed) : 0.5 * frictionGain(speed, touch.load ?? 1);
        force = bySpeed * massIntensity(mover.mass);
    }
    return clamp(force * named * (mover.owner?.volume ?? 1), 0, 1);
}

function middleOf(range: FoleyRange | undefined): number {
    return typeof range === "object" ? (range[0] + range[1]) / 2 : (range ?? 1);
}
