// Babylon announces no save, no instance, and no clone of a transform node or a material, so their methods are wrapped.
// The wrappers sit on the one object and change no result. They last as long as it does, since its marks outlive Foley.
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { isTemplate, originOf } from "./origins.js";

/** The part of a saved node or material that Foley reads and writes. */
export interface ISaved {
    metadata?: unknown;
    instances?: ISaved[];
}

export interface ICopyObserver {
    /** One copy may be reported several times; the last counts. `isOfModel` is true if a whole model is copied. */
    onCopied(original: Node, copy: Node, isOfModel: boolean): void;
    onSaved(original: Node, saved: ISaved): void;
}

type Method = (...parameters: never[]) => unknown;

/** Tells of the copies and saves of a node or a material. An instance is copied and saved by its source mesh. */
export function observeCopies(target: Mesh & InstancedMesh, { onCopied, onSaved }: ICopyObserver): void {
    // `instantiateModelsToScene` calls the same methods as a game does. Only their arguments tell its calls apart.
    wrap(target, "clone", (clone: Mesh["clone"]) => (...parameters) => {
        const copy = clone(...parameters);
        const [name, , skipsChildren] = parameters;
        if (copy) {
            onCopied(target, copy, name === `Clone of ${target.name}` && skipsChildren === true && isTemplate(target));
        }
        return copy;
    });
    target.onClonedObservable?.add((copy) => onCopied(target, copy, false));
    if (!target.sourceMesh) {
        wrap(target, "createInstance", (createInstance: Mesh["createInstance"]) => (name) => {
            const copy = createInstance(name);
            const origin = originOf(copy);
            onCopied(origin, copy, origin !== target || (name === `instance of ${target.name}` && isTemplate(target)));
            return copy;
        });
    }
    wrap(
        target,
        "instantiateHierarchy",
        (instantiate: Mesh["instantiateHierarchy"]) => (parent, options, onNew) =>
            instantiate(parent, options, (original, copy) => {
                if (original === target) {
                    onCopied(target, copy, true);
                }
                onNew?.(original, copy);
            }),
    );
    wrap(target, "serialize", (serialize: (given?: ISaved) => ISaved | undefined) => (...parameters) => {
        const result = serialize(...parameters);
        // Grounds, lines and trails fill their argument and return nothing.
        const saved = result ?? parameters[0];
        if (saved) {
            onSaved(target, saved);
            const instances = target.instances?.filter((instance) => !instance.doNotSerialize);
            saved.instances?.forEach((each, index) => onSaved(instances[index], each));
        }
        return result;
    });
}

function wrap<Wrapped extends Method>(target: object, name: string, around: (original: Wrapped) => Wrapped): void {
    const original: Wrapped | undefined = Reflect.get(target, name);
    if (original) {
        const value = around(original.bind(target) as Wrapped);
        Object.defineProperty(target, name, { value, configurable: true, writable: true });
    }
}
