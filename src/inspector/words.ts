// How every tab names things.
import type { Node } from "@babylonjs/core/node.js";

import type { FoleyKind } from "../core/event.js";
import type { Form } from "../core/form.js";
import type { IFoleyRow } from "../sound/database/format.js";
import { KEYS } from "../sound/database/tables.js";

/** In the order in which they are listed. */
export const KINDS: readonly FoleyKind[] = ["step", "hit", "slide", "roll"];

export const FORM_NAMES: Readonly<Record<Form, string>> = {
    bar: "Solid bar",
    tube: "Tube",
    plate: "Square plate",
    oblong: "Oblong plate",
    disc: "Disc",
    block: "Solid block",
    ball: "Solid ball",
    panels: "Hollow box",
    vessel: "Hollow vessel",
};

export function nameNode(node: Node | null, instanceIndex = 0): string {
    return node ? `${node.name || "unnamed"}${instanceIndex > 0 ? ` #${instanceIndex}` : ""}` : "no node";
}

/** A faint sound keeps two digits, so that it does not read as silence. */
export function formatGain(gain: number): string {
    return gain >= 0.1 || gain === 0 ? gain.toFixed(2) : gain < 0.001 ? "<0.001" : gain.toPrecision(2);
}

export function titleOf(row: IFoleyRow): string {
    return KEYS.flatMap((key) => row[key] ?? []).join(" · ") || "anything else";
}

export function capitalise(word: string): string {
    return word[0].toUpperCase() + word.slice(1);
}

export function countOf(count: number, noun: string): string {
    return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
