import { Observable } from "@babylonjs/core/Misc/observable.js";
import { UtilityLayerRenderer } from "@babylonjs/core/Rendering/utilityLayerRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { Dots } from "./dots.js";
import type { IDrawing } from "./drawing.js";
import { Paths } from "./paths.js";
import { Ranges } from "./ranges.js";
import { ZoneShapes } from "./zone-shapes.js";

const DRAWINGS = {
    contacts: (diagnostics: Diagnostics, canvas: Scene): IDrawing =>
        new Dots(diagnostics, canvas, ["hit", "slide", "roll"]),
    footfalls: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new Dots(diagnostics, canvas, ["step"]),
    zones: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new ZoneShapes(diagnostics, canvas),
    ranges: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new Ranges(diagnostics, canvas),
    paths: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new Paths(diagnostics, canvas),
};

export type MarkerKind = keyof typeof DRAWINGS;

/** Draws over the game in a scene of its own, which exists only while something is shown. */
export class Markers {
    readonly onChangedObservable = new Observable<void>();
    layer: UtilityLayerRenderer | null = null;
    private readonly drawings = new Map<MarkerKind, IDrawing>();
    private observers: { remove(defer: boolean): void }[] = [];

    constructor(private readonly diagnostics: Diagnostics) {}

    isShown(kind: MarkerKind): boolean {
        return this.drawings.has(kind);
    }

    show(kind: MarkerKind, isShown: boolean): void {
        this.drawings.get(kind)?.dispose();
        this.drawings.delete(kind);
        if (isShown) {
            this.layer ??= this.createLayer();
            this.drawings.set(kind, DRAWINGS[kind](this.diagnostics, this.layer.utilityLayerScene));
        } else if (this.drawings.size === 0) {
            this.observers.splice(0).forEach((observer) => observer.remove(true));
            this.layer?.dispose();
            this.layer = null;
        }
        this.onChangedObservable.notifyObservers();
    }

    hideAll(): void {
        [...this.drawings.keys()].forEach((kind) => this.show(kind, false));
    }

    private createLayer(): UtilityLayerRenderer {
        const { diagnostics } = this;
        // Drawn by hand: in early Babylon 9, a layer that draws itself leaves its observer behind.
        const layer = new UtilityLayerRenderer(diagnostics.scene, false, true);
        this.observers = [
            diagnostics.scene.onAfterRenderCameraObservable.add((camera) => {
                if (camera === layer.getRenderCamera()) {
                    layer.render();
                }
            }),
            diagnostics.scene.onAfterRenderObservable.add(() => {
                try {
                    this.drawings.forEach((drawing) => drawing.update(diagnostics.time));
                } catch (error) {
                    diagnostics.reportError(error);
                }
            }),
            diagnostics.onDisposeObservable.add(() => this.hideAll()),
        ];
        return layer;
    }
}
