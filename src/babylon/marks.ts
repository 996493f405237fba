import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../core/collections.js";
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

interface ISaved {
    metadata?: unknown;
    instances?: ISaved[];
}

/** Kept apart from `metadata`, which is the game's to replace, and which clones share. */
export const marks = /* @__PURE__ */ new WeakMap<object, Marks>();

/** The marks of a node, material or shape, to write to. From then on its copies and its saved form have them too. */
export function marksOf(target: object): Marks {
    return entryOf(marks, target, () => {
        follow(target as Mesh & InstancedMesh);
        return {};
    });
}

/** Babylon announces no save, no instance, and no clone of a transform node or a material. */
function follow(target: Mesh & InstancedMesh): void {
    if (!("metadata" in target)) {
        return;
    }
    target.onClonedObservable?.add((copy) => inherit(target, copy));
    after(target, "clone", (copy: Node) => inherit(target, copy));
    after(target, "serialize", (saved: ISaved) => {
        save(target, saved);
        if (saved.instances) {
            const instances = target.instances.filter((instance) => !instance.doNotSerialize);
            saved.instances.forEach((each, index) => save(instances[index], each));
        }
    });
    if (target.sourceMesh) {
        // An instance is copied and saved by its source.
        marksOf(target.sourceMesh);
    } else {
        after(target, "createInstance", (copy: Node) => inherit(originOf(copy), copy, originOf(copy) !== target));
    }
}

function after<Result>(target: object, method: string, then: (result: Result) => void): void {
    const original = (target as Record<string, ((...parameters: unknown[]) => Result) | undefined>)[method];
    if (original) {
        const value = (...parameters: unknown[]): Result => {
            const result = original.apply(target, parameters);
            if (result) {
                then(result);
            }
            return result;
        };
        Object.defineProperty(target, method, { value, configurable: true, writable: true });
    }
}

/** `isOfModel` is for a copy by `instantiateModelsToScene`, which nothing but its first name tells from a plain one. */
function inherit(original: Node, copy: Node, isOfModel = false): void {
    const { sourceMesh } = copy as Node & Partial<InstancedMesh>;
    isOfModel ||= ["Clone", "instance"].some((word) => copy.name === `${word} of ${original.name}`);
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
        // Once loaded again, nothing else would tell that its source's extras are not its own.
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
