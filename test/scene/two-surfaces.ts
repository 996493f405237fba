import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox, PhysicsShapeContainer, PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { FoleyZoneBehavior, SetSurface } from "../../src/index.js";
import { createStage, distinct } from "../steps/stage.js";
import { cube, euler, STATIC, vector } from "../support/world.js";

/** Two blocks whose tops are at y = 0 and which meet at x = 0. */
const halves = (scene, names = ["a", "b"]) =>
    names.map((name, index) => {
        const half = CreateBox(name, { width: 8, height: 1, depth: 8 }, scene);
        half.position.set(8 * index - 4, -0.5, 0);
        half.computeWorldMatrix(true);
        return half;
    });
const solid = (node, shape = new PhysicsShapeMesh(node, node.getScene())) => {
    new PhysicsBody(node, STATIC, false, node.getScene()).shape = shape;
    return node;
};
const floorOf = (scene) => solid(CreateGround("floor", { width: 16, height: 8 }, scene));

/** Each builds wood where x < 0 and stone beyond. */
const LEVELS = {
    "names of nodes": (scene) => halves(scene, ["Wood_Planks.001", "M_ConcreteFloor"]).forEach((half) => solid(half)),
    "extras of invisible colliders": (scene) =>
        halves(scene).forEach((half, index) => {
            solid(half).metadata = { gltf: { extras: { surface: ["wood", "stone"][index] } } };
            half.isVisible = false;
        }),
    "a function of the point": (scene) => SetSurface(floorOf(scene), ({ x }) => (x < 0 ? "wood" : "stone")),
    "sub-meshes": (scene) => {
        const parts = halves(scene);
        parts.forEach((part, index) => (part.material = new StandardMaterial(["Wood", "Stone"][index], scene)));
        expect(
            solid(Mesh.MergeMeshes(parts, true, true, undefined, false, true)).material instanceof MultiMaterial,
        ).toBe(true);
    },
    "child meshes of a compound": (scene) => {
        const root = new Mesh("level", scene);
        const shape = new PhysicsShapeContainer(scene);
        for (const half of halves(scene, ["Wood", "Stone"])) {
            half.parent = root;
            shape.addChildFromParent(root, new PhysicsShapeBox(vector(), euler(), vector(8, 1, 8), scene), half);
        }
        solid(root, shape);
    },
    "a flat invisible zone": (scene) => {
        SetSurface(floorOf(scene), "wood");
        const zone = CreateGround("zone", { width: 8, height: 8 }, scene);
        zone.position.x = 4;
        zone.isVisible = false;
        zone.addBehavior(new FoleyZoneBehavior({ surface: "stone" }), true);
    },
};

export function testEachLevelAt(fps) {
    test.each(Object.keys(LEVELS))(`at ${fps} fps, %s serve steps, hits and slides alike`, async (level) => {
        const stage = await createStage({ fps });
        LEVELS[level](stage.scene);
        const contacts = { hit: [], slide: [], roll: [], step: [] };
        stage.foley.onEventObservable.add((event) => contacts[event.kind].push(event));
        [-2, 2].forEach((x, index) => stage.world.addBox("box", cube(0.3), vector(x, 0.6 + index, 2)));
        stage.world.addBox("puck", cube(0.3), vector(-2, 0.15, -2), { friction: 0.05, velocity: vector(3, 0, 0) });
        stage.addCharacter({ stride: 0.7 }, vector(-2, 0, 0)).walk(2, 2);
        const families = (events, key) => distinct(events, key).map((name) => name?.split(".")[0]);
        const drops = contacts.hit.filter((hit) => hit.node.name === "box");
        expect(families(contacts.step, "surface")).toEqual(["wood", "stone"]);
        expect(families(drops, "striker")).toEqual(["wood", "stone"]);
        expect(families(contacts.slide, "striker")).toEqual(["wood", "stone"]);
    });
}
