import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Node } from "@babylonjs/core/node.js";

import { isFiller, splitWords, type ISurfaceMatch } from "../core/names.js";
import type { IFoundSurface } from "./surface-finder.js";
import { surfaceByLooks, surfaceByPhysics } from "./surface-looks.js";

/** Characters. A longer URL holds the image itself. */
const LONGEST_URL = 2000;

export type MatchName = (name: string) => ISurfaceMatch | null;

/** What has a name that may suggest a surface, in the order of trust. */
export interface INamed {
    readonly material?: Material | null;
    /** The `MultiMaterial` that `material` is a part of. */
    readonly whole?: Material;
    readonly node: Node;
    readonly source?: Node;
}

/** Puts its origin into words only when that is read, as a pile asks for thousands of guesses a second. */
class NameGuess implements IFoundSurface {
    readonly isGuess = true;
    readonly name: string;

    constructor(
        readonly fit: ISurfaceMatch,
        private readonly role: string,
        private readonly label: string,
    ) {
        this.name = fit.surface;
    }

    get origin(): string {
        return `the name of the ${this.role} "${this.label}", which fits "${this.fit.pattern}"`;
    }
}

/** The best evidence wins: a word for the stuff in any name, looks, a word for a thing, an ancestor's name, physics. */
export function guessSurface({ material, whole, node, source }: INamed, match: MatchName): IFoundSurface | null {
    let thing = null as NameGuess | null;
    const stuffIn = (role: string, name: string | undefined): IFoundSurface | null => {
        const guess = guessByName(role, name, match);
        if (guess?.fit.isThing) {
            // Things share textures: a mesh that is called a cone is no vehicle, though it wears "vehicle.jpg".
            if (role === "texture" && !(isBlank(node, node.name) && (!source || isBlank(source, source.name)))) {
                return null;
            }
            // The first thing wins, unless a later name is more exact: a "water wheel" is no rubber "wheel".
            thing = thing && !guess.fit.pattern.endsWith(` ${thing.fit.pattern}`) ? thing : guess;
            return null;
        }
        return guess;
    };
    return (
        stuffIn("material", material?.name) ??
        stuffIn("material", whole?.name) ??
        stuffIn("node", node.name) ??
        stuffIn("source mesh", source?.name) ??
        stuffIn("texture", colorFileOf(material)) ??
        surfaceByLooks(node, material) ??
        thing ??
        guessByAncestors(node, match) ??
        surfaceByPhysics(node)
    );
}

function guessByName(role: string, name: string | undefined, match: MatchName): NameGuess | null {
    // Games pass numbers for names, as in `createInstance(index)`.
    const fit = name && match(String(name));
    return fit ? new NameGuess(fit, role, name) : null;
}

/** `Cube.014` under `Table` is a part of the table, but `Apple` is not. Nor is a cube under `Lake` water. */
function guessByAncestors(node: Node, match: MatchName): IFoundSurface | null {
    for (let child = node; child.parent && isBlank(child, child.name); child = child.parent) {
        const guess = guessByName("ancestor", child.parent.name, match);
        if (guess) {
            return guess.fit.isPlace ? null : guess;
        }
    }
    return null;
}

/** Keeps `read`'s answer for each owner until the owner's text changes. */
function remembered<Answer>(read: (text: string) => Answer): (owner: object, text: string) => Answer {
    const answers = new WeakMap<object, { text: string; answer: Answer }>();
    return (owner, text) => {
        let kept = answers.get(owner);
        if (!kept || kept.text !== text) {
            answers.set(owner, (kept = { text, answer: read(text) }));
        }
        return kept.answer;
    };
}

// Babylon lets a node go without a name, whatever its types say.
const isBlank = remembered((name) => !name || splitWords(String(name)).every(isFiller));
const fileOf = remembered((path) => path.split("?")[0].split(/[\\/]/).pop()!.replace(/%20/g, " "));

/** Other maps are left out, as "chair_metallic.png" says nothing of the chair. So are folders. */
function colorFileOf(material: Material | null | undefined): string | undefined {
    const maps = (material ?? {}) as Record<string, Texture | null | undefined>;
    const texture = maps.albedoTexture ?? maps.diffuseTexture ?? maps.baseTexture ?? maps.baseColorTexture;
    const url = texture?.url;
    if (!url || url.length > LONGEST_URL || url.includes(";base64,")) {
        return undefined;
    }
    // An image inside a GLB is addressed by that file's name. The loader keeps the image's own as a label.
    const path = url.includes("#image") ? texture.getInternalTexture()?.label : url;
    return path && fileOf(texture, path);
}
