import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";

import { FoleyZoneBehavior, SetSurface } from "../../src/index.js";
import { openStudioAsync } from "../support/studio.js";
import { STATIC, vector } from "../support/world.js";

/** A pool 8 m square with its surface at y = 0, over a stone bottom. `unit` is scene units per metre. */
export async function openPoolAsync({ depth = 3, isFlat = false, unit = 1, zone: settings, ...options } = {}) {
    const world = { gravity: vector(0, -9.81 * unit, 0) };
    const studio = await openStudioAsync({ unitsPerMeter: unit, world, ...options });
    const { scene } = studio.world;
    const slab = [vector(60, 1, 60).scale(unit), vector(0, (-depth - 0.5) * unit, 0)];
    const bottom = studio.world.addBox("bottom", ...slab, { motion: STATIC });
    SetSurface(bottom.transformNode, "stone");
    const mesh = isFlat ? CreateGround("pool", {}, scene) : CreateBox("pool", {}, scene);
    mesh.scaling = vector(8, depth, 8).scale(unit);
    mesh.position.y = isFlat ? 0 : (-depth / 2) * unit;
    mesh.addBehavior(new FoleyZoneBehavior({ liquid: true, ...settings }), true);
    // Havok's default limit of 200 units a second is 2 m/s in centimetres.
    scene.getPhysicsEngine().setVelocityLimits(200 * unit, 100);
    const inState = (state) => studio.events.filter((event) => event.state === state);
    return { ...studio, bottom, mesh, inState, splashes: () => inState("splash") };
}
