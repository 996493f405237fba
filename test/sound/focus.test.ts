import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { FollowCamera } from "@babylonjs/core/Cameras/followCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FootstepBehavior } from "../../src/index.js";
import { rms, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { euler, vector } from "../support/world.js";

const SETUP = { database: { steps: [{ clips: ["beep.wav"] }] }, files: { "beep.wav": tone(0.1) }, seconds: 0.6 };

async function openAsync(options = {}) {
    const studio = await openStudioAsync({ ...SETUP, ...options });
    const { scene, camera } = studio.world;
    studio.world.addFloor();
    const hero = studio.world.addNode("hero", vector(20, 0, 0));
    const aim = (from, at) => ((camera.position = from), camera.setTarget(at));
    const orbit = (radius, target = vector(20, 0, 0)) =>
        (scene.activeCamera = new ArcRotateCamera("orbit", -Math.PI / 2, 1, radius, target, scene));
    const solid = (size, position) => {
        const mesh = Object.assign(CreateBox("solid", size, scene), { position });
        return (new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 0 }, scene), mesh);
    };
    const focus = () => diagnosticsOf(scene).focusPoint();
    const walks = (node = hero) => node.addBehavior(new FootstepBehavior(), true);
    return { ...studio, scene, camera, hero, aim, orbit, solid, focus, walks };
}

/** Decibels of a step at `position`: in all, and right over left. */
async function hearAsync(setUp, position = vector(20, 0, 0), options = {}) {
    const game = await openAsync(options);
    setUp(game);
    game.runTo(0.3);
    game.step({ position });
    const { left, right } = await game.finishAsync();
    expect(game.errors).toEqual([]);
    return { level: 20 * Math.log10(Math.hypot(rms(left), rms(right))), pan: 20 * Math.log10(rms(right) / rms(left)) };
}

const orthographic = ({ aim, camera }) => {
    aim(vector(20, 100, -100), vector(20, 0, 0));
    Object.assign(camera, { mode: 1, orthoTop: 5, orthoBottom: -5, orthoLeft: -9, orthoRight: 9 });
};

test("zooming out is a little quieter, and never silent", async () => {
    const levels = [];
    for (const radius of [5, 25, 45, 900]) {
        levels.push((await hearAsync(({ orbit }) => orbit(radius))).level);
    }
    levels.slice(1).forEach((level, index) => expect(level).toBeLessThan(levels[index] - 1));
    expect(levels[3]).toBeGreaterThan(levels[0] - 12.5);
});

test("a close-up is louder, unless the scene has a walker or the camera turns on the spot", async () => {
    const addWalker = ({ walks, world }) => walks(world.addNode("guard", vector(30, 0, 0)));
    /** Decibels over the same view with a walker. */
    const gainAsync = async (radius, minZ) => {
        const view = ({ orbit }) => (orbit(radius, vector(20, 1, 0)).minZ = minZ);
        return (await hearAsync(view)).level - (await hearAsync((game) => (view(game), addWalker(game)))).level;
    };
    expect(await gainAsync(3, 0.01)).toBeCloseTo(0, 0);
    expect(await gainAsync(1.25, 0.01)).toBeCloseTo(6, 0);
    expect(await gainAsync(0.1, 0.01)).toBeCloseTo(12, 0);
    expect(await gainAsync(0.1, 1)).toBeCloseTo(0, 0);
});

test.each([
    ["a far orbit", ({ orbit }) => orbit(100), 60],
    ["a fixed overhead camera", ({ aim }) => aim(vector(20, 60, -6), vector(20, 0, 0)), 35],
    ["an orthographic camera", orthographic, 8],
    ["a long lens", ({ aim, camera }) => (aim(vector(20, 60, -190), vector(20, 0, 0)), (camera.fov = 0.05)), 8],
])("the edge of the picture of %s is heard, on its side", async (_, setUp, aside) => {
    const near = await hearAsync(({ orbit }) => orbit(5));
    const { level, pan } = await hearAsync(setUp, vector(20 + aside, 0, 0));
    expect(level).toBeGreaterThan(near.level - 26);
    expect(pan).toBeGreaterThan(3);
});

test("a named focus gives the distance, and the camera the side, whichever way the hero faces", async () => {
    const from = (back) =>
        hearAsync(
            ({ foley, hero, aim }) => {
                hero.rotationQuaternion = euler(0, Math.PI, 0);
                foley.focus = hero;
                aim(vector(20, 1, -back), vector(20, 1, 0));
            },
            vector(23, 1, 0),
        );
    const [near, far] = [await from(5), await from(90)];
    expect(far.level).toBeCloseTo(near.level, 0);
    expect(near.pan).toBeGreaterThan(3);
    expect(far.pan).toBeGreaterThan(0);
});

test("a focus must be a node, and a disposed one is dropped", async () => {
    const { foley, hero, runTo, focus, camera } = await openAsync();
    expect(() => (foley.focus = vector())).toThrow("focus must be a node");
    foley.focus = hero;
    runTo(0.1);
    expect(focus().x).toBeCloseTo(20);
    hero.dispose();
    runTo(2);
    expect(Vector3.Distance(focus(), camera.position)).toBeLessThan(0.01);
});

test.each([
    ["a locked orbit", ({ orbit, hero }) => void (orbit(30, vector()).lockedTarget = hero)],
    ["an orbit whose target the game moves", ({ orbit, hero }) => void orbit(30, hero.position)],
    ["a follow camera", ({ scene, hero }) => void (scene.activeCamera = new FollowCamera("f", vector(), scene, hero))],
    [
        "a child camera",
        ({ camera, hero, aim }) => (aim(vector(0, 2, -8), vector(0, 2, 0)), void (camera.parent = hero)),
    ],
    [
        "a trailing camera",
        ({ camera, hero, aim, walks }) => {
            walks();
            aim(vector(20, 2, -8), vector(20, 2, 0));
            return () => (camera.position.z += 0.1 * (hero.position.z - 8 - camera.position.z));
        },
    ],
])("the focus of %s keeps to a moving hero, above the floor", async (_, setUp) => {
    const game = await openAsync();
    const trail = setUp(game);
    game.runTo(2, () => ((game.hero.position.z += 0.05), trail?.()));
    expect(Vector3.Distance(game.focus(), game.hero.position)).toBeLessThan(1.5);
    expect(game.focus().y).toBeGreaterThan(0.5);
});

test.each([
    ["at eye level, looking down", ({ aim }) => aim(vector(20, 1.7, -6), vector(20, 0, 0))],
    [
        "in a tall walker, with a scope",
        ({ aim, camera, walks }) => (walks(), aim(vector(20, 3.4, 0), vector(20, 0, 15)), (camera.fov = 0.2)),
    ],
    ["in a headset", ({ aim, camera }) => (aim(vector(0, 20, -9), vector()), (camera.realWorldHeight = 1.7))],
    ["named as the listener", ({ foley, orbit }) => (foley.listeners = [orbit(30)])],
])("a camera %s keeps its ears, while a walker crosses the view", async (_, setUp) => {
    const game = await openAsync();
    setUp(game);
    const passer = game.world.addNode("passer", vector(18, 0, 5));
    game.walks(passer);
    game.runTo(1, () => (passer.position.x += 0.06));
    expect(Vector3.Distance(game.focus(), game.scene.activeCamera.globalPosition)).toBeLessThan(1e-4);
});

test("the focus glides at a change of camera and at a cut", async () => {
    const { orbit, runTo, focus } = await openAsync();
    runTo(0.1);
    const camera = orbit(30);
    const steps = [];
    let last = focus();
    const watch = () => steps.push(Vector3.Distance(last, (last = focus())));
    runTo(1.5, watch);
    expect(focus().x).toBeCloseTo(20, 1);
    camera.target.x = 0;
    runTo(3, watch);
    expect(focus().x).toBeCloseTo(0, 1);
    expect(Math.max(...steps)).toBeLessThan(1.2);
});

test("a body that crosses an overhead view leaves the focus where it is", async () => {
    const { world, aim, runTo, focus } = await openAsync();
    aim(vector(0, 30, -1), vector());
    world.addBox("crate", vector(4, 1, 4), vector(0, 20, 0));
    runTo(1);
    expect(focus().y).toBeCloseTo(1, 1);
});

test("an orbit's target inside a wall is heard from the camera's side of it", async () => {
    const { orbit, solid, runTo, focus } = await openAsync();
    solid({ width: 9, height: 9, depth: 2 }, vector(20, 4, 0));
    orbit(20, vector(20, 2, 0));
    runTo(0.1);
    expect(focus().z).toBeLessThan(-1.2);
});

test("an orbit's target stays behind a wall, and comes up from under the floor", async () => {
    const { orbit, solid, runTo, focus } = await openAsync();
    solid({ width: 9, height: 9, depth: 0.3 }, vector(20, 4, -2));
    const camera = orbit(20);
    runTo(0.1);
    expect(Vector3.Distance(focus(), vector(20, 1, 0))).toBeLessThan(0.1);
    camera.target.set(0, -2, 0);
    runTo(2);
    expect(focus().y).toBeCloseTo(1, 1);
});

test.each([
    ["an orbit", ({ orbit }) => orbit(20)],
    ["an overhead camera", ({ aim }) => aim(vector(20, 20, -3), vector(20, 0, 0))],
])("a cut-away roof muffles nothing for %s, and a wall beside the focus does", async (_, setUp) => {
    const hear = (build) =>
        hearAsync((game) => (setUp(game), build(game)), vector(23, 0, 0), { acoustics: { reverb: 0 } });
    const open = await hear(() => {});
    const roofed = await hear(
        ({ solid }) => (solid({ width: 60, height: 0.3, depth: 60 }, vector(20, 3, 0)).isVisible = false),
    );
    const walled = await hear(({ solid }) => solid({ width: 0.3, height: 30, depth: 60 }, vector(22, 0, 0)));
    expect(roofed.level).toBeCloseTo(open.level, 0);
    expect(walled.level).toBeLessThan(open.level - 6);
});
