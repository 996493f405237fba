import type { Scene } from "@babylonjs/core/scene.js";

import { isLevel } from "./child-meshes.js";
import { meshIndexOf } from "./mesh-index.js";
import { bodyOf, spansChildren } from "./nodes.js";
import { bodiesOf } from "./physics-ray.js";
import { trianglesOf } from "./triangles.js";

/** A smaller mesh's triangles are indexed by the first ray that reaches it, in under 1 ms. */
const FEWEST_CORNERS_PREPARED = 3 * 50_000;

/** Builds, while the game is loading, the indexes that its first touches would otherwise build. */
export function prepareLevel(scene: Scene, hasWalkers: boolean): void {
    const levels = bodiesOf(scene).filter(({ transformNode: node }) => spansChildren(node) && isLevel(node));
    if (!hasWalkers && levels.length === 0) {
        return;
    }
    meshIndexOf(scene).update();
    for (const mesh of scene.meshes) {
        if (mesh.getTotalIndices() >= FEWEST_CORNERS_PREPARED && !mesh.skeleton && !bodyOf(mesh)) {
            trianglesOf(mesh)?.build();
        }
    }
}
