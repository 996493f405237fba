import type { Node } from "@babylonjs/core/node.js";

import { foldName } from "../../core/names.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { walkers } from "../../footsteps/registry.js";
import { bodyOf } from "../../world/nodes.js";

export interface IColliderSurvey {
    /** Folded names. */
    readonly surfaces: ReadonlySet<string>;
    readonly bare: readonly Node[];
}

/** Asks each solid physics body, and each mesh with `checkCollisions`, for its surface. Characters need none. */
export function surveyColliders(diagnostics: Diagnostics): IColliderSurvey {
    const { scene } = diagnostics;
    const surfaces = new Set<string>();
    const bare: Node[] = [];
    const characters = walkers.of(scene);
    for (const node of [...scene.meshes, ...scene.transformNodes]) {
        const body = bodyOf(node);
        const isSolid = body ? !body.shape?.isTrigger : "checkCollisions" in node && node.checkCollisions;
        if (isSolid && node.isEnabled() && !characters.has(node)) {
            const found = diagnostics.surfaceOf(node);
            if (found) {
                surfaces.add(foldName(found.name));
            } else {
                bare.push(node);
            }
        }
    }
    return { surfaces, bare };
}
