import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFeature } from "../core/feature.js";
import { isLevel } from "./child-meshes.js";
import { reportFaultsTo, tryNode } from "./faults.js";
import { meshIndexOf, MeshKind, releaseMeshIndex } from "./mesh-index.js";
import { bodyOf, spansChildren } from "./nodes.js";
import { bodiesOf } from "./physics-ray.js";
import { trianglesOf } from "./geometry/triangles.js";
import { zones } from "./zone-registry.js";

/** A smaller mesh's triangles are indexed by the first ray that reaches it. */
const FEWEST_CORNERS_PREPARED = 3 * 50_000;

/** Has the scene's indexes built while the game is loading, and released with Foley. */
export class Indexes implements IFeature {
    constructor(
        private readonly scene: Scene,
        private readonly hasWalkers: () => boolean,
        reportError: (error: unknown) => void,
    ) {
        reportFaultsTo(scene, reportError);
    }

    async prepareAsync(): Promise<void> {
        const { scene } = this;
        const levels = bodiesOf(scene).filter(({ transformNode }) =>
            tryNode(transformNode, (node) => spansChildren(node) && isLevel(node)),
        );
        if (levels.length > 0 || this.hasWalkers()) {
            meshIndexOf(scene).update();
            scene.meshes.forEach((mesh) => tryNode(mesh, prepareTriangles));
        } else if (zones.of(scene).size > 0) {
            meshIndexOf(scene).update(MeshKind.ZONE);
        }
    }

    dispose(): void {
        releaseMeshIndex(this.scene);
        reportFaultsTo(this.scene, null);
    }
}

function prepareTriangles(mesh: AbstractMesh): void {
    if (mesh.getTotalIndices() >= FEWEST_CORNERS_PREPARED && !mesh.skeleton && !bodyOf(mesh)) {
        trianglesOf(mesh)?.build();
    }
}
