import type { Node } from "@babylonjs/core/node.js";
import { TextPropertyLine } from "@babylonjs/inspector";
import type { ReactNode } from "react";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { FORM_NAMES } from "../words.js";
import { Note } from "./parts.js";

const MODES_SHOWN = 6;
const NONE =
    "It has no modes of its own. Those need a collider, a surface with a density and a stiffness, and a recipe with a resonance.";

/** The form and the modes that a body's collider, mass, surface and Form option give. */
export function RingingLines({ diagnostics, node }: { diagnostics: Diagnostics; node: Node }): ReactNode {
    const ringing = diagnostics.ringingOf(node);
    if (!ringing) {
        return <Note>{NONE}</Note>;
    }
    const { form, modes } = ringing;
    const lowest = modes.slice(0, MODES_SHOWN).map(Math.round).join(", ");
    const rest = modes.length > MODES_SHOWN ? `, and ${modes.length - MODES_SHOWN} higher` : "";
    return (
        <div data-foley="ringing">
            <TextPropertyLine label="Rings as" value={FORM_NAMES[form]} />
            <Note>{lowest ? `Modes at ${lowest} Hz${rest}.` : "All its modes are too high to be heard."}</Note>
        </div>
    );
}
