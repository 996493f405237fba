import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import type { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import { meshOf, trianglesOf, type MeshPart } from "../mesh-parts.js";
import { createUnlitMaterial, type IDrawing } from "./drawing.js";

/** A see-through copy of each part that `wanted` gives. */
export class Shapes implements IDrawing {
    private readonly copies = new Map<MeshPart, Mesh>();
    private readonly material: StandardMaterial;

    constructor(
        private readonly canvas: Scene,
        color: Color3,
        private readonly wanted: () => readonly MeshPart[],
    ) {
        this.material = createUnlitMaterial(canvas, color);
        this.material.alpha = 0.3;
    }

    update(): void {
        const wanted = new Set(this.wanted().filter((part) => !meshOf(part).isDisposed()));
        for (const [part, copy] of this.copies) {
            if (!wanted.has(part)) {
                copy.dispose();
                this.copies.delete(part);
            }
        }
        for (const part of wanted) {
            (this.copies.get(part) ?? this.copy(part)).freezeWorldMatrix(currentWorldMatrix(meshOf(part)).clone());
        }
    }

    dispose(): void {
        this.copies.forEach((copy) => copy.dispose());
        this.material.dispose();
    }

    private copy(part: MeshPart): Mesh {
        const mesh = meshOf(part);
        const { positions, indices } = trianglesOf(part);
        const copy = new Mesh("Foley shape", this.canvas);
        copy.setVerticesData("position", positions);
        copy.setIndices(indices);
        if (mesh instanceof Mesh && mesh.hasThinInstances) {
            const matrices = mesh.thinInstanceGetWorldMatrices().flatMap((matrix) => [...matrix.asArray()]);
            copy.thinInstanceSetBuffer("matrix", new Float32Array(matrices));
        }
        copy.material = this.material;
        copy.isPickable = false;
        copy.alwaysSelectAsActiveMesh = true;
        this.copies.set(part, copy);
        return copy;
    }
}
