import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { createUnlitMaterial, type IDrawing } from "./drawing.js";

/** The ball's diameter over its distance from the camera, so that it keeps its size on the screen. */
const APPARENT_SIZE = 0.03;

/** A ball at the point from which distance is measured. It shrinks to nothing when that is the camera itself. */
export class FocusMark implements IDrawing {
    private readonly ball: Mesh;

    constructor(
        private readonly diagnostics: Diagnostics,
        canvas: Scene,
    ) {
        this.ball = CreateSphere("Foley focus", { segments: 8 }, canvas);
        this.ball.material = createUnlitMaterial(canvas, Color3.Magenta());
        this.ball.isPickable = this.ball.isVisible = false;
    }

    update(): void {
        const point = this.diagnostics.focusPoint();
        const eye = this.diagnostics.scene.activeCamera?.globalPosition;
        this.ball.isVisible = !!point && !!eye;
        if (point && eye) {
            this.ball.position.copyFrom(point);
            this.ball.scaling.setAll(APPARENT_SIZE * point.subtract(eye).length());
        }
    }

    dispose(): void {
        this.ball.dispose(false, true);
    }
}
