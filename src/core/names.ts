/** Capitals that do not begin a word, as in `PBRWood`; a word with at most one capital; a number. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;

/** The form in which names are compared; "" for none. NFKC levels decomposed accents and full-width letters. */
export function foldName(name: string | null | undefined): string {
    return name ? name.normalize("NFKC").trim().toLowerCase() : "";
}

/** A folded name, then its dotted parents, nearest first. */
export function lineage(name: string): string[] {
    const names: string[] = [];
    for (let end = name.length; end > 0; end = name.lastIndexOf(".", end - 1)) {
        names.push(name.slice(0, end));
    }
    return names;
}

/** The folded words of a node's, a material's or a clip's name: "mixamorig:LeftToe_End" has four. */
export function splitWords(name: string): string[] {
    return (name.normalize().match(WORD) ?? []).map(foldName);
}

/** Whether `name` is the folded name `parent`, or a dotted child of it. */
export function isNamed(name: string | null | undefined, parent: string): boolean {
    return !!name && `${foldName(name)}.`.startsWith(`${parent}.`);
}

/** The surface that a material's or a node's name suggests, and the pattern that says so. Both are as written. */
export interface ISurfaceMatch {
    readonly surface: string;
    readonly pattern: string;
    /** True if the word is for a thing, such as a chair, and not for the stuff that it is made of. */
    readonly isThing?: true;
}
