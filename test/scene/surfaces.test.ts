import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox, PhysicsShapeContainer } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { currentWorldMatrix } from "../../src/babylon/matrices.js";
import { FoleyZoneBehavior, SetSurface } from "../../src/index.js";
import { surfaceAndConditionAt } from "../../src/scene/precedence.js";
import { createStage, distinct } from "../steps/stage.js";
import { cube, euler, STATIC, vector } from "../support/world.js";
import { useFinder } from "./finder.js";
import { testEachLevelAt } from "./two-surfaces.js";

const setup = useFinder();
const nameAt = (node, point = undefined, part = undefined) =>
    setup.surfaces.find(node, 0, point, vector(0, 1, 0), part)?.name ?? null;
const boxShape = () => new PhysicsShapeBox(vector(), euler(), cube(1), setup.scene);
const addBody = (node, shape) => (new PhysicsBody(node, STATIC, false, setup.scene).shape = shape);

test("each source wins over those before it, and says where the surface came from", () => {
    const mesh = CreateBox("box", {}, setup.scene);
    mesh.parent = setup.world.addNode("room", vector());
    const shape = addBody(mesh, boxShape());
    expect(nameAt(mesh)).toBeNull();
    const extras = (surface) => ({ gltf: { extras: { surface } } });
    const sources = [
        [() => (mesh.name = "Wood_1"), "wood", 'the name of the node "Wood_1", which fits "*wood*"'],
        [() => (mesh.material = new StandardMaterial("Stone")), "stone", 'the name of the material "Stone"'],
        [() => (mesh.material.metadata = extras("a")), "a", 'the glTF extra on the material "Stone"'],
        [() => SetSurface(mesh.material, "b"), "b", 'SetSurface on the material "Stone"'],
        [() => SetSurface(mesh.parent, "c"), "c", 'SetSurface on the ancestor "room"'],
        [() => (mesh.metadata = extras("d")), "d", 'the glTF extra on the node "Wood_1"'],
        [() => SetSurface(mesh, "e"), "e", 'SetSurface on the node "Wood_1"'],
        [() => SetSurface(shape, "f"), "f", 'SetSurface on the physics shape of "Wood_1"'],
        [() => setup.behaviors.set(mesh, "g"), "g", 'the behavior on "Wood_1"'],
    ];
    for (const [apply, name, origin] of sources) {
        apply();
        const found = setup.surfaces.find(mesh, 0);
        expect([found.name, found.origin]).toEqual([name, expect.stringContaining(origin)]);
    }
});

test("clones and instances inherit a tag, and retagging them leaves the original", () => {
    const original = CreateBox("box", {}, setup.scene);
    original.metadata = { health: 3 };
    SetSurface(original, "wood");
    for (const copy of [original.clone("clone"), original.createInstance("instance")]) {
        expect(nameAt(copy)).toBe("wood");
        SetSurface(copy, "metal");
        expect([nameAt(original), nameAt(copy)]).toEqual(["wood", "metal"]);
    }
    SetSurface(original, null);
    expect([nameAt(original), original.metadata.health]).toEqual([null, 3]);
});

test("a cloned material inherits its tag and can be retagged alone", () => {
    const [first, second] = ["a", "b"].map((name) => CreateBox(name, {}, setup.scene));
    first.material = new StandardMaterial("paint");
    SetSurface(first.material, "wood");
    second.material = first.material.clone("copy");
    expect(nameAt(second)).toBe("wood");
    SetSurface(second.material, "metal");
    expect([nameAt(first), nameAt(second)]).toEqual(["wood", "metal"]);
});

test("metadata that is not an object is kept as it is", () => {
    const node = Object.assign(setup.world.addNode("door", vector()), { metadata: "locked" });
    SetSurface(node, "wood");
    expect([nameAt(node), node.metadata]).toEqual(["wood", "locked"]);
});

test("a function gets the point and instance, and a null or a fault passes to the next source", () => {
    const terrain = setup.world.addNode("stone hill", vector());
    SetSurface(terrain, (point, index) => (point.x > 0 ? `snow${index}` : null));
    expect(setup.surfaces.find(terrain, 7, vector(1, 0, 0)).name).toBe("snow7");
    expect(nameAt(terrain, vector(-1, 0, 0))).toBe("stone");
    SetSurface(terrain, () => JSON.parse("{"));
    expect([nameAt(terrain), setup.errors.length]).toEqual(["stone", 1]);
});

test("SetSurface refuses a body, nothing, and a surface that is no name", () => {
    const body = setup.world.addFloor();
    expect(() => SetSurface(body, "wood")).toThrow("pass its shape");
    expect(() => SetSurface(null, "wood")).toThrow("needs a node");
    expect(() => SetSurface(body.transformNode, undefined)).toThrow("needs a name");
});

test("a multi-material mesh gives the material at the point, or of the triangle given", () => {
    const halves = ["wood", "metal"].map((name, index) => {
        const half = CreateGround(name, { width: 2, height: 2, subdivisions: 10 }, setup.scene);
        half.position.x = 2 * index - 1;
        half.material = new StandardMaterial(name);
        return half;
    });
    const level = Mesh.MergeMeshes(halves, true, true, undefined, false, true);
    expect(level.material).toBeInstanceOf(MultiMaterial);
    level.position.x = 10;
    expect([9.9, 10.1].map((x) => nameAt(level, vector(x, 0.1, 0.5)))).toEqual(["wood", "metal"]);
    expect(nameAt(level, vector(9, 0, 0), { faceId: 399 })).toBe("metal");
});

test("a compound gives the child shape at the point, even under another body", () => {
    const compound = new PhysicsShapeContainer(setup.scene);
    const [tagged, plain] = [boxShape(), boxShape()];
    compound.addChild(tagged, vector(-1, 0, 0));
    compound.addChild(plain, vector(1, 0, 0));
    SetSurface(tagged, "metal");
    SetSurface(compound, "wood");
    const node = setup.world.addNode("hammer", vector());
    addBody(node, compound);
    setup.world.addBox("coin", cube(0.1), vector(-1, 0.55, 0));
    setup.world.step(1 / 60);
    expect([-1, 1].map((x) => nameAt(node, vector(x, 0.5, 0)))).toEqual(["metal", "wood"]);
});

test("a body on a model's root gives the child mesh at the point, or the nearest", () => {
    const root = setup.world.addNode("root", vector());
    addBody(root, boxShape());
    for (const [name, x] of Object.entries({ Wood: -1, Metal: 1 })) {
        Object.assign(CreateBox(name, {}, setup.scene), { parent: root, position: vector(x, 0, 0) });
    }
    const points = [vector(-1, 0.5, 0), vector(1, 0.5, 0), vector(2, 3, 0), undefined];
    expect(points.map((point) => nameAt(root, point))).toEqual(["wood", "metal", "metal", "wood"]);
});

test("a body of one part casts no ray", () => {
    const body = setup.world.addFloor();
    SetSurface(body.shape, "wood");
    setup.scene.getPhysicsEngine().raycastToRef = () => {
        throw new Error("cast a ray");
    };
    expect(nameAt(body.transformNode, vector())).toBe("wood");
});

test("a world matrix follows a parent moved since the last render, and is not recomputed otherwise", () => {
    const mesh = CreateBox("box", {}, setup.scene);
    mesh.parent = setup.world.addNode("parent", vector());
    setup.world.step(1 / 60);
    mesh.parent.position.x = 2;
    const { updateFlag } = currentWorldMatrix(mesh);
    expect(currentWorldMatrix(mesh).getTranslation().x).toBe(2);
    expect(currentWorldMatrix(mesh).updateFlag).toBe(updateFlag);
});

describe("precedence", () => {
    const ZONE = { surface: { name: "mud" }, condition: "icy" };
    const spot = { node: {}, point: vector() };

    test.each([
        ["ground outside zones", null, spot, null, "wood", "wet"],
        ["ground in a zone", ZONE, spot, null, "mud", "icy"],
        ["ground in a zone with only a condition", { condition: "icy" }, spot, null, "wood", "icy"],
        ["ground in a zone with only a surface", { surface: ZONE.surface }, spot, null, "mud", "wet"],
        ["nothing in a zone", ZONE, { ...spot, node: null }, null, "mud", "icy"],
        ["a prop in a zone", ZONE, { ...spot, isMover: true }, null, "wood", "icy"],
        ["a node with no point", ZONE, { node: {} }, null, "wood", "wet"],
        ["ground under a walker with its own condition", ZONE, spot, "dry", "mud", "dry"],
    ])("the surface and condition of %s", (_, zone, touched, ownCondition, name, condition) => {
        const world = { surfaces: { zonesAt: () => zone, find: () => ({ name: "wood" }) }, condition: () => "wet" };
        expect(surfaceAndConditionAt(world, touched, ownCondition)).toEqual({ surface: { name }, condition });
    });
});

testEachLevelAt(60);

test.each([true, false])("a surface changed under a walker is heard at once (physics: %s)", async (physics) => {
    const stage = await createStage({ physics });
    const ground = stage.addGround("snow");
    const { walk } = stage.addWalker({ stride: 1 });
    expect(distinct(walk(1, 2), "surface")).toEqual(["snow"]);
    SetSurface(ground, "mud");
    expect(distinct(walk(1, 2), "surface")).toEqual(["mud"]);
});

test("of two walkers, only the one that spawns or teleports under a roof is dry", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    stage.foley.condition = "wet";
    CreateBox("shelter", { size: 4 }, stage.scene).addBehavior(new FoleyZoneBehavior({ condition: "dry" }), true);
    const walkers = [0, 30].map((x) => stage.addWalker({ mode: "manual" }, vector(x, 0, 0)));
    walkers.forEach(({ behavior }) => behavior.step());
    walkers.forEach(({ node }) => (node.position.x = 30 - node.position.x));
    walkers.forEach(({ behavior }) => behavior.step());
    expect(stage.events.map((step) => step.condition)).toEqual(["dry", "wet", "wet", "dry"]);
});
