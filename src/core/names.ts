/** Capitals that do not begin a word, as in `PBRWood`; a word with at most one capital; a number. */
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;

/** The form in which names are compared; "" for none. NFKC unifies decomposed accents and full-width letters. */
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

/** Words that tools and artists add to any name: types, primitives, parts, sizes and colours. */
const FILLERS = new Set(
    `mat material mtl shader texture tex map diffuse diff albedo base color colour col png jpg jpeg webp ktx pbr
    standard default mesh node object obj geo geometry model primitive instance clone copy root group grp lod collider
    collision cube box sphere cylinder plane circle polygon poly surface ground floor terrain path tile area zone volume
    body part leg lid top bottom side left right front back corner straight end large big medium small low high deep
    shallow dark light red green blue yellow white black grey gray brown`.split(/\s+/),
);

/** Whether a folded word says nothing of what a thing is. Numbers do not, nor do tags such as the "sm" of `SM_Cube`. */
export function isFiller(word: string): boolean {
    return FILLERS.has(word) || /^(\d+|[a-z]{1,2})$/.test(word);
}

/** The surface that a material's or a node's name suggests, and the pattern that says so. Both are as written. */
export interface ISurfaceMatch {
    readonly surface: string;
    readonly pattern: string;
    /** True if the word is for a thing, such as a chair, and not for the stuff that it is made of. */
    readonly isThing?: true;
    /** True for a word such as "lake", which may name the place where things stand. */
    readonly isPlace?: true;
}

/** The folded name before its first dot: "glass" for "Glass.thin". */
export function familyOf(name: string | undefined): string {
    return foldName(name).split(".")[0];
}
