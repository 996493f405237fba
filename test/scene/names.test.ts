import { AxesViewer } from "@babylonjs/core/Debug/axesViewer.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import {
    PhysicsShapeBox,
    PhysicsShapeContainer,
    PhysicsShapeMesh,
    PhysicsShapeSphere,
} from "@babylonjs/core/Physics/v2/physicsShape.js";

import { FootstepBehavior, SetSurface } from "../../src/index.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, euler, STATIC, vector } from "../support/world.js";

function meshNamed(scene, name, materialName?, textureUrl?) {
    const mesh = CreateBox(name, {}, scene);
    if (materialName) {
        mesh.material = new StandardMaterial(materialName, scene);
        mesh.material.diffuseTexture = textureUrl ? new Texture(textureUrl, scene) : null;
    }
    return mesh;
}

describe("a name that no layer knows", () => {
    async function dropAsync(floorName, propName, options = {}) {
        const { world, events, finishAsync } = await openStudioAsync({ seconds: 0.8, ...options });
        SetSurface(world.addFloor().transformNode, floorName);
        SetSurface(world.addBox("prop", cube(0.3), vector(0, 0.6, 1), { mass: 4 }).transformNode, propName);
        return { audio: (await finishAsync()).mono, hit: events[0] };
    }

    test("sounds as the surface that it suggests, on both sides, and the event keeps it", async () => {
        const [given, plain] = [await dropAsync("concrete", "Oak"), await dropAsync("stone", "wood")];
        expect(given.hit).toMatchObject({ surface: "Oak", striker: "concrete" });
        expect(given.audio).toEqual(plain.audio);
        expect(given.audio).not.toEqual((await dropAsync("lava", "Oak")).audio);
    });

    test.each([
        ["declares it", { surfaces: { concrete: { tags: ["mine"] } } }],
        ["uses it in a row", { hits: [{ surface: "concrete", tags: ["mine"] }] }],
    ])("is left alone once a layer %s", async (_, json) => {
        const { foley } = await openStudioAsync();
        const query = { kind: "step", surface: "concrete" };
        expect(foley.resolve(query).soundRow.surface).toBe("stone");
        expect(foley.resolve(query).trace[0]).toMatch(/"concrete".*sounds as "stone"/);
        await foley.loadDatabaseAsync({ version: 1, ...json });
        expect(foley.resolve(query).soundRow.surface).toBeUndefined();
    });
});

test.each([
    ["Cube", "Material.001", "textures/old%20bricks_diff.png?v=wood", "stone"],
    ["Cube", "Material.001", "wood/colormap.png", null],
    ["Cube", "Material.001", "data:image/png;base64,AAAA/tin", null],
    ["Cube", "Oak", "bricks.png", "wood"],
    ["Cube", "Chair", "steel.png", "metal"],
    ["Metal_Chair", "Chair", undefined, "metal"],
    ["WaterWheel", "Wheel", undefined, "wood"],
    ["Crate", "Material.001", "pond_atlas.png", "wood"],
    ["Bottle", "Chair", undefined, "wood"],
    ["cone001", "Material #197", "vehicleTexture.jpg", null],
    ["Cube.014", "Material #197", "vehicleTexture.jpg", "metal"],
    ["cone001", "Material #197", "rubber.jpg", "rubber"],
])("the node %s with the material %s and the texture %s is %s", async (name, material, texture, surface) => {
    const { world, foley } = await openStudioAsync();
    expect(foley.getSurface(meshNamed(world.scene, name, material, texture))).toBe(surface);
});

test("an image inside a GLB counts by its own name, not the file's", async () => {
    const { world, foley } = await openStudioAsync();
    const mesh = meshNamed(world.scene, "Cube", "Material.001", "data:levels/wood_cabin.glb#image0");
    mesh.material.diffuseTexture.getInternalTexture().label = "carpet_red";
    expect(foley.getSurface(mesh)).toBe("carpet");
});

test("a mesh with an empty name takes its ancestor's, and follows a change of either", async () => {
    const { world, foley } = await openStudioAsync();
    const mesh = meshNamed(world.scene, "Cube.014");
    mesh.parent = new TransformNode("Group_2", world.scene);
    const top = (mesh.parent.parent = new TransformNode("Table", world.scene));
    expect(foley.getSurface(mesh)).toBe("wood");
    top.name = "Lake";
    expect(foley.getSurface(mesh)).toBeNull();
    top.name = "Truck";
    expect(foley.getSurface(mesh)).toBe("metal");
    mesh.name = "Cargo";
    expect(foley.getSurface(mesh)).toBeNull();
});

test.each([
    ["a mesh", 2],
    ["a mesh", null],
    ["a model's root", 2],
])("the arrows of an AxesViewer on %s, in the rendering group %s, give it no surface", async (holder, group) => {
    const { world, foley } = await openStudioAsync();
    const { scene } = world;
    const slab = CreateBox("slab", { size: 2, height: 0.01 }, scene);
    const node = holder === "a mesh" ? slab : (slab.parent = new TransformNode("root", scene));
    new PhysicsBody(node, STATIC, false, scene).shape = new PhysicsShapeMesh(slab, scene);
    const axes = new AxesViewer(scene, 1, group);
    [axes.xAxis, axes.yAxis, axes.zAxis].forEach((axis) => (axis.parent = node));
    const onArrow = vector(0.5, 0, 0);
    expect(foley.getSurface(node, onArrow)).toBeNull();
    axes.xAxis.name = "plank";
    expect(foley.getSurface(node, onArrow)).toBe(node === slab && group ? null : "wood");
});

test("clear, polished things are glass, unless they lie flat or name their stuff", async () => {
    const { world, foley } = await openStudioAsync();
    const surfaceOf = (name, looks, height = 1) => {
        const mesh = CreateBox(name, { height }, world.scene);
        mesh.material = Object.assign(new PBRMaterial("Material.001", world.scene), looks);
        return foley.getSurface(mesh);
    };
    const clear = { alpha: 0.3, roughness: 0.05 };
    expect([surfaceOf("Cube", clear), surfaceOf("Cup", clear), surfaceOf("Ice", clear)]).toEqual([
        "glass",
        "glass",
        "ice",
    ]);
    expect(surfaceOf("Plane", clear, 0.001)).toBeNull();
    expect(surfaceOf("Cube", { alpha: 0.3, roughness: 1 })).toBeNull();
    expect(surfaceOf("Cube", { metallic: 1, roughness: 0 })).toBeNull();
});

test("auditSurfaces gives each guess its reason, and leaves out what the game states", async () => {
    const { world, foley } = await openStudioAsync();
    const addBall = (name, restitution) => {
        const body = world.addBox(name, cube(1), vector());
        body.shape = new PhysicsShapeSphere(vector(), 0.5, world.scene);
        body.shape.material = { restitution };
        return body.transformNode;
    };
    addBall("bouncy", 0.9);
    addBall("dull", 0.2);
    addBall("marble", 0.9);
    SetSurface(addBall("stated", 0.9), "metal");
    expect(foley.auditSurfaces().map(({ node, surface, reason }) => [node.name, surface, reason])).toEqual([
        ["bouncy", "rubber", expect.stringContaining("bouncy ball")],
        ["dull", null, expect.stringContaining("nothing")],
        ["marble", "stone", 'the name of the node "marble", which fits "marble"'],
    ]);
});

test("audit lists what can be touched and has no surface, until it gets one", async () => {
    const { world, foley } = await openStudioAsync();
    const { scene } = world;
    const audit = () => foley.audit().map(({ node, materialName }) => `${node.name}: ${materialName}`);
    const block = world.addBox("block", cube(1), vector(9, 0, 0), { motion: STATIC }).transformNode;
    world.addBox("crate", cube(1), vector(12, 0, 0));
    world.addBox("sensor", cube(1), vector(15, 0, 0)).shape.isTrigger = true;
    new PhysicsCharacterController(vector(20, 0, 0), { capsuleHeight: 2, capsuleRadius: 0.3 }, scene);
    meshNamed(scene, "scenery", "Paint").position.x = -9;

    const halves = meshNamed(scene, "halves");
    halves.checkCollisions = true;
    halves.position.x = -12;
    halves.material = new MultiMaterial("both", scene);
    halves.material.subMaterials = ["Oak", "Blue"].map((name) => new StandardMaterial(name, scene));
    halves.subMeshes = [];
    [0, 1].forEach((index) => new SubMesh(index, 0, 24, 18 * index, 18, halves));

    const root = new TransformNode("compound", scene);
    const compound = new PhysicsShapeContainer(scene);
    for (const [x, name] of ["tagged", "untagged"].entries()) {
        Object.assign(meshNamed(scene, name), { parent: root, position: vector(2 * x, 0, 0) }).computeWorldMatrix(true);
        const child = new PhysicsShapeBox(vector(2 * x, 0, 0), euler(), cube(1), scene);
        SetSurface(child, x === 0 ? "metal" : null);
        compound.addChild(child);
    }
    new PhysicsBody(root, STATIC, false, scene).shape = compound;
    world.step(1 / 60);
    expect(audit()).toEqual(["halves: Blue", "block: null", "untagged: null"]);

    meshNamed(scene, "hero").addBehavior(new FootstepBehavior());
    SetSurface(block, (point) => (point.y > 5 ? "snow" : null));
    SetSurface(root, "lava");
    expect(audit()).toEqual(["scenery: Paint", "halves: Blue"]);
});

test("a row that can do nothing gets one warning", async () => {
    const [warnings, realWarn] = [[], Logger.Warn];
    Logger.Warn = (message) => warnings.push(message);
    try {
        const steps = [{ surface: "wood", tags: ["creaks"] }, { volume: 0.1 }, { surface: "sand", silent: true }];
        (await openStudioAsync({ database: { version: 1, steps } })).runTo(0.2);
    } finally {
        Logger.Warn = realWarn;
    }
    expect(warnings).toEqual([expect.stringMatching(/steps\[1\].* does nothing/)]);
});
