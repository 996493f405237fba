import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, type Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { FoleyEvent, FoleyKind } from "../../core/event.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { createUnlitMaterial, type IDrawing } from "./drawing.js";

export const MOST_DOTS = 512;
/** Seconds for which a dot stays, and between the dots of a slide's or a roll's trail. */
const LIFETIME = 2;
const TRAIL_INTERVAL = 0.06;
/** Metres across at rest, and what each metre per second adds, up to the top speed. */
const SIZE = 0.08;
const GROWTH = 0.025;
const TOP_SPEED = 6;
const COLORS: Record<FoleyKind, readonly number[]> = {
    hit: [1, 0.15, 0.15, 1],
    slide: [1, 0.85, 0.1, 1],
    roll: [0.15, 0.55, 1, 1],
    step: [0.15, 0.95, 0.35, 1],
};

interface IDot {
    readonly kind: FoleyKind;
    readonly position: Vector3;
    readonly speed: number;
    readonly time: number;
}

/** A dot where each touch of some kinds happened, heard or not. It shrinks away. */
export class Dots implements IDrawing {
    private dots: IDot[] = [];
    private trailedAt = -Infinity;
    private readonly mesh: Mesh;
    private readonly matrices = new Float32Array(16 * MOST_DOTS);
    private readonly colors = new Float32Array(4 * MOST_DOTS);
    private readonly observer: Observer<FoleyEvent>;

    constructor(
        private readonly diagnostics: Diagnostics,
        canvas: Scene,
        private readonly kinds: readonly FoleyKind[],
    ) {
        const mesh = (this.mesh = CreateSphere("Foley dots", { segments: 4 }, canvas));
        mesh.material = createUnlitMaterial(canvas, Color3.White());
        mesh.alwaysSelectAsActiveMesh = mesh.doNotSyncBoundingInfo = true;
        mesh.isPickable = mesh.isVisible = false;
        mesh.thinInstanceSetBuffer("matrix", this.matrices, 16, false);
        mesh.thinInstanceSetBuffer("color", this.colors, 4, false);
        this.observer = diagnostics.onEventObservable.add(
            (event) => event.phase !== "stop" && this.add(event, event.time),
        );
    }

    update(time: number): void {
        if (time - this.trailedAt >= TRAIL_INTERVAL) {
            this.trailedAt = time;
            for (const loop of this.diagnostics.loops()) {
                if (loop.kind !== "step") {
                    this.add(loop, time);
                }
            }
        }
        const { mesh } = this;
        const { unitsPerMeter } = this.diagnostics;
        const matrix = new Matrix();
        this.dots = this.dots.filter((dot) => time - dot.time < LIFETIME).slice(-MOST_DOTS);
        this.dots.forEach((dot, index) => {
            const left = 1 - ((time - dot.time) / LIFETIME) ** 4;
            const size = (SIZE + GROWTH * Math.min(dot.speed, TOP_SPEED)) * left * unitsPerMeter;
            Matrix.ScalingToRef(size, size, size, matrix).setTranslation(dot.position);
            matrix.copyToArray(this.matrices, 16 * index);
            this.colors.set(COLORS[dot.kind], 4 * index);
        });
        mesh.isVisible = this.dots.length > 0;
        mesh.thinInstanceCount = this.dots.length;
        mesh.thinInstanceBufferUpdated("matrix");
        mesh.thinInstanceBufferUpdated("color");
    }

    dispose(): void {
        this.observer.remove(true);
        this.mesh.dispose(false, true);
    }

    private add({ kind, position, speed }: Omit<IDot, "time">, time: number): void {
        // Events may come while no frame is drawn.
        if (
            this.kinds.includes(kind) &&
            this.dots.push({ kind, position: position.clone(), speed, time }) > 2 * MOST_DOTS
        ) {
            this.dots.splice(0, MOST_DOTS);
        }
    }
}
