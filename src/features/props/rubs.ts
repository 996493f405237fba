// Gathers a prop's lasting contacts over a step, and keeps the state of its slide or roll. `judge-rub.ts` tells which it is.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { PhysicsStep } from "../../scene/bodies/step.js";
import { EARTH_GRAVITY } from "../../scene/scale.js";
import { judgeRub, spinAgainst } from "./judge-rub.js";
import type { Contact, Prop } from "./prop.js";
import type { IMeeting } from "./touches.js";

/** Seconds over which the pressing force is averaged: the impulses of single steps vary wildly. */
const FORCE_SECONDS = 0.1;

const scratch = /* @__PURE__ */ new Vector3();

/** Takes a point that bore no load, and is within `SKIM_HEIGHT`. */
export function noteSkim({ rub, isRubbing }: Prop, other: Prop): void {
    if (isRubbing && other === rub.other) {
        rub.sums.isSkimming = true;
    }
}

/** Takes a loaded point that is no part of an impact. */
export function addRub({ mover, other, position, normal, velocity, approach, gap, impulse }: Contact): void {
    if (other.tuning?.enabled === false && other.isDynamic && other.body.pace > mover.body.pace) {
        // The scraping is the muted body's, as when a player's capsule crosses a loose plank.
        return;
    }
    const { rub } = mover;
    const { sums } = rub;
    const { center } = mover.body.motion;
    const slip = Math.sqrt(Math.max(0, velocity.lengthSquared() - approach * approach));
    const height = Math.abs(normal.dot(center) - normal.dot(position) - gap);
    const heading = Vector3.CrossToRef(spinAgainst(mover, other, scratch), normal, scratch);
    const turnRate = heading.length();
    mover.isRubbing = true;
    sums.impulse += impulse;
    sums.slip += impulse * slip;
    sums.travel += impulse * turnRate * height;
    sums.height += impulse * height;
    if (turnRate > 0) {
        sums.lean += (impulse * (heading.dot(center) - heading.dot(position))) / turnRate;
    }
    const strength = impulse * (slip + turnRate * height);
    if (strength >= sums.hardest) {
        sums.hardest = strength;
        rub.other = other;
        rub.position.copyFrom(position);
        rub.normal.copyFrom(normal);
    }
}

/** Ends the step: has its contacts judged, and brings the prop's `rub` up to date. */
export function updateRub(step: PhysicsStep, prop: Prop): void {
    const { rub } = prop;
    const { sums, sustain } = rub;
    const { seen, mayStart, loaded } = judgeRub(step, prop);
    const force = sums.impulse / (step.seconds * step.unitsPerMeter);
    rub.force += (force - rub.force) * (sustain.isIdle ? 1 : Math.min(1, step.seconds / FORCE_SECONDS));
    sustain.update(seen, step.seconds, mayStart);
    if (loaded) {
        rub.loadedAt = step.time;
        rub.turned = loaded.turned;
        rub.slipped = loaded.slipped;
        rub.speed = sustain.kind === "roll" ? loaded.travel : loaded.slip;
        rub.clearance = sums.height / sums.impulse;
    }
    sums.clear();
}

/** Where and how hard the prop slides or rolls now, in borrowed vectors. `load` is the pressing force over its weight on Earth. */
export function readRub(step: PhysicsStep, prop: Prop, kind: IMeeting["kind"]): IMeeting {
    const { rub, body } = prop;
    return {
        kind,
        mover: prop,
        other: rub.other,
        position: rub.position,
        normal: rub.normal,
        speed: step.toLifeSpeed(rub.speed),
        load: body.inverseMass > 0 ? (rub.force * body.inverseMass) / EARTH_GRAVITY : 1,
        turnRate: kind === "roll" ? turnRateOf(step, prop) : 0,
    };
}

/** Hertz, of a roll. The lower a disc leans, the faster the contact runs round its rim. */
function turnRateOf(step: PhysicsStep, { rub: { clearance, speed }, side }: Prop): number {
    const radius = Math.max(clearance, ((side.shape?.sides[1] ?? 0) * step.drawnUnitsPerMeter) / 2);
    return (speed * step.unitsPerMeter * radius) / (2 * Math.PI * clearance ** 2);
}
