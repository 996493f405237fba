import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { UtilityLayerRenderer } from "@babylonjs/core/Rendering/utilityLayerRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { zones } from "../../scene/zone-registry.js";
import { meshesOfZone } from "../../scene/zones.js";
import type { MeshPart } from "../mesh-parts.js";
import { Dots } from "./dots.js";
import type { IDrawing } from "./drawing.js";
import { FocusMark } from "./focus-mark.js";
import { Paths } from "./paths.js";
import { Ranges } from "./ranges.js";
import { Shapes } from "./shapes.js";

const MOST_ZONE_MESHES = 128;
const MOST_HIGHLIGHTED = 512;

const DRAWINGS = {
    contacts: (diagnostics: Diagnostics, canvas: Scene): IDrawing =>
        new Dots(diagnostics, canvas, ["hit", "slide", "roll"]),
    footfalls: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new Dots(diagnostics, canvas, ["step"]),
    focus: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new FocusMark(diagnostics, canvas),
    zones: ({ scene }: Diagnostics, canvas: Scene): IDrawing =>
        new Shapes(canvas, new Color3(0.7, 0.25, 1), () =>
            [...zones.of(scene)].flatMap(([node, zone]) => meshesOfZone(node, zone)).slice(0, MOST_ZONE_MESHES),
        ),
    highlight: (_: Diagnostics, canvas: Scene, markers: Markers): IDrawing =>
        new Shapes(canvas, Color3.Yellow(), () => markers.highlighted.slice(0, MOST_HIGHLIGHTED)),
    ranges: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new Ranges(diagnostics, canvas),
    paths: (diagnostics: Diagnostics, canvas: Scene): IDrawing => new Paths(diagnostics, canvas),
};

export type MarkerKind = keyof typeof DRAWINGS;

/** Draws over the game in a scene of its own, which exists only while something is shown. */
export class Markers {
    readonly onChangedObservable = new Observable<void>();
    layer: UtilityLayerRenderer | null = null;
    /** What the `highlight` marker shows. */
    highlighted: readonly MeshPart[] = [];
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
            this.drawings.set(kind, DRAWINGS[kind](this.diagnostics, this.layer.utilityLayerScene, this));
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
