import { setTimeout as sleep } from "node:timers/promises";

import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

// Jest cannot link two dynamic imports that share a module at once. The browser tests load these on first use.
import "../../src/features/effects/decals.js";
import "../../src/features/effects/particles.js";
import { CreateFoleyAsync, FoleyDatabase } from "../../src/index.js";
import { vector, World } from "../support/world.js";

let world;
afterEach(() => world?.dispose());

/** A Havok scene with no audio, and `database` over the built-in one. */
export async function openAsync(database = {}, { rightHanded = false, ...options } = {}) {
    world = new World({ rightHanded });
    const { scene } = world;
    const foley = await CreateFoleyAsync(scene, { databases: [new FoleyDatabase(database)], ...options });
    const errors = [];
    foley.onErrorObservable.add((error) => errors.push(error.message));
    return {
        world,
        scene,
        foley,
        errors,
        step: (touch = {}) => foley.trigger({ kind: "step", position: vector(), ...touch }),
        decals: () => scene.meshes.filter((mesh) => mesh.name === "foley decal" && mesh.isEnabled()),
        run: (seconds, eachFrame?) => {
            for (let frame = 0; frame < Math.round(seconds * 50); frame++) {
                eachFrame?.();
                world.step(0.02);
            }
        },
    };
}

export async function loadedAsync() {
    await sleep(50);
}

/** The corners of the triangles that are drawn, in world space. */
export function cornersOf(mesh) {
    const positions = mesh.getVerticesData("position");
    return [...mesh.getIndices()].map((index) =>
        Vector3.TransformCoordinates(Vector3.FromArray(positions, index * 3), mesh.getWorldMatrix()),
    );
}
