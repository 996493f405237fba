import "@babylonjs/core/Loading/Plugins/babylonFileLoader.js";
import { AppendSceneAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/colorCurves.js";
import "@babylonjs/core/Materials/imageProcessingConfiguration.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreateGoldberg } from "@babylonjs/core/Meshes/Builders/goldbergBuilder.js";
import "@babylonjs/core/Meshes/goldbergMesh.js";
import "@babylonjs/core/Meshes/groundMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SceneSerializer } from "@babylonjs/core/Misc/sceneSerializer.js";
// In Babylon 9.0, a mesh in a scene with physics cannot be saved without it.
import "@babylonjs/core/Physics/physicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";

import { FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { animateByEngineTime } from "../support/rigs.js";
import { between, peak } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { appendAsync, loadAsync, writeLevel } from "./level.js";

const SHARING = [
    { name: "A", extras: { surface: "metal", foleyMovable: { volume: 0.5 } } },
    { name: "B", extras: { surface: "glass", foleyMovable: { volume: 0.25 } } },
    { name: "C" },
    { name: "D" },
];
const SHARING_READS = [["metal", 0.5], ["glass", 0.25], [null], ["sand", 2]];

function read({ foley, world }, prefix = "") {
    return SHARING.map(({ name }) => world.scene.getNodeByName(prefix + name)).map((node) => [
        foley.getSurface(node),
        ...node.behaviors.map(({ volume }) => volume),
    ]);
}

function tuneD(nodes) {
    const node = nodes.find(({ name }) => name === "D");
    SetSurface(node, "sand");
    node.addBehavior(new MovableSoundBehavior({ volume: 2 }), true);
}

async function reloadAsync({ world }) {
    const saved = JSON.stringify(SceneSerializer.Serialize(world.scene));
    const studio = await openStudioAsync();
    await AppendSceneAsync(`data:${saved}`, studio.world.scene, { pluginExtension: ".babylon" });
    await studio.foley.whenReadyAsync();
    return studio;
}

test("an extra stays on its node, while SetSurface on a source reaches its instances", async () => {
    const studio = await openStudioAsync();
    const { foley, world } = studio;
    await appendAsync(world.scene, writeLevel(SHARING));
    tuneD(world.scene.meshes);
    await foley.whenReadyAsync();
    expect(read(studio)).toEqual(SHARING_READS);
    expect(read(await reloadAsync(studio))).toEqual(SHARING_READS);
    const [a, b, c] = ["A", "B", "C"].map((name) => world.scene.getMeshByName(name));
    const copies = [a.createInstance("a"), b.clone("b"), c.clone("c")];
    await foley.whenReadyAsync();
    expect(copies.map((copy) => foley.getSurface(copy))).toEqual(["metal", "glass", null]);
    expect(copies.map((copy) => copy.behaviors[0]?.volume)).toEqual([0.5, 0.25, undefined]);
    SetSurface(a, "wood");
    expect([a, b, c].map((node) => foley.getSurface(node))).toEqual(["wood", "glass", "wood"]);
});

test.each([true, false])("marks survive instantiating (doNotInstantiate: %s) and saving", async (doNotInstantiate) => {
    const studio = await openStudioAsync();
    const container = await loadAsync(studio.world.scene, writeLevel(SHARING));
    tuneD(container.meshes);
    if (!doNotInstantiate) {
        // Babylon saves an instance only with its source.
        container.addAllToScene();
    }
    container.instantiateModelsToScene((name) => `new ${name}`, false, { doNotInstantiate });
    await studio.foley.whenReadyAsync();
    expect(read(studio, "new ")).toEqual(SHARING_READS);
    expect(read(await reloadAsync(studio), "new ")).toEqual(SHARING_READS);
});

test("each copy of a character steps to its own clips, once, whoever adds the walker", async () => {
    const { world, foley, events, errors, runTo } = await openStudioAsync();
    animateByEngineTime(world.scene);
    world.addFloor();
    const container = await loadAsync(world.scene, writeLevel([], { name: "Guard" }));
    const template = container.transformNodes.find(({ name }) => name === "Guard");
    template.addBehavior(new FootstepBehavior({ animationGroups: container.animationGroups, striker: "boot" }), true);
    const copies = [0, 1, 2, 3, 4].map((index) => container.instantiateModelsToScene((name) => `${name}${index}`));
    const add = (index, node = world.scene.getNodeByName(`Guard${index}`)) =>
        node.addBehavior(new FootstepBehavior({ animationGroups: copies[index].animationGroups, striker: "heel" }));
    add(1);
    await foley.whenReadyAsync();
    add(2);
    add(3, copies[3].rootNodes[0]);
    await foley.whenReadyAsync();
    copies
        .slice(0, 4)
        .forEach((copy, index) => copy.animationGroups.find((g) => g.name === `walk${index}`).start(true));
    runTo(2);
    const strikers = copies.map(({ rootNodes: [root] }) =>
        events.filter(({ node }) => node === root || node.isDescendantOf(root)).map(({ striker }) => striker),
    );
    const count = strikers[0].length;
    expect(count).toBeGreaterThanOrEqual(3);
    expect(strikers).toEqual([...["boot", "heel", "heel", "heel"].map((name) => Array(count).fill(name)), []]);
    expect(world.scene.getNodeByName("Guard2").behaviors).toHaveLength(1);
    expect(errors).toEqual([]);
});

test("a copy takes the clip and the feet that were named, not others whose names end alike", async () => {
    const { world, foley, errors } = await openStudioAsync();
    const foleyFootsteps = { animationGroups: ["walk"], feet: ["LeftFoot"] };
    const container = await loadAsync(world.scene, writeLevel([], { name: "Guard", extras: { foleyFootsteps } }));
    const { animationGroups, transformNodes } = container;
    animationGroups.unshift(animationGroups.find(({ name }) => name === "walk").clone("crouch_walk"));
    transformNodes.find(({ name }) => name === "LeftFoot").parent.name = "Pole_LeftFoot";
    container.instantiateModelsToScene();
    await foley.whenReadyAsync();
    const [{ groups, namedFeet }] = world.scene.getNodeByName("Clone of Guard").behaviors;
    expect([...groups, ...namedFeet].map(({ name }) => name)).toEqual(["Clone of walk", "Clone of LeftFoot"]);
    expect(errors).toEqual([]);
});

test("a saved scene has the options as they are now, without functions or removed behaviors", async () => {
    const studio = await openStudioAsync();
    const { scene } = studio.world;
    const extras = { foleyZone: true };
    await appendAsync(
        scene,
        writeLevel([{ name: "Box", extras }], { name: "Guard", extras: { foleyFootsteps: true } }),
    );
    await studio.foley.whenReadyAsync();
    const box = scene.getNodeByName("Box");
    box.removeBehavior(box.behaviors[0]);
    box.addBehavior(new MovableSoundBehavior({ slideAngle: () => 5, state: "lid" }), true);
    scene.getNodeByName("Guard").behaviors[0].striker = "boot";
    const loaded = await reloadAsync(studio);
    const behaviorsOf = (name) => loaded.world.scene.getNodeByName(name).behaviors;
    expect(behaviorsOf("Box")).toEqual([expect.objectContaining({ slideAngle: null, state: "lid" })]);
    const [walker] = behaviorsOf("Guard");
    expect([walker.striker, walker.mode, walker.feet.length]).toEqual(["boot", "animation", 2]);
    expect(loaded.errors).toEqual([]);
});

test("a container's zones, walkers and loops leave the scene with it, and return", async () => {
    const { world, foley, events, runTo, finishAsync } = await openStudioAsync({ seconds: 4 });
    const floor = world.addFloor().transformNode;
    const boxes = [
        { name: "Crate", translation: [0, 0.5, 2], extras: { surface: "wood" } },
        { name: "Mud", translation: [0, 0, -5] },
        { name: "Drawer", extras: { foleyMovable: { source: "motion" } } },
        { name: "Robot", translation: [5, 0, 0], extras: { foleyFootsteps: { mode: "interval", interval: 0.2 } } },
    ];
    const container = await loadAsync(world.scene, writeLevel(boxes));
    const [crate, mud, drawer, robot] = boxes.map(({ name }) => container.meshes.find((mesh) => mesh.name === name));
    mud.addBehavior(new FoleyZoneBehavior({ surface: "mud" }), true);
    const ground = () => foley.getSurface(floor, vector(0, 0, -5));
    expect(ground()).not.toBe("mud");
    container.addAllToScene();
    crate.setParent(null);
    const { body } = new PhysicsAggregate(crate, PhysicsShapeType.BOX, { mass: 5, friction: 0.1 }, world.scene);
    await foley.whenReadyAsync();
    const move = () => {
        body.setLinearVelocity(vector(1, 0, 0));
        drawer.position.z += 0.01;
        robot.position.z += 0.02;
    };
    const heardUntil = (time) => {
        events.length = 0;
        runTo(time, move);
        return [...new Set(events.filter(({ phase }) => phase !== "stop").map(({ node }) => node.name))].sort();
    };
    expect([heardUntil(1), ground()]).toEqual([["Crate", "Drawer", "Robot"], "mud"]);
    container.removeAllFromScene();
    expect(ground()).not.toBe("mud");
    expect(heardUntil(3)).toEqual([]);
    container.addAllToScene();
    expect([heardUntil(4), ground()]).toEqual([["Crate", "Drawer", "Robot"], "mud"]);
    const { mono } = await finishAsync();
    expect(peak(between(mono, 2, 3))).toBeLessThan(1e-4);
    expect(peak(between(mono, 3.3, 4))).toBeGreaterThan(0.003);
});

test("SetSurface leaves metadata to the game, and copies and saves keep the surface", async () => {
    const studio = await openStudioAsync();
    const { foley, world } = studio;
    const box = CreateBox("box", {}, world.scene);
    const metadata = (box.metadata = { health: 3 });
    const earlier = box.clone("earlier");
    SetSurface(box, "wood");
    metadata.health = 2;
    expect(box.metadata).toBe(metadata);
    expect(box.serialize().metadata).toEqual({ health: 2, foleySurface: "wood" });
    box.metadata = { health: 1 };
    const node = world.addNode("node", vector());
    SetSurface(node, "glass");
    earlier.material = new StandardMaterial("paint", world.scene);
    SetSurface(earlier.material, "metal");
    const nodes = [box, box.clone("a").clone("b"), new Mesh("c", world.scene, null, box), node.clone("d"), earlier];
    const surfaces = ["wood", "wood", "wood", "glass", "metal"];
    expect(nodes.map((each) => foley.getSurface(each))).toEqual(surfaces);
    const loaded = await reloadAsync(studio);
    expect(nodes.map(({ name }) => loaded.foley.getSurface(loaded.world.scene.getNodeByName(name)))).toEqual(surfaces);
});

test("grounds and Goldberg meshes, whose serialize returns nothing, are saved with their marks", async () => {
    const studio = await openStudioAsync();
    const { scene } = studio.world;
    for (const mesh of [CreateGround("A", {}, scene), CreateGoldberg("B", {}, scene)]) {
        SetSurface(mesh, "gravel");
        mesh.addBehavior(new FoleyZoneBehavior({ priority: 3 }), true);
    }
    const { foley, world } = await reloadAsync(studio);
    const loaded = ["A", "B"].map((name) => world.scene.getNodeByName(name));
    expect(loaded.map((mesh) => [foley.getSurface(mesh), mesh.behaviors[0].priority])).toEqual(
        Array(2).fill(["gravel", 3]),
    );
});

test.each([true, false])(
    "instantiateHierarchy (doNotInstantiate: %s) copies added behaviors",
    async (doNotInstantiate) => {
        const { world, foley } = await openStudioAsync();
        const root = world.addNode("root", vector());
        const box = CreateBox("box", {}, world.scene);
        const instance = box.createInstance("instance");
        instance.parent = box.parent = root;
        [root, box, instance].forEach((node, volume) => node.addBehavior(new MovableSoundBehavior({ volume }), true));
        const copies = [];
        root.instantiateHierarchy(null, { doNotInstantiate }, (_, copy) => copies.push(copy));
        await foley.whenReadyAsync();
        expect(copies.map((copy) => copy.behaviors[0]?.volume)).toEqual([0, 1, 2]);
    },
);

test("a plain copy gets no behavior that was added in code, and so makes no steps", async () => {
    const { world, foley, events, runTo } = await openStudioAsync();
    const robot = CreateBox("robot", {}, world.scene);
    robot.parent = world.addNode("holder", vector());
    SetSurface(robot, "metal");
    robot.addBehavior(new FootstepBehavior({ mode: "interval", interval: 0.2 }), true);
    robot.addBehavior(new MovableSoundBehavior({ volume: 2 }), true);
    const copies = [robot.parent.clone("a").getChildren()[0], robot.clone("b"), robot.createInstance("c")];
    copies.push(robot.clone(), new Mesh("d", world.scene, null, robot));
    // The names that Babylon gives to the copies of a model.
    copies.push(robot.clone("Clone of robot", null, true), robot.createInstance("instance of robot"));
    await foley.whenReadyAsync();
    runTo(1, () => [robot, ...copies].forEach((node) => (node.position.z += 0.02)));
    expect(copies.map((copy) => [foley.getSurface(copy), copy.behaviors.length])).toEqual(Array(7).fill(["metal", 0]));
    expect([...new Set(events.map(({ node }) => node.uniqueId))]).toEqual([robot.uniqueId]);
});
