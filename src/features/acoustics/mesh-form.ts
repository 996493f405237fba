import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { entryOf } from "../../core/collections.js";
import type { TriangleTree } from "../../scene/geometry/triangle-tree.js";
import { sourceMeshOf, trianglesOf } from "../../scene/geometry/triangles.js";

const SAMPLED_TRIANGLES = 48;
/** Triangles before and after a sampled one, among which its neighbours are sought first. */
const NEARBY = 4;
/** Corners closer than this share of the mesh's size are one corner. */
const WELD = 1e-5;

/** What a sample of a mesh's triangles says of its shape, in its own space. */
export interface IMeshForm {
    /** Most edges belong to one triangle only, as those of leaves and blades of grass do. */
    readonly isLoose: boolean;
    readonly isConvex: boolean;
    /** Most of its area faces along its own axes, as a brick's does. */
    readonly isBoxy: boolean;
    /** The corners of a triangle of median area. */
    readonly typical: readonly Vector3[];
}

type Range = readonly [start: number, end: number];

/** By vertex buffer, so that a mesh whose vertices move in every frame is sampled once. */
const forms = /* @__PURE__ */ new WeakMap<object, IMeshForm>();

/** Null for a mesh with no triangles. */
export function formOf(mesh: AbstractMesh): IMeshForm | null {
    const tree = trianglesOf(mesh);
    const { geometry } = sourceMeshOf(mesh);
    const buffer = geometry?.getVertexBuffer("position");
    return tree && buffer && tree.indices.length >= 3 ? entryOf(forms, buffer, () => measure(tree)) : null;
}

export function areaOf([a, b, c]: readonly Vector3[]): number {
    return b.subtract(a).cross(c.subtract(a)).length() / 2;
}

function measure(tree: TriangleTree): IMeshForm {
    const { positions, indices, extent } = tree;
    const count = Math.floor(indices.length / 3);
    const taken = Math.min(count, SAMPLED_TRIANGLES);
    const firsts = Array.from({ length: taken }, (_, index) => 3 * Math.floor((index * count) / taken));
    const triangles = firsts.map((first) =>
        [0, 1, 2].map((corner) => Vector3.FromArray(positions, 3 * indices[first + corner])),
    );
    const size = Vector3.Distance(Vector3.FromArray(extent), Vector3.FromArray(extent, 3));
    const corners = triangles.flat();
    let [area, squareArea, isConvex] = [0, 0, true];
    const areas = triangles.map(areaOf);
    for (const [index, [a, b, c]] of triangles.entries()) {
        const own = areas[index];
        const normal = b.subtract(a).cross(c.subtract(a)).normalize();
        const { x, y, z } = normal;
        area += own;
        squareArea += Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) > 0.98 ? own : 0;
        const height = normal.dot(a);
        const hasCornerOn = (side: number): boolean =>
            corners.some((corner) => side * (normal.dot(corner) - height) >= 0.005 * size);
        // The triangles at a sphere's poles have no area, and so no true normal.
        isConvex &&= own < (WELD * size) ** 2 * 100 || !hasCornerOn(1) || !hasCornerOn(-1);
    }
    // Most solids list a triangle near its neighbours, which spares a search of the whole mesh.
    const nearby = firsts.map((first): Range => [Math.max(0, first - 3 * NEARBY), first + 3 * NEARBY]);
    const searches: Range[][] = [nearby, [[0, Infinity]]];
    return {
        isLoose: searches.every((ranges) => sharedEdgesOf(tree, firsts, ranges, WELD * size) < 0.45),
        isConvex,
        isBoxy: squareArea > area / 2,
        typical: triangles[areas.indexOf([...areas].sort((one, other) => one - other)[taken >> 1])],
    };
}

/**
 * The share of the sampled triangles' edges that another triangle has too. A triangle's own back face is no other.
 *
 * @param ranges The stretches of the indices that are searched.
 */
function sharedEdgesOf({ positions, indices }: TriangleTree, firsts: number[], ranges: Range[], weld: number): number {
    const hashAt = (corner: number): number => {
        let hash = 1;
        for (let at = 3 * indices[corner], end = at + 3; at < end; at++) {
            hash = Math.imul(hash ^ Math.round(positions[at] / weld), 0x9e3779b1);
            hash ^= hash >>> 15;
        }
        return hash;
    };
    const forEachEdge = (first: number, visit: (edge: number, opposite: number) => void): void => {
        const [a, b, c] = [hashAt(first), hashAt(first + 1), hashAt(first + 2)];
        visit((a + b) | 0, c);
        visit((b + c) | 0, a);
        visit((c + a) | 0, b);
    };
    /** For each sampled edge, the corner that faces it. */
    const facing = new Map<number, number>();
    const edges: number[] = [];
    for (const first of firsts) {
        forEachEdge(first, (edge, opposite) => {
            facing.set(edge, opposite);
            edges.push(edge);
        });
    }
    const shared = new Set<number>();
    const compare = (edge: number, opposite: number): void => {
        if ((facing.get(edge) ?? opposite) !== opposite) {
            shared.add(edge);
        }
    };
    for (const [start, end] of ranges) {
        for (let first = start; first + 2 < Math.min(end, indices.length); first += 3) {
            forEachEdge(first, compare);
        }
    }
    return edges.filter((edge) => shared.has(edge)).length / edges.length;
}
