import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import type { Boxes } from "../../scene/geometry/boxes.js";
import type { IRayHit } from "../../scene/physics-ray.js";
import { type Cell, Grid, shifted } from "./grid.js";
import type { Obstacles, Passes } from "./obstacles.js";

/** Metres between points along x, y and z. Any doorway or window 0.8 m wide and 1 m high has a line through it. */
const SPACING = [0.75, 1, 0.75];
/** Metres. It keeps the points off round coordinates, where walls tend to stand. */
const OFFSET = [0.137, 0.413, 0.137];
/** Edges that one ray tests. */
const RUN = 24;
const MOST_CHUNKS = 800;

/** What lies on an edge: nothing (false), a wall (true), or a shut door and nothing else. */
type Barrier = boolean | IRayHit;

/** What is known of an edge. */
const [UNKNOWN, OPEN, WALL, DOOR] = [0, 1, 2, 3];

/**
 * A grid of points over the whole scene. Whether a point leads to its neighbour is found when it is first asked. Each
 * direction of an edge is tested apart: rays differ by the side that they come from, and no answer may depend on what
 * was asked before.
 */
export class Lattice {
    /** Rises whenever something that was known is forgotten. */
    revision = 0;
    private readonly edges = new Grid(6);
    /** The edges that a shut door blocks, by their point and slot. */
    private readonly doors = new Map<string, { readonly cell: Cell; readonly hit: IRayHit }>();

    constructor(readonly obstacles: Obstacles) {}

    pointOf([x, y, z]: Cell): Vector3 {
        const point = new Vector3(x * SPACING[0] + OFFSET[0], y * SPACING[1] + OFFSET[1], z * SPACING[2] + OFFSET[2]);
        return point.scaleInPlace(this.obstacles.level.unitsPerMeter);
    }

    /** The nearest point of the grid that is in sight of `point`. */
    anchor(point: Vector3, passes?: Passes): Cell | undefined {
        const [x, y, z] = this.indicesOf(point.asArray()).map(Math.floor);
        return Array.from({ length: 8 }, (_, corner) => {
            const cell: Cell = [x + (corner & 1), y + ((corner >> 1) & 1), z + (corner >> 2)];
            return { cell, at: this.pointOf(cell) };
        })
            .sort((a, b) => Vector3.DistanceSquared(a.at, point) - Vector3.DistanceSquared(b.at, point))
            .find(({ at }) => !this.obstacles.cast(point, at, passes))?.cell;
    }

    /** As `anchor`, but with no ray where the nearest point's edges show that no wall comes between the two. */
    quickAnchor(point: Vector3, passes?: Passes): Cell | undefined {
        const indices = this.indicesOf(point.asArray());
        // A rounded -0 would make all the search's arithmetic floating-point.
        const cell: Cell = [Math.round(indices[0]) | 0, Math.round(indices[1]) | 0, Math.round(indices[2]) | 0];
        const isOpen = indices.every((index, axis) => {
            const sign = index < cell[axis] ? -1 : 1;
            return !this.edge(cell, axis, sign) && !this.edge(shifted(cell, axis, sign), axis, -sign);
        });
        return isOpen ? cell : this.anchor(point, passes);
    }

    /** What lies between `cell` and its neighbour along `axis`, on the side of `sign`. */
    edge(cell: Cell, axis: number, sign: number): Barrier {
        const known = this.edges.get(cell[0], cell[1], cell[2], slotOf(axis, sign));
        if (known === UNKNOWN) {
            return this.test(cell, axis, sign);
        }
        return known === DOOR ? (this.doors.get([cell, slotOf(axis, sign)].join())?.hit ?? true) : known === WALL;
    }

    /** Forgets the edges that meet a box in world space. */
    forgetBox(box: Boxes): void {
        const low = this.indicesOf([box[0], box[1], box[2]]).map(Math.floor);
        const high = this.indicesOf([box[3], box[4], box[5]]).map(Math.ceil);
        this.forget([low[0], low[1], low[2]], [high[0], high[1], high[2]]);
    }

    /** Forgets the edges that start at the points from `low` to `high`. */
    forget(low: Cell, high = low): void {
        if (this.edges.erase(low, high)) {
            this.revision++;
            for (const [key, { cell }] of this.doors) {
                if (cell.every((index, axis) => index >= low[axis] && index <= high[axis])) {
                    this.doors.delete(key);
                }
            }
        }
    }

    /** Tests up to `RUN` edges in a row with one ray, and returns the first. */
    private test(cell: Cell, axis: number, sign: number): Barrier {
        const { obstacles, edges } = this;
        while (edges.chunkCount > MOST_CHUNKS) {
            edges.dropOldestChunk();
            this.revision++;
        }
        const cellAt = (steps: number): Cell => shifted(cell, axis, sign * steps);
        const along = (steps: number): Vector3 => this.pointOf(cellAt(steps));
        const from = along(0);
        const hit = obstacles.cast(from, along(RUN));
        const length = SPACING[axis] * obstacles.level.unitsPerMeter;
        const open = hit ? Math.floor(Vector3.Distance(from, hit.point) / length) : RUN;
        for (let step = 0; step < open; step++) {
            edges.set(...cellAt(step), slotOf(axis, sign), OPEN);
        }
        if (!hit) {
            return false;
        }
        const isDoor =
            obstacles.wallOf(hit).isDoor && !obstacles.cast(along(open), along(open + 1), (node) => node === hit.node);
        edges.set(...cellAt(open), slotOf(axis, sign), isDoor ? DOOR : WALL);
        if (isDoor) {
            this.doors.set([cellAt(open), slotOf(axis, sign)].join(), { cell: cellAt(open), hit });
        }
        return open === 0 && (isDoor ? hit : true);
    }

    /** A place in world space, in steps of the grid. */
    private indicesOf(place: readonly number[]): number[] {
        const { unitsPerMeter } = this.obstacles.level;
        return place.map((at, axis) => (at / unitsPerMeter - OFFSET[axis]) / SPACING[axis]);
    }
}

function slotOf(axis: number, sign: number): number {
    return 2 * axis + (sign > 0 ? 1 : 0);
}
