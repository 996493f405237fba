// Checks of what src/babylon takes for granted about Babylon. A ragdoll's limbs are in test/blows/ragdoll.test.ts.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { isCharacterCapsule } from "../../src/babylon/given-names.js";
import { currentWorldMatrix, liveMatricesOf } from "../../src/babylon/matrices.js";
import { editsOf, stopFollowingEdits } from "../../src/babylon/vertex-edits.js";
import { vector } from "../support/world.js";
import { useFinder } from "./finder.js";

const setup = useFinder();

test("a character controller's node is told from the game's own", () => {
    setup.world.addNode("hero", vector());
    new PhysicsCharacterController(vector(), { capsuleHeight: 1.8 }, setup.scene);
    expect(setup.scene.transformNodes.map(isCharacterCapsule)).toEqual([false, true]);
});

test("a world matrix is computed again between renders only if the node has moved", () => {
    const box = CreateBox("box", {}, setup.scene);
    setup.world.step(1 / 60);
    let computed = 0;
    box.onAfterWorldMatrixUpdateObservable.add(() => computed++);
    expect([currentWorldMatrix(box).m[12], computed]).toEqual([0, 0]);
    box.position.x = 3;
    expect([currentWorldMatrix(box).m[12], computed]).toEqual([3, 1]);
});

test("a node follows a parent that has moved, and leaves the matrices of its relatives alone", () => {
    const [parent, box, sibling] = [0, 1, 2].map(() => CreateBox("box", {}, setup.scene));
    box.parent = sibling.parent = parent;
    setup.world.step(1 / 60);
    box.position.x = 3;
    expect([currentWorldMatrix(box).m[12], sibling.isSynchronized()]).toEqual([3, true]);
    parent.position.x = 1;
    expect([box, sibling].map((node) => currentWorldMatrix(node).m[12])).toEqual([4, 1]);
    expect(box.isSynchronized()).toBe(true);
});

test("thin instances' matrices are those that the game writes", () => {
    const box = CreateBox("box", {}, setup.scene);
    const buffer = new Float32Array(Matrix.Identity().m);
    box.thinInstanceSetBuffer("matrix", buffer);
    buffer[12] = 7;
    expect(liveMatricesOf(box)[12]).toBe(7);
});

test("edits to positions are counted, and the game gets its own callback back", () => {
    const box = CreateBox("box", { updatable: true }, setup.scene);
    const kinds = [];
    const own = (box.geometry.onGeometryUpdated = (_, kind) => kinds.push(kind));
    const edits = editsOf(box.geometry);
    const before = edits.count;
    ["position", "uv"].forEach((kind) => box.updateVerticesData(kind, box.getVerticesData(kind)));
    expect([edits.count - before, kinds]).toEqual([1, ["position", "uv"]]);
    stopFollowingEdits(setup.scene);
    expect(box.geometry.onGeometryUpdated).toBe(own);
});
