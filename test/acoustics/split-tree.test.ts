import { splitTrianglesOf } from "../../src/features/acoustics/split-tree.js";
import { Random } from "../../src/core/random.js";
import { trianglesOf } from "../../src/scene/triangles.js";
import { vector, World } from "../support/world.js";
import { addTriangles } from "./triangles.js";

test("sorted by place, a heap of triangles stops each ray where it does unsorted", () => {
    const world = new World();
    const random = new Random(3);
    const draw = (reach) => vector(...[0, 1, 2].map(() => random.between(-reach, reach)));
    const positions = Array.from({ length: 2000 }, (_, index) => {
        // Some lie on one another, and cannot be told apart by place.
        const centre = index < 20 ? vector() : draw(10);
        return [0, 1, 2].flatMap(() => centre.add(draw(index < 20 ? 0 : 1)).asArray());
    }).flat();
    const mesh = addTriangles(world.scene, "heap", "meshes", positions);
    const rays = Array.from({ length: 300 }, () => [draw(12), draw(12)]);
    const cornersOf = (triangles) => rays.map((ray) => triangles.firstAlong(...ray)?.corner);
    const wanted = cornersOf(trianglesOf(mesh));
    expect(new Set(wanted).size).toBeGreaterThan(100);
    expect(cornersOf(splitTrianglesOf(mesh))).toEqual(wanted);
    splitTrianglesOf(mesh).build();
    expect(cornersOf(splitTrianglesOf(mesh))).toEqual(wanted);
    world.dispose();
});
