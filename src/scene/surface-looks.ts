import type { Material } from "@babylonjs/core/Materials/material.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import type { Node } from "@babylonjs/core/node.js";

import { colliderOf } from "../babylon/colliders.js";
import { SPHERE } from "../babylon/physics-enums.js";
import { bodyOf, hasGeometry } from "./nodes.js";
import type { IFoundSurface } from "./surface-finder.js";

const CLEAR: IFoundSurface = { name: "glass", origin: "its material, which is clear and smooth", isGuess: true };
const BOUNCY: IFoundSurface = { name: "rubber", origin: "its body, which is a bouncy ball", isGuess: true };

const MOST_GLASS_ALPHA = 0.6;
const MOST_GLASS_ROUGHNESS = 0.2;
/** Height over width, below which a clear mesh is as likely to be water. */
const LEAST_GLASS_HEIGHT = 0.02;
const LEAST_RUBBER_RESTITUTION = 0.75;

/** Glass, if the material refracts or is see-through and polished. Metallic is no evidence: it is glTF's default. */
export function surfaceByLooks(node: Node, material: Material | null | undefined): IFoundSurface | null {
    const { subSurface, alpha = 1, roughness } = (material ?? {}) as Partial<PBRMaterial>;
    const isSeeThrough = alpha > 0 && alpha <= MOST_GLASS_ALPHA && (roughness ?? 1) <= MOST_GLASS_ROUGHNESS;
    // A StandardMaterial has no `subSurface`, and its `roughness` is 0 however it looks.
    if (!subSurface || !(subSurface.isRefractionEnabled || isSeeThrough) || !hasGeometry(node)) {
        return null;
    }
    const { x, y, z } = node.getBoundingInfo().boundingBox.extendSizeWorld;
    return y > LEAST_GLASS_HEIGHT * Math.min(x, z) ? CLEAR : null;
}

/** Rubber, for a ball that keeps most of its speed in a bounce. */
export function surfaceByPhysics(node: Node): IFoundSurface | null {
    const shape = colliderOf(bodyOf(node));
    return shape?.type === SPHERE && (shape.material.restitution ?? 0) >= LEAST_RUBBER_RESTITUTION ? BOUNCY : null;
}
