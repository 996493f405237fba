import type { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { currentWorldMatrix } from "../../babylon/matrices.js";
import { zones } from "../../scene/zone-registry.js";
import { meshesOfZone } from "../../scene/zones.js";
import { createUnlitMaterial, type IDrawing } from "./drawing.js";

const MOST_SHAPES = 128;

/** A see-through copy of each mesh that makes up an enabled zone. */
export class ZoneShapes implements IDrawing {
    private readonly copies = new Map<AbstractMesh, Mesh>();
    private readonly material: StandardMaterial;

    constructor(
        private readonly diagnostics: Diagnostics,
        private readonly canvas: Scene,
    ) {
        this.material = createUnlitMaterial(canvas, new Color3(0.7, 0.25, 1));
        this.material.alpha = 0.3;
    }

    update(): void {
        const meshes = [...zones.of(this.diagnostics.scene)].flatMap(([node, zone]) => meshesOfZone(node, zone));
        const wanted = new Set(meshes.slice(0, MOST_SHAPES));
        for (const [mesh, copy] of this.copies) {
            if (!wanted.has(mesh)) {
                copy.dispose();
                this.copies.delete(mesh);
            }
        }
        for (const mesh of wanted) {
            (this.copies.get(mesh) ?? this.copy(mesh)).freezeWorldMatrix(currentWorldMatrix(mesh).clone());
        }
    }

    dispose(): void {
        this.copies.forEach((copy) => copy.dispose());
        this.material.dispose();
    }

    private copy(mesh: AbstractMesh): Mesh {
        const copy = new Mesh("Foley zone", this.canvas);
        copy.setVerticesData("position", mesh.getVerticesData("position") ?? []);
        copy.setIndices(mesh.getIndices() ?? []);
        copy.material = this.material;
        copy.isPickable = false;
        copy.alwaysSelectAsActiveMesh = true;
        this.copies.set(mesh, copy);
        return copy;
    }
}
