import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../core/collections.js";
import { type ISaved, observeCopies } from "./copies.js";
import { extrasOf, originOf, origins } from "./origins.js";

/** An attached behavior, which gives its options as they are at the time of a copy or a save. */
export class Attachment<Entry = unknown> {
    constructor(
        readonly entry: Entry,
        /** False for one that the game added in code. */
        readonly isGiven: boolean,
        readonly readOptions: () => object,
    ) {}
}

/**
 * A surface, and for each kind of behavior an `Attachment`, the options for one that is yet to be made, or false for
 * one that was removed. The keys are those of a saved scene's metadata.
 */
type Marks = Record<string, unknown>;

/** Kept apart from `metadata`, which is the game's to replace, and which clones share. */
export const marks = /* @__PURE__ */ new WeakMap<object, Marks>();

/** The marks of a node, material or shape, to write to. From then on its copies and its saved form have them too. */
export function marksOf(target: object): Marks {
    return entryOf(marks, target, () => {
        follow(target as Mesh & InstancedMesh);
        return {};
    });
}

function follow(target: Mesh & InstancedMesh): void {
    // A physics shape is neither copied nor saved.
    if ("metadata" in target) {
        observeCopies(target, { onCopied: inherit, onSaved: save });
    }
    if (target.sourceMesh) {
        marksOf(target.sourceMesh);
    }
}

function inherit(original: Node, copy: Node, isOfModel: boolean): void {
    const { sourceMesh } = copy as Node & Partial<InstancedMesh>;
    const inherited = snapshot(original);
    for (const [key, mark] of Object.entries(marks.get(original) ?? {})) {
        // As in Babylon, a plain copy does not get a behavior that was added in code.
        if (!isOfModel && mark instanceof Attachment && !mark.isGiven) {
            delete inherited[key];
        }
    }
    if (original === sourceMesh) {
        // An instance follows its source's surface as that changes.
        delete inherited.foleySurface;
        if (Object.keys(inherited).length === 0) {
            return;
        }
    } else if (sourceMesh) {
        origins.set(copy, originOf(original));
    }
    marksOf(copy);
    marks.set(copy, inherited);
}

function snapshot(target: object): Marks {
    return mapValues(marks.get(target) ?? {}, (mark) => (mark instanceof Attachment ? mark.readOptions() : mark));
}

function save(target: Node, saved: ISaved): void {
    const added = toJson(snapshot(target)) as Marks;
    const { sourceMesh, metadata } = target as InstancedMesh;
    if (sourceMesh && !metadata?.gltf && originOf(target) !== sourceMesh) {
        // Without this, the loaded instance would take its source's extras for its own.
        added.gltf = { extras: extrasOf(target) };
    }
    if (Object.keys(added).length > 0 && typeof (metadata ?? {}) === "object" && !Array.isArray(metadata)) {
        saved.metadata = { ...metadata, ...added };
    }
}

/** Functions and instances of classes become null, which asks for the default, and are left out of lists. */
function toJson(value: unknown): unknown {
    if (Array.isArray(value)) {
        return value.map(toJson).filter((item) => item !== null);
    }
    if (Object(value) !== value) {
        return value;
    }
    return (value as object).constructor?.name === "Object" ? mapValues(value as object, toJson) : null;
}

function mapValues(record: object, map: (value: unknown) => unknown): Marks {
    return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
