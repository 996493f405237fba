import type { Node } from "@babylonjs/core/node.js";

import type { IResonator } from "../core/form.js";
import { middleOf } from "../core/range.js";
import { sidesOf } from "../sound/cues/draw.js";
import { resonanceFor } from "../sound/cues/shaping.js";
import type { SceneFoley } from "../foley.js";
import { sideOfNode } from "../scene/body-side.js";
import { movers } from "../features/props/registry.js";
import { modesOf } from "../sound/synth/modes.js";
import type { IRinging } from "./snapshots.js";

export function describeRinging(resonator: IResonator, pitch: number): IRinging {
    const modes = modesOf(resonator).map(({ frequency }) => frequency * pitch);
    return { form: resonator.form, modes: modes.sort((one, other) => one - other) };
}

/** How a hit would ring the node's body, as things stand. Null if its row plays nothing on the body's own modes. */
export function ringingOf(foley: SceneFoley, node: Node): IRinging | null {
    const tuning = movers.of(foley.scene).get(node);
    const mover = sideOfNode(node, 0, tuning, foley.unitsPerMeter);
    const surface = foley.surfaces.find(node, 0)?.name;
    const query = { surface, state: tuning?.state ?? undefined, condition: foley.condition ?? undefined };
    const [side] = sidesOf({ ...query, kind: "hit", mover, other: null, speed: 0, oneSided: true }, foley.sound.banks);
    const set = side.lookup.soundRows[0]?.set;
    for (const { clip } of set?.choices ?? []) {
        const resonance = resonanceFor(clip, side);
        if (resonance) {
            const pitch = middleOf(clip.pitch) * middleOf(set.row.pitch) * resonance.rate;
            return describeRinging(resonance.resonator, pitch);
        }
    }
    return null;
}
