import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";

import { entryOf } from "../../core/collections.js";
import type { TriangleTree } from "../../scene/geometry/triangle-tree.js";
import { sourceMeshOf, trianglesOf } from "../../scene/geometry/triangles.js";

const SAMPLED_TRIANGLES = 48;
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
    for (const triangle of triangles) {
        const [a, b, c] = triangle;
        const normal = b.subtract(a).cross(c.subtract(a)).normalize();
        const heights = corners.map((corner) => normal.dot(corner) - normal.dot(a));
        area += areaOf(triangle);
        squareArea += Math.max(...normal.asArray().map(Math.abs)) > 0.98 ? areaOf(triangle) : 0;
        // The triangles at a sphere's poles have no area, and so no true normal.
        const isSliver = areaOf(triangle) < (WELD * size) ** 2 * 100;
        isConvex &&= isSliver || Math.min(Math.max(...heights), -Math.min(...heights)) < 0.005 * size;
    }
    return {
        isLoose: sharedEdgesOf(tree, firsts, WELD * size) < 0.45,
        isConvex,
        isBoxy: squareArea > area / 2,
        typical: triangles.sort((one, other) => areaOf(one) - areaOf(other))[taken >> 1],
    };
}

/** The share of the sampled triangles' edges that another triangle has too. A triangle's own back face is no other. */
function sharedEdgesOf({ positions, indices }: TriangleTree, firsts: number[], weld: number): number {
    const hashes = Int32Array.from({ length: positions.length / 3 }, (_, vertex) =>
        [0, 1, 2].reduce((hash, axis) => {
            const mixed = Math.imul(hash ^ Math.round(positions[3 * vertex + axis] / weld), 0x9e3779b1);
            return mixed ^ (mixed >>> 15);
        }, 1),
    );
    const cornerAt = (first: number, corner: number): number => hashes[indices[first + (corner % 3)]];
    const edgeAt = (first: number, corner: number): number =>
        (cornerAt(first, corner) + cornerAt(first, corner + 1)) | 0;
    /** For each sampled edge, the corner that faces it. */
    const facing = new Map<number, number>();
    const edges = firsts.flatMap((first) =>
        [0, 1, 2].map((corner) => {
            facing.set(edgeAt(first, corner), cornerAt(first, corner + 2));
            return edgeAt(first, corner);
        }),
    );
    const shared = new Set<number>();
    for (let first = 0; first + 2 < indices.length; first += 3) {
        for (let corner = 0; corner < 3; corner++) {
            const opposite = facing.get(edgeAt(first, corner));
            if (opposite !== undefined && opposite !== cornerAt(first, corner + 2)) {
                shared.add(edgeAt(first, corner));
            }
        }
    }
    return edges.filter((edge) => shared.has(edge)).length / edges.length;
}
