import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FoleyZoneBehavior } from "../../src/index.js";
import { MOST_DOTS } from "../../src/inspector/markers/dots.js";
import { Markers } from "../../src/inspector/markers/markers.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector } from "../support/world.js";

async function openAsync(kinds, options?) {
    const studio = await openStudioAsync(options);
    const markers = new Markers(diagnosticsOf(studio.world.scene));
    kinds.forEach((kind) => markers.show(kind, true));
    const visible = () => markers.layer.utilityLayerScene.meshes.filter((mesh) => mesh.isVisible);
    return { ...studio, markers, visible };
}

test("a slide leaves a trail that is gone once it has stopped", async () => {
    const { world, runTo, visible, errors } = await openAsync(["contacts"]);
    world.addFloor();
    world.addBox("box", cube(0.5), vector(0, 0.25, 0), { velocity: vector(4, 0, 0) });
    runTo(0.7);
    const places = visible()[0]
        .thinInstanceGetWorldMatrices()
        .slice(0, visible()[0].thinInstanceCount)
        .map(({ m }) => m[12]);
    expect(places.length).toBeGreaterThan(7);
    expect(Math.max(...places) - Math.min(...places)).toBeGreaterThan(1);
    runTo(4);
    expect(visible()).toEqual([]);
    expect(errors).toEqual([]);
});

test("a flood of steps makes a bounded number of dots, sized in metres", async () => {
    const { step, runTo, visible } = await openAsync(["footfalls"], { unitsPerMeter: 100, database: { version: 1 } });
    for (let count = 0; count < 3 * MOST_DOTS; count++) {
        step({ speed: 0 });
    }
    runTo(0.02);
    expect(visible()[0].thinInstanceCount).toBe(MOST_DOTS);
    expect(visible()[0].thinInstanceGetWorldMatrices()[0].m[0]).toBeCloseTo(8);
});

test("a sound's rings have its attenuation's distances, in scene units", async () => {
    const { foley, step, runTo, visible } = await openAsync(["ranges"], { unitsPerMeter: 100 });
    step();
    const { minDistance, maxDistance } = foley.voices[0].request.rules.attenuation;
    runTo(0.02);
    expect(visible().map((ring) => ring.scaling.x)).toEqual([100 * minDistance, 100 * maxDistance]);
});

test("an invisible zone is drawn where it is, outside the game's scene, while it is enabled", async () => {
    const { world, runTo, visible } = await openAsync(["zones"]);
    const box = CreateBox("zone", {}, world.scene);
    const zone = new FoleyZoneBehavior({ surface: "water" });
    box.addBehavior(zone, true).isVisible = false;
    runTo(0.1);
    box.position.x = 7;
    runTo(0.2);
    expect(visible().map((mesh) => mesh.getWorldMatrix().m[12])).toEqual([7]);
    expect(world.scene.meshes.map(({ name }) => name)).toEqual(["zone"]);
    zone.enabled = false;
    runTo(0.3);
    expect(visible()).toEqual([]);
});

test("hidden markers leave no observer behind", async () => {
    const { world, foley, markers, runTo } = await openAsync([]);
    runTo(0.1);
    const countAsync = async () => {
        await new Promise((resolve) => setTimeout(resolve, 5));
        const observables = [world.scene, world.engine, foley, foley.publisher].flatMap(Object.entries);
        return Object.fromEntries(
            observables
                .filter(([, value]) => value?.observers?.length)
                .map(([name, value]) => [name, value.observers.length]),
        );
    };
    const before = await countAsync();
    ["contacts", "footfalls", "zones", "ranges"].forEach((kind) => markers.show(kind, true));
    runTo(0.2);
    expect(await countAsync()).not.toEqual(before);
    markers.hideAll();
    expect(await countAsync()).toEqual(before);
    expect(markers.layer).toBeNull();
});
