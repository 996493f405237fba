import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { mixFactorsOf } from "../../src/inspector/log/explain.js";
import { Markers } from "../../src/inspector/markers/markers.js";
import { EYES, openHallAsync } from "../acoustics/hall.js";
import { vector } from "../support/world.js";

const SOURCE = vector(0, EYES, 3);
const surfaces = { screen: { transmissionLoss: [30, 40, 50] }, panel: { transmissionLoss: [3, 6, 9] } };

/** A level on the ground, after its first second. The listener is 6 m from `SOURCE`, and z = 0 is between them. */
async function openAsync(build, options = {}) {
    const hall = await openHallAsync({ seconds: 4, surfaces, ...options });
    hall.ground();
    const built = build(hall);
    hall.runTo(1);
    const diagnostics = diagnosticsOf(hall.world.scene);
    const hear = (at = SOURCE) => {
        hall.foley.play("chord", { at, loop: true });
        return diagnostics.mixer().sounding.at(-1).path;
    };
    return { ...hall, built, diagnostics, hear };
}

test("a sealed wall is named, with its loss, and occlusion scales what it takes", async () => {
    const { built, hear, diagnostics, foley, runTo } = await openAsync(({ partition }) => partition("screen", 0));
    const path = hear();
    expect(path).toMatchObject({ legs: [{ isBlocked: true }], length: 6, avoided: [], loss: [30, 40, 50] });
    expect(path.walls.map(({ node, surface }) => [node === built[0], surface])).toEqual([[true, "screen"]]);
    diagnostics.setStrength("occlusion", 0.5);
    runTo(2);
    expect(foley.acoustics.occlusion).toBe(0.5);
    expect(diagnostics.mixer().sounding[0].path.loss).toEqual([15, 20, 25]);
    expect(path.loss).toEqual([30, 40, 50]);
});

test("a way round is measured in metres, and only the leg through the door is blocked", async () => {
    const build = ({ partition, block }) => {
        partition("screen", 0, 3);
        return block("panel", [2.5, 0, -0.03], [3.5, 2.1, 0.03]);
    };
    const { built, hear, runTo, diagnostics } = await openAsync(build, { unitsPerMeter: 10 });
    hear(SOURCE.scale(10));
    runTo(2);
    const { legs, length, walls, avoided } = diagnostics.mixer().sounding[0].path;
    // By the doorway's near edge and by its far one.
    expect(length).toBeGreaterThan(2 * Math.hypot(2.5, 3));
    expect(length).toBeLessThan(2 * Math.hypot(3.5, 3));
    expect(legs.map(({ isBlocked }) => isBlocked)).toEqual(legs.map(({ from, to }) => from.z < -0.3 && to.z > -0.3));
    expect(walls.map(({ node }) => node === built)).toEqual([true]);
    expect(avoided.map(({ surface }) => surface)).toEqual(["screen"]);
});

test("the log's factors come to the blocked voice's gain, and its path stays as it was", async () => {
    const { diagnostics, step, foley, world, runTo } = await openAsync(({ partition }) => partition("screen", 0));
    const records = [];
    diagnostics.watchLog(
        (record) => records.push(record),
        () => {},
    );
    step({ position: SOURCE });
    const [sound] = records[0].sides[0].sounds;
    const product = mixFactorsOf(sound).reduce((all, [, gain]) => all * gain, sound.volume);
    expect(sound.mix.path.gain).toBeCloseTo(0.01, 6);
    expect(product / foley.voices[0].gain).toBeCloseTo(1, 6);
    world.camera.position.z = 2;
    runTo(1.2);
    expect(sound.mix.path.legs[0].from.z).toBe(-3);
});

test("a click's path is drawn in red for a moment after it is over", async () => {
    const { diagnostics, foley, runTo, errors } = await openAsync(({ partition }) => partition("screen", 0));
    const markers = new Markers(diagnostics);
    markers.show("paths", true);
    const [mesh] = markers.layer.utilityLayerScene.meshes;
    foley.play("clap", { at: SOURCE });
    runTo(2);
    expect(diagnostics.mixer().sounding).toEqual([]);
    expect(mesh.isVisible).toBe(true);
    expect(vector(...mesh.getVerticesData("position").slice(3, 6)).equalsWithEpsilon(SOURCE)).toBe(true);
    expect(mesh.getVerticesData("color")[0]).toBe(1);
    runTo(3);
    expect(mesh.isVisible).toBe(false);
    expect(errors).toEqual([]);
});

test("the room's decay is told in three bands", async () => {
    const { diagnostics } = await openAsync(({ shell }) => shell("lining", [-4, 0.5, -4], [4, 8.5, 4]), {
        surfaces: { lining: { absorption: [0.1, 0.2, 0.4] } },
    });
    // Eyring's times for a cube of 8 m.
    [2.04, 0.96, 0.42].forEach((seconds, band) =>
        expect(Math.abs(diagnostics.acoustics().decay[band] / seconds - 1)).toBeLessThan(0.2),
    );
});

test("there is no path out of range, or without acoustics", async () => {
    const { hear, diagnostics, world, runTo } = await openAsync(() => {});
    expect(hear()).toMatchObject({ legs: [{ isBlocked: false }], walls: [], gain: 1 });
    world.camera.position.z = -5000;
    runTo(1.1);
    expect(diagnostics.paths().size).toBe(0);
    const plain = await openAsync(() => {}, { acoustics: false });
    expect([plain.hear(), plain.diagnostics.acoustics()]).toEqual([null, null]);
});
