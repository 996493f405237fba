import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { isNamed, splitWords } from "../../core/names.js";
import { isSeen } from "../../scene/nodes.js";
import type { IFoundSurface } from "../../scene/surface-finder.js";
import { placementOf } from "../../scene/thin-instances.js";
import { boxOf, spanOf } from "./extents.js";
import { areaOf, type IMeshForm } from "./mesh-form.js";

/** Metres across, from which a plain shell is a sky; and from which one that is unlit, or is named so, is. */
const PLAIN_SKY = 80;
const MARKED_SKY = 15;
const SKY_WORD = /^sky(box|dome|sphere)?$/;
/** Square metres. Loose triangles under this size are leaves or blades, whatever their material. */
const LEAF_AREA = 0.3;
/** Height over width, under which a mesh lies flat. */
const FLAT = 0.1;
/** Babylon's `ALPHA_ADD` and `Texture.SKYBOX_MODE`. */
const ADDITIVE = 1;
const SKYBOX_MODE = 5;

/** What the various kinds of material may have. */
interface ILooks {
    readonly unlit?: boolean;
    readonly disableLighting?: boolean;
    readonly reflectionTexture?: { readonly coordinatesMode: number } | null;
}

/** What is known of a drawn mesh. */
interface ISight {
    readonly mesh: AbstractMesh;
    readonly form: IMeshForm;
    readonly surface: IFoundSurface | null;
    readonly unitsPerMeter: number;
}

export function isDrawn(mesh: AbstractMesh): boolean {
    return isSeen(mesh) && mesh.material?.alpha !== 0 && mesh.layerMask !== 0;
}

/** A shell that is about as high as it is wide, and too large for a room. */
export function isSky({ mesh, form, surface, unitsPerMeter }: ISight): boolean {
    const [x, height, z] = spanOf([boxOf(mesh)!]).map((side) => side / unitsPerMeter);
    const width = Math.min(x, z);
    if (width < MARKED_SKY || !form.isConvex || mesh.hasThinInstances || (surface && !surface.isGuess)) {
        return false;
    }
    const { unlit, disableLighting, reflectionTexture } = (mesh.material ?? {}) as ILooks;
    const isUnlit = unlit || disableLighting || reflectionTexture?.coordinatesMode === SKYBOX_MODE;
    const isNamedSky = splitWords(`${mesh.name} ${mesh.material?.name}`).some((word) => SKY_WORD.test(word));
    return (
        (isNamedSky && height > FLAT * width) || (height > 0.4 * Math.max(x, z) && (!!isUnlit || width >= PLAIN_SKY))
    );
}

/** Foliage, water, sprites and light: what a player walks through, if the game gives it no collider. */
export function isInsubstantial(sight: ISight): boolean {
    const { mesh, surface } = sight;
    const isGlow = mesh.material?.alphaMode === ADDITIVE;
    return isGlow || mesh.billboardMode !== 0 || isNamed(surface?.name, "leaves") || isCards(sight) || isWater(sight);
}

function isCards({ mesh, form, surface, unitsPerMeter }: ISight): boolean {
    if (!form.isLoose) {
        return false;
    }
    const world = placementOf(mesh, 0);
    const [a, b, c] = form.typical.map((corner) => Vector3.TransformCoordinates(corner, world));
    const isUpright = Math.abs(b.subtract(a).cross(c.subtract(a)).normalize().y) < 0.7;
    const { material } = mesh;
    const isCutOut = material?.alpha === 1 && (material.needAlphaTesting() || material.needAlphaBlending());
    const isBlades = isUpright && isNamed(surface?.name, "grass");
    return (
        isBlades || (isCutOut && !isNamed(surface?.name, "glass")) || areaOf([a, b, c]) < LEAF_AREA * unitsPerMeter ** 2
    );
}

function isWater({ mesh, surface }: ISight): boolean {
    const [x, height, z] = spanOf([boxOf(mesh)!]);
    const liesFlat = height < FLAT * Math.min(x, z);
    if (isNamed(surface?.name, "water")) {
        return liesFlat || !surface?.isGuess;
    }
    const { material } = mesh;
    const isSeeThrough =
        mesh.visibility < 1 || (material?.alpha ?? 1) < 1 || !!material?.getClassName().includes("Water");
    return liesFlat && isSeeThrough && (!surface || !!surface.isGuess) && !isNamed(surface?.name, "glass");
}
