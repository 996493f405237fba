import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Ray } from "@babylonjs/core/Culling/ray.core.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import "@babylonjs/core/Meshes/instancedMesh.js";
import { jest } from "@jest/globals";

import { SetSurface } from "../../src/index.js";
import { Indexes } from "../../src/scene/indexes.js";
import { meshIndexOf } from "../../src/scene/mesh-index.js";
import { castAtMeshes } from "../../src/scene/mesh-ray.js";
import { Segment } from "../../src/scene/geometry/segment.js";
import { TriangleTree } from "../../src/scene/geometry/triangle-tree.js";
import { createRandom } from "../support/random.js";
import { cube, vector } from "../support/world.js";
import { useFinder } from "./finder.js";

const setup = useFinder();

const cast = (from, to) =>
    castAtMeshes(
        meshIndexOf(setup.scene)
            .along(from, to)
            .filter((mesh) => mesh.isEnabled()),
        from,
        to,
    );
const castDown = (x, z = 0) => cast(vector(x, 5, z), vector(x, -5, z));

/** The distance to the nearest of every triangle of every enabled mesh. */
function castByBruteForce(from, to) {
    const ray = new Ray(from, to.subtract(from).normalize(), Vector3.Distance(from, to), 1e-9);
    let nearest = Infinity;
    for (const mesh of setup.scene.meshes.filter((each) => each.isEnabled())) {
        const [positions, indices] = [mesh.getVerticesData("position"), mesh.getIndices()];
        const world = mesh.getWorldMatrix();
        const corner = (at) => Vector3.TransformCoordinates(Vector3.FromArray(positions, indices[at] * 3), world);
        for (let at = 0; at < indices.length; at += 3) {
            const distance = ray.intersectsTriangle(corner(at), corner(at + 1), corner(at + 2))?.distance ?? -1;
            nearest = distance >= 0 ? Math.min(nearest, distance) : nearest;
        }
    }
    return nearest;
}

/** Small meshes far from the test's own, so that the few checks of each frame cannot hide a change that was missed. */
function addCrowd(count = 200) {
    const source = CreateBox("far", { size: 1 }, setup.scene);
    source.position.y = -500;
    source.isVisible = false;
    for (let index = 0; index < count; index++) {
        const copy = source.clone("far");
        copy.position.x = index;
    }
}

function shiftVertices(mesh, shift, updateExtends) {
    const positions = mesh.getVerticesData("position");
    positions.forEach((value, at) => (positions[at] = value + shift.asArray()[at % 3]));
    mesh.updateVerticesData("position", positions, updateExtends);
}

const CHANGES = {
    adds: (_, { add }) => add(),
    "adds an instance of": (mesh, { place }) => ((mesh.sourceMesh ?? mesh).createInstance("copy").position = place()),
    disposes: (mesh) => mesh.dispose(true),
    removes: (mesh) => setup.scene.removeMesh(mesh),
    "removes and adds": (mesh, { place }) => {
        setup.scene.removeMesh(mesh);
        mesh.position = place();
        setup.scene.addMesh(mesh);
    },
    "disables or enables": (mesh, { place }) => {
        mesh.setEnabled(!mesh.isEnabled(false));
        mesh.position = place();
    },
    "re-parents": (mesh, { parent }) => (mesh.parent = mesh.parent ? null : parent),
    "moves the parent of": (mesh, { parent, place }) => {
        mesh.parent = parent;
        parent.position = place();
    },
    moves: (mesh, { place }) => ([mesh.position, mesh.rotation] = [place(), place()]),
    scales: (mesh, { between }) => mesh.scaling.set(between(0.2, 6), between(0.2, 6), -between(0.2, 6)),
    freezes: (mesh, { place }) => {
        mesh.position = place();
        mesh.freezeWorldMatrix();
        mesh.position = place();
    },
    "edits, with new extents,": (mesh, { place }) => shiftVertices(mesh.sourceMesh ?? mesh, place(), true),
    "edits, without new extents,": (mesh, { place }) => shiftVertices(mesh.sourceMesh ?? mesh, place(), false),
};

test.each([...Object.keys(CHANGES), "does all that to"])("rays equal brute force as the game %s meshes", (name) => {
    const { scene, world } = setup;
    const { between } = createRandom(name);
    const pick = (list) => list[Math.floor(between(0, list.length))];
    const place = () => vector(between(-9, 9), between(-9, 9), between(-9, 9));
    const add = () => {
        const size = between(0.2, 4);
        const mesh = pick([
            () => CreateBox("near", { size, updatable: true }, scene),
            () => CreateGround("near", { width: size, height: size, subdivisions: 6, updatable: true }, scene),
        ])();
        [mesh.position, mesh.rotation] = [place(), place()];
    };
    Array.from({ length: 24 }, add);
    addCrowd();
    const tools = { add, place, between, parent: world.addNode("parent", place()) };
    const near = () => scene.meshes.filter((mesh) => mesh.name !== "far");
    let hits = 0;
    castDown(0);
    for (let frame = 0; frame < 10; frame++) {
        const changed = pick(near());
        (CHANGES[name] ?? pick(Object.values(CHANGES)))(changed, tools);
        world.step(1 / 60);
        for (const target of [changed, near().at(-1), pick(near())]) {
            const positions = target.getVerticesData("position") ?? Array(9).fill(0);
            const corner = (at) => Vector3.FromArray(positions, 3 * (target.getIndices()?.[at] ?? at));
            const middle = corner(0)
                .add(corner(1))
                .add(corner(2))
                .scale(1 / 3);
            const through = Vector3.TransformCoordinates(middle, target.getWorldMatrix());
            const reach = place();
            const [from, to] = [through.add(reach), through.subtract(reach)];
            const hit = cast(from, to);
            expect(hit ? Vector3.Distance(from, hit.point) : Infinity).toBeCloseTo(castByBruteForce(from, to), 2);
            hits += Number(!!hit);
        }
    }
    expect(hits).toBeGreaterThan(10);
});

test("a mesh is found before its first render, and thin instances from the next frame", () => {
    addCrowd();
    expect(castDown(0)).toBeNull();
    const [box, moved] = [0, 1].map(() => CreateBox("box", { size: 1 }, setup.scene));
    box.thinInstanceAdd(Matrix.Identity());
    moved.position.x = 10;
    expect([castDown(10)?.node === moved, castDown(0)?.node === box]).toEqual([true, true]);
    box.thinInstanceAdd(Matrix.Translation(30, 0, 0));
    setup.world.step(1 / 60);
    expect(castDown(30).instanceIndex).toBe(1);
});

test("a move that Babylon does not report is found within a few frames", () => {
    const box = CreateBox("box", { size: 1 }, setup.scene);
    addCrowd(126);
    expect(castDown(0).node).toBe(box);
    box.freezeWorldMatrix(Matrix.Translation(30, 0, 0));
    Array.from({ length: 10 }, () => setup.world.step(1 / 60));
    expect(castDown(30).node).toBe(box);
});

test("the first ray after a quiet second measures no mesh that is far from it", () => {
    addCrowd();
    castDown(0);
    Array.from({ length: 60 }, () => setup.world.step(1 / 60));
    const reads = setup.scene.meshes.map((mesh) => jest.spyOn(mesh, "getBoundingInfo"));
    expect(castDown(0)).toBeNull();
    expect(reads.flatMap(({ mock }) => mock.calls)).toHaveLength(0);
});

test("a skinned mesh is not measured as it moves, until it has lost its skeleton", () => {
    const skin = CreateBox("skin", {}, setup.scene);
    skin.skeleton = new Skeleton("skeleton", "skeleton", setup.scene);
    const index = meshIndexOf(setup.scene);
    const measuresAfterMove = () => {
        index.update();
        index.onMeasured = jest.fn();
        skin.position.x++;
        skin.computeWorldMatrix(true);
        index.update();
        return index.onMeasured.mock.calls.length;
    };
    expect(measuresAfterMove()).toBe(0);
    skin.skeleton = null;
    setup.world.step(1 / 60);
    expect([measuresAfterMove(), castDown(2)?.node]).toEqual([1, skin]);
});

test("the game's own onGeometryUpdated is called, whether it was set before or after", () => {
    const ground = CreateGround("ground", { updatable: true }, setup.scene);
    for (const height of [1, 2]) {
        const kinds = [];
        ground.geometry.onGeometryUpdated = (_, kind) => kinds.push(kind);
        castDown(0.1);
        shiftVertices(ground, vector(0, 1, 0), false);
        expect(castDown(0.1).point.y).toBeCloseTo(height);
        expect(kinds).toEqual(["position"]);
    }
});

test("a triangle tree gives the same triangle at every stage of its building", () => {
    const ground = CreateGround("ground", { width: 100, height: 100, subdivisions: 300 }, setup.scene);
    const tree = new TriangleTree(ground.getVerticesData("position"), ground.getIndices());
    const answers = Array.from({ length: 4 }, () => ({
        ...tree.firstAlong(vector(3.1, 1, -45.1), vector(3.1, -1, -45.1)),
    }));
    expect(answers[0].fraction).toBeCloseTo(0.5);
    expect(answers).toEqual(Array(4).fill(answers[0]));
});

test("a heap of triangles in no order comes to be sorted, and stops each ray where it did before", () => {
    const { between } = createRandom("heap");
    const draw = (reach) => vector(...[0, 1, 2].map(() => between(-reach, reach)));
    const positions = Array.from({ length: 2001 }, (_, index) => {
        // Some lie on one another, and cannot be told apart by place.
        const centre = index < 20 ? vector() : draw(10);
        return [0, 1, 2].flatMap(() => centre.add(draw(index < 20 ? 0 : 1)).asArray());
    }).flat();
    const indices = [...Array(positions.length / 3).keys()];
    const rays = Array.from({ length: 100 }, () => [draw(12), draw(12)]);
    const tests = jest.spyOn(Segment.prototype, "test");
    const wanted = rays.map((ray) => {
        const corner = new TriangleTree(positions, indices).firstAlong(...ray)?.corner;
        tests.mockClear();
        return corner;
    });
    expect(new Set(wanted).size).toBeGreaterThan(30);
    const tree = new TriangleTree(positions, indices);
    expect(rays.map((ray) => tree.firstAlong(...ray)?.corner)).toEqual(wanted);
    tests.mockClear();
    rays.forEach((ray) => tree.firstAlong(...ray));
    expect(tests.mock.calls.length / rays.length).toBeLessThan(2001 / 10);
    tests.mockRestore();
});

test("a level's surface follows its children's tags, parents and enabling, without listing them", () => {
    const { scene, world, surfaces } = setup;
    const level = world.addNode("level", vector());
    const tiles = Array.from({ length: 100 }, (_, index) => {
        const tile = CreateBox(index % 2 ? "stone" : "wood", { size: 1 }, scene);
        tile.position.set(index, -0.5, 0);
        tile.parent = level;
        return tile;
    });
    const surfaceAt = (x, y = 0) => surfaces.find(level, 0, vector(x, y, 0), vector(0, 1, 0))?.name;
    expect(surfaceAt(40)).toBe("wood");
    let lists = 0;
    const list = level.getChildMeshes.bind(level);
    level.getChildMeshes = () => (lists++, list());
    expect([surfaceAt(41), surfaceAt(41, 3)]).toEqual(["stone", "stone"]);
    SetSurface(tiles[40], "snow");
    expect(surfaceAt(40)).toBe("snow");
    tiles[40].setEnabled(false);
    tiles[50].parent = null;
    expect([surfaceAt(40), surfaceAt(50), lists]).toEqual(["stone", "stone", 0]);
    expect(surfaceAt(500)).toBe("stone");
});

test("meshes are followed only in a scene that needs the index, and until it is released", async () => {
    const { scene, world, surfaces } = setup;
    const { onAfterWorldMatrixUpdateObservable: moves } = CreateBox("box", { size: 1 }, scene);
    surfaces.find(world.addBox("crate", cube(1), vector()).transformNode, 0, vector());
    let hasWalkers = false;
    const indexes = new Indexes(
        scene,
        () => hasWalkers,
        (error) => setup.errors.push(error),
    );
    await indexes.prepareAsync();
    expect(moves.hasObservers()).toBe(false);
    hasWalkers = true;
    await indexes.prepareAsync();
    expect(moves.hasObservers()).toBe(true);
    indexes.dispose();
    expect(moves.hasObservers()).toBe(false);
});
