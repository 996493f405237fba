import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { areSame, entryOf } from "../../core/collections.js";
import { tryNode } from "../../scene/faults.js";
import { bodyOf } from "../../scene/nodes.js";
import { trianglesOf } from "../../scene/geometry/triangles.js";
import type { Obstacles, Passes } from "./obstacles.js";
import { COST } from "./work.js";

/** Metres between points along x, y and z. Any doorway 0.8 m wide has a line through it. */
const SPACING = [0.75, 1.25, 0.75];
/** Metres. Off the round numbers on which walls stand. */
const OFFSET = [0.137, 0.413, 0.137];
/** Edges that one ray tests. */
const RUN = 16;
/** A chunk has 8 points along each axis. */
const EDGES_PER_CHUNK = 3 * 8 ** 3;
const MOST_CHUNKS = 600;
/** Seconds after which a barrier is tested again, for the changes that its node does not show. */
const BARRIER_LIFE = 15;

/** The indices of a point. */
export type Cell = readonly [x: number, y: number, z: number];

/** What blocks some edges, as it was when they were tested. */
export interface IBarrier {
    readonly node: Node;
    readonly isDoor: boolean;
    readonly state: readonly unknown[];
    readonly expiresAt: number;
    checkedAt: number;
    isGone: boolean;
}

/** Null for an open edge. */
type Edge = IBarrier | null;

/** A grid of points over the whole scene. Whether two neighbours are joined is found when it is first asked. */
export class Lattice {
    /** Scene time, in seconds. */
    time = 0;
    private readonly chunks = new Map<number, (Edge | undefined)[]>();
    /** The latest of each node: as a wall, and as a door. */
    private readonly barriers = [new WeakMap<Node, IBarrier>(), new WeakMap<Node, IBarrier>()];

    constructor(readonly obstacles: Obstacles) {}

    pointOf(cell: Cell): Vector3 {
        const [x, y, z] = cell.map((index, axis) => index * SPACING[axis] + OFFSET[axis]);
        return new Vector3(x, y, z).scaleInPlace(this.obstacles.level.unitsPerMeter);
    }

    /** The nearest point of the grid that is in sight of `point`. */
    anchor(point: Vector3, passes?: Passes): Cell | undefined {
        const { unitsPerMeter } = this.obstacles.level;
        const [x, y, z] = point
            .asArray()
            .map((at, axis) => Math.floor((at / unitsPerMeter - OFFSET[axis]) / SPACING[axis]));
        return Array.from({ length: 8 }, (_, corner) => {
            const cell: Cell = [x + (corner & 1), y + ((corner >> 1) & 1), z + (corner >> 2)];
            return { cell, at: this.pointOf(cell) };
        })
            .sort((a, b) => Vector3.DistanceSquared(a.at, point) - Vector3.DistanceSquared(b.at, point))
            .find(({ at }) => !this.obstacles.cast(point, at, passes))?.cell;
    }

    /** The edge from `cell` to its neighbour along `axis`, on the side of `sign`. */
    edge(cell: Cell, axis: number, sign: number): Edge {
        const known = this.access(cell, axis, sign, 0);
        return known === undefined || (known && this.isGone(known)) ? this.test(cell, axis, sign) : known;
    }

    /** Call where the level has proved to differ from what is known of it. */
    forget(cell: Cell): void {
        this.chunks.delete(chunkKey(cell[0], cell[1], cell[2]));
    }

    clear(): void {
        this.chunks.clear();
    }

    private test(cell: Cell, axis: number, sign: number): Edge {
        const { obstacles } = this;
        const along = (edges: number): Vector3 =>
            this.pointOf(cell.map((index, at) => index + (at === axis ? sign * edges : 0)) as never);
        const from = along(0);
        const hit = obstacles.cast(from, along(RUN));
        const length = SPACING[axis] * obstacles.level.unitsPerMeter;
        const open = hit ? Math.floor(Vector3.Distance(from, hit.point) / length) : RUN;
        for (let step = 0; step < open; step++) {
            this.access(cell, axis, sign, step, null);
        }
        if (!hit) {
            return null;
        }
        const { node } = hit;
        const isDoor =
            obstacles.wallOf(hit).isDoor && !obstacles.cast(along(open), along(open + 1), (at) => at === node);
        const barrier = this.barrierOf(node, isDoor);
        this.access(cell, axis, sign, open, barrier);
        return open > 0 ? null : barrier;
    }

    /** Reads or, given an `edge`, writes the edge that lies `step` edges further on. */
    private access(cell: Cell, axis: number, sign: number, step: number, edge?: Edge): Edge | undefined {
        // An edge is kept under its lower end.
        const shift = sign > 0 ? step : -step - 1;
        const x = cell[0] + (axis === 0 ? shift : 0);
        const y = cell[1] + (axis === 1 ? shift : 0);
        const z = cell[2] + (axis === 2 ? shift : 0);
        const index = (((x & 7) << 6) | ((y & 7) << 3) | (z & 7)) * 3 + axis;
        if (edge === undefined) {
            return this.chunks.get(chunkKey(x, y, z))?.[index];
        }
        if (this.chunks.size > MOST_CHUNKS) {
            this.chunks.delete(this.chunks.keys().next().value!);
        }
        return (entryOf(this.chunks, chunkKey(x, y, z), () => new Array<Edge>(EDGES_PER_CHUNK))[index] = edge);
    }

    private barrierOf(node: Node, isDoor: boolean): IBarrier {
        const barriers = this.barriers[Number(isDoor)];
        let barrier = barriers.get(node);
        if (!barrier || this.isGone(barrier)) {
            const { time } = this;
            barrier = {
                node,
                isDoor,
                state: stateOf(node),
                expiresAt: time + BARRIER_LIFE,
                checkedAt: time,
                isGone: false,
            };
            barriers.set(node, barrier);
        }
        return barrier;
    }

    private isGone(barrier: IBarrier): boolean {
        if (!barrier.isGone && barrier.checkedAt !== this.time) {
            const { node, state, expiresAt } = barrier;
            barrier.checkedAt = this.time;
            this.obstacles.work.spent += COST.barrierCheck;
            barrier.isGone =
                this.time > expiresAt ||
                node.isDisposed() ||
                !areSame(state, stateOf(node)) ||
                !this.obstacles.blocks(node);
        }
        return barrier.isGone;
    }
}

export function keyOf(x: number, y: number, z: number): number {
    return ((x & 1023) << 20) | ((y & 1023) << 10) | (z & 1023);
}

/** Repeats every 6 km, which is far more than the chunks that are kept can span on foot. */
function chunkKey(x: number, y: number, z: number): number {
    return keyOf(x >> 3, y >> 3, z >> 3);
}

/** Changes when the node moves, is hidden, or gets another shape. */
function stateOf(node: Node): unknown[] {
    const mesh = node as AbstractMesh;
    const shape = bodyOf(node)?.shape ?? tryNode(mesh, trianglesOf);
    const pose = Array.from(node.getWorldMatrix().m, (value) => Math.round(value * 50));
    return [shape, node.isEnabled(), mesh.isVisible, ...pose];
}
