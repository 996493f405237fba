import type { Geometry } from "@babylonjs/core/Meshes/geometry.js";

/** Follows the edits to one geometry's positions and indices. */
export interface IVertexEdits {
    count: number;
    readonly listeners: Set<() => void>;
    callback?: Geometry["onGeometryUpdated"];
}

const followed = /* @__PURE__ */ new WeakMap<Geometry, IVertexEdits>();

/** Babylon reports edits through one callback and no observable, so the game's own callback is called from Foley's. */
export function editsOf(geometry: Geometry): IVertexEdits {
    const edits = followed.get(geometry) ?? { count: 0, listeners: new Set() };
    if (!edits.callback || geometry.onGeometryUpdated !== edits.callback) {
        const previous: Geometry["onGeometryUpdated"] | undefined = geometry.onGeometryUpdated;
        geometry.onGeometryUpdated = edits.callback = (updated, kind) => {
            if (!kind || kind === "position") {
                report(edits);
            }
            previous?.call(geometry, updated, kind);
        };
        followed.set(geometry, edits);
        // If the game replaced the callback, edits may have been missed.
        report(edits);
    }
    return edits;
}

function report(edits: IVertexEdits): void {
    edits.count++;
    edits.listeners.forEach((listener) => listener());
}
