// Babylon reports edits to a geometry through one callback and no observable, so Foley wraps that callback.
// test/scene/insides.test.ts checks it.
import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";
import type { Scene } from "@babylonjs/core/scene.js";

type Callback = Geometry["onGeometryUpdated"];

/** Follows the edits to one geometry's positions and indices. */
export interface IVertexEdits {
    count: number;
    readonly listeners: Set<() => void>;
}

const followed = /* @__PURE__ */ new WeakMap<Geometry, IVertexEdits>();
/** For each of Foley's callbacks: the geometry that it was put on, and the game's callback that it replaced. */
const wrappers = /* @__PURE__ */ new WeakMap<Callback, { geometry: Geometry; replaced: Callback }>();

/** Starts to follow the geometry, if it is not followed yet. The game's own callback is still called. */
export function editsOf(geometry: Geometry): IVertexEdits {
    const edits = followed.get(geometry) ?? { count: 0, listeners: new Set() };
    if (!isWrapped(geometry)) {
        const replaced = geometry.onGeometryUpdated;
        geometry.onGeometryUpdated = (updated, kind) => {
            if (!kind || kind === "position") {
                report(edits);
            }
            replaced?.call(geometry, updated, kind);
        };
        wrappers.set(geometry.onGeometryUpdated, { geometry, replaced });
        followed.set(geometry, edits);
        // Edits may have been missed while the callback was not Foley's.
        report(edits);
    }
    return edits;
}

/** Gives the scene's geometries their own callbacks back. */
export function stopFollowingEdits(scene: Scene): void {
    for (const geometry of scene.geometries.filter(isWrapped)) {
        geometry.onGeometryUpdated = wrappers.get(geometry.onGeometryUpdated)!.replaced;
    }
}

function isWrapped(geometry: Geometry): boolean {
    return wrappers.get(geometry.onGeometryUpdated)?.geometry === geometry;
}

function report(edits: IVertexEdits): void {
    edits.count++;
    edits.listeners.forEach((listener) => listener());
}
