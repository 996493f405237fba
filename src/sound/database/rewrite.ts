import { getNodeValue, parseTree } from "jsonc-parser";
import type { Node } from "jsonc-parser";

import { isJsonObject } from "./json.js";
import { pairItems } from "./pair-items.js";

// jsonc-parser's own `modify` deletes the comments between a removed item and its neighbours, cannot move an item,
// and parses the whole text again for each edit.

/** A field or a list item, with the comments and spaces that belong to it. Commas are left out. */
interface IItem {
    /** From the line break before it. */
    lead: string;
    body: string;
    /** Up to the line break after it. */
    trail: string;
}

/** All that can stand between two items of valid JSON with comments. */
const GAP_TOKEN = /\/\/[^\r\n]*|\/\*[^]*?\*\/|\r\n|[^]/g;
const LINE_BREAK = /\r\n?|\n/;
const INDENT = "    ";

/** `text`, which must be valid, changed only where `value` differs from what it says. */
export function rewriteText(text: string, value: unknown): string {
    const root = parseTree(text, undefined, { allowTrailingComma: true })!;
    const body = new Rewriter(text).rewrite(root, value);
    return text.slice(0, root.offset) + body + text.slice(endOf(root));
}

class Rewriter {
    private readonly text: string;
    private readonly lineBreak: string;

    constructor(text: string) {
        this.text = text;
        this.lineBreak = LINE_BREAK.exec(text)?.[0] ?? "\n";
    }

    rewrite(node: Node, value: unknown): string {
        const children = node.children ?? [];
        if (node.type === "array" && Array.isArray(value)) {
            const origins = pairItems(children.map(getNodeValue), value);
            return this.rewriteItems(node, origins, (index, child) =>
                child ? this.rewrite(child, value[index]) : inline(value[index]),
            );
        }
        if (node.type === "object" && isJsonObject(value)) {
            const places = new Map(children.map((field, index) => [field.children![0].value as string, index]));
            const kept = [...places.keys()].filter((key) => Object.hasOwn(value, key));
            const keys = [...new Set([...kept, ...Object.keys(value)])];
            const origins = keys.map((key) => places.get(key));
            return this.rewriteItems(node, origins, (index, field) => {
                const [key, old] = [keys[index], field?.children![1]];
                return field && old
                    ? this.text.slice(field.offset, old.offset) + this.rewrite(old, value[key])
                    : `${JSON.stringify(key)}: ${this.fresh(value[key], node)}`;
            });
        }
        return node.value === value ? this.text.slice(node.offset, endOf(node)) : inline(value);
    }

    /** `origins` holds, for each item to write, the index of the child that it came from. */
    private rewriteItems(
        node: Node,
        origins: readonly (number | undefined)[],
        write: (index: number, child: Node | undefined) => string,
    ): string {
        const children = node.children ?? [];
        const bodies = origins.map((origin, index) => write(index, children[origin ?? -1]));
        const starts = [node.offset, ...children.map(endOf)];
        const gaps = starts.map((start, index) => this.text.slice(start, children[index]?.offset ?? endOf(node)));
        if (origins.length === children.length && origins.every((origin, index) => origin === index)) {
            return gaps.map((gap, index) => gap + (bodies[index] ?? "")).join("");
        }

        const [opening, closing] = node.type === "array" ? "[]" : "{}";
        gaps[0] = gaps[0].slice(1);
        gaps[children.length] = gaps[children.length].slice(0, -1);
        const halves = gaps.map(splitGap);
        const outer = this.lineBreak + this.indentAt(node.offset);
        const ownLine = halves.slice(0, -1).find(({ lead }) => startsLine(lead))?.lead;
        const isBlock =
            children.length > 0 ? ownLine !== undefined : (node.parent?.parent ?? node).parent === undefined;
        const newLine = ownLine ? this.lineBreak + /[ \t]*$/.exec(ownLine)![0] : outer + INDENT;

        // The comments of a removed item stay where it stood: they may head or explain the items that follow.
        const kept = new Set(origins);
        let orphans = "";
        const leads = halves.map(({ lead }, index) => {
            if (index < children.length && !kept.has(index)) {
                const comments = [lead, halves[index + 1].trail].map((part) => part.trim()).filter(Boolean);
                orphans += comments.map((comment) => newLine + comment).join("");
                return "";
            }
            const whole = orphans && !startsLine(lead) ? orphans + newLine + lead.trimStart() : orphans + lead;
            orphans = "";
            return whole;
        });

        const items = origins.map((origin, index): IItem => {
            const lead = origin === undefined ? (isBlock ? newLine : "") : leads[origin];
            const inlineLead = index > 0 ? " " : /^ */.exec(halves[0].lead)![0];
            return {
                lead: startsLine(lead) ? lead : inlineLead + lead.trimStart(),
                body: bodies[index],
                trail: origin === undefined ? "" : halves[origin + 1].trail,
            };
        });
        const tail = leads[children.length];

        let result = opening + halves[0].trail;
        let previousTrail = halves[0].trail;
        items.forEach(({ lead, body, trail }, index) => {
            const hasComma = index < items.length - 1 || halves[children.length].hasComma;
            result += onNewLineAfter(previousTrail, lead, newLine) + body + (hasComma ? "," : "") + trail;
            previousTrail = trail;
        });
        const needsLine = children.length === 0 && isBlock && !startsLine(tail);
        return result + onNewLineAfter(previousTrail, needsLine ? tail.trimEnd() + outer : tail, outer) + closing;
    }

    /** A new table or section at the top level gets a line for each entry; anything deeper takes one line. */
    private fresh(value: unknown, parent: Node): string {
        if (parent.parent || typeof value !== "object" || !value || !Object.values(value).some(isJsonObject)) {
            return inline(value);
        }
        const indent = this.indentAt(parent.children?.[0]?.offset ?? 0) || INDENT;
        const lines = entriesOf(value).map((entry) => this.lineBreak + indent + indent + entry);
        const block = lines.join(",") + this.lineBreak + indent;
        return Array.isArray(value) ? `[${block}]` : `{${block}}`;
    }

    private indentAt(offset: number): string {
        return /^[ \t]*/.exec(this.text.slice(this.text.lastIndexOf("\n", offset) + 1, offset))![0];
    }
}

/** Parts the text between two items at its first line break; on a single line, at its comma. */
function splitGap(gap: string): { trail: string; lead: string; hasComma: boolean } {
    const tokens: string[] = gap.match(GAP_TOKEN) ?? [];
    const lineBreak = tokens.findIndex(startsLine);
    const cut = lineBreak >= 0 ? lineBreak : Math.max(tokens.indexOf(","), 0);
    const join = (part: string[]): string => part.filter((token) => token !== ",").join("");
    return { trail: join(tokens.slice(0, cut)), lead: join(tokens.slice(cut)), hasComma: tokens.includes(",") };
}

/** A line comment would swallow whatever followed it on its line. */
function onNewLineAfter(trail: string, next: string, newLine: string): string {
    return trail.includes("//") && !startsLine(next) ? newLine + next.trimStart() : next;
}

function startsLine(text: string): boolean {
    return /^[\r\n]/.test(text);
}

function endOf(node: Node): number {
    return node.offset + node.length;
}

function entriesOf(value: object): string[] {
    return Array.isArray(value)
        ? value.map(inline)
        : Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}: ${inline(field)}`);
}

function inline(value: unknown): string {
    if (typeof value !== "object" || !value) {
        return JSON.stringify(value);
    }
    const entries = entriesOf(value).join(", ");
    return Array.isArray(value) ? `[${entries}]` : entries ? `{ ${entries} }` : "{}";
}
