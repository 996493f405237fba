import type { Material } from "@babylonjs/core/Materials/material.js";
import type { Texture } from "@babylonjs/core/Materials/Textures/texture.js";

import type { ISurfaceMatch } from "../core/names.js";
import type { IFoundSurface } from "./surface-finder.js";

/** Characters. A longer URL holds the image itself. */
const LONGEST_URL = 2000;

export type MatchName = (name: string) => ISurfaceMatch | null;

/** What has a name that may suggest a surface, in the order of trust. */
export interface INamed {
    readonly material?: Material | null;
    /** The `MultiMaterial` that `material` is a part of. */
    readonly whole?: Material;
    readonly node: { readonly name: string };
    readonly source?: { readonly name: string };
}

/** The surface that the first telling name suggests. A word for the stuff, in any name, beats a word for a thing. */
export function surfaceByNames({ material, whole, node, source }: INamed, match: MatchName): IFoundSurface | null {
    let thing = null as IFoundSurface | null;
    const stuffIn = (role: string, name: string | undefined): IFoundSurface | null => {
        const fit = name ? match(name) : null;
        if (!fit) {
            return null;
        }
        const found = { name: fit.surface, origin: `the name of the ${role} "${name}", which fits "${fit.pattern}"` };
        thing ??= fit.isThing ? found : null;
        return fit.isThing ? null : found;
    };
    return (
        stuffIn("material", material?.name) ??
        stuffIn("material", whole?.name) ??
        stuffIn("node", node.name) ??
        stuffIn("source mesh", source?.name) ??
        stuffIn("texture", colorFileOf(material)) ??
        thing
    );
}

/** Other maps are left out, as "chair_metallic.png" says nothing of the chair. So are folders. */
function colorFileOf(material: Material | null | undefined): string | undefined {
    const maps = (material ?? {}) as Record<string, Texture | null | undefined>;
    const texture = maps.albedoTexture ?? maps.diffuseTexture ?? maps.baseTexture ?? maps.baseColorTexture;
    const url = texture?.url;
    if (!url || url.length > LONGEST_URL || url.includes(";base64,")) {
        return undefined;
    }
    // An image inside a GLB is addressed by that file's name. The loader keeps the image's own as a label.
    const path = url.includes("#image") ? texture.getInternalTexture()?.label : url.split("?")[0];
    return path?.split(/[\\/]/).pop()?.replace(/%20/g, " ");
}
