/** The indices of a point. */
export type Cell = readonly [x: number, y: number, z: number];

/** A chunk has 8 points along each axis. */
const POINTS_PER_CHUNK = 8 ** 3;

interface IChunk {
    /** Its lowest point. */
    readonly corner: Cell;
    readonly values: Uint16Array;
}

/** Keeps 16-bit values, at first 0, for each point of an endless grid, in chunks that are made as they are written to. */
export class Grid {
    private readonly chunks = new Map<number, IChunk>();
    /** Most look-ups are in the chunk of the one before. */
    private lastKey = -1;
    private last?: IChunk;

    /** @param slots Values for each point. */
    constructor(private readonly slots = 1) {}

    get chunkCount(): number {
        return this.chunks.size;
    }

    get(x: number, y: number, z: number, slot = 0): number {
        return this.chunkAt(x, y, z)?.values[this.indexOf(x, y, z) + slot] ?? 0;
    }

    set(x: number, y: number, z: number, slot: number, value: number): void {
        let chunk = this.chunkAt(x, y, z);
        if (!chunk) {
            const values = new Uint16Array(POINTS_PER_CHUNK * this.slots);
            chunk = this.last = { corner: [x & ~7, y & ~7, z & ~7], values };
            this.chunks.set(this.lastKey, chunk);
        }
        chunk.values[this.indexOf(x, y, z) + slot] = value;
    }

    /** Empties the points from `low` to `high`, both included. Returns whether any had a value. */
    erase(low: Cell, high: Cell): boolean {
        let hadValue = false;
        for (const { corner, values } of this.chunks.values()) {
            const [x0, y0, z0] = corner;
            for (let x = Math.max(x0, low[0]); x <= Math.min(x0 + 7, high[0]); x++) {
                for (let z = Math.max(z0, low[2]); z <= Math.min(z0 + 7, high[2]); z++) {
                    for (let y = Math.max(y0, low[1]); y <= Math.min(y0 + 7, high[1]); y++) {
                        for (let slot = 0, index = this.indexOf(x, y, z); slot < this.slots; slot++, index++) {
                            hadValue ||= values[index] !== 0;
                            values[index] = 0;
                        }
                    }
                }
            }
        }
        return hadValue;
    }

    dropOldestChunk(): void {
        this.chunks.delete(this.chunks.keys().next().value!);
        this.lastKey = -1;
    }

    private chunkAt(x: number, y: number, z: number): IChunk | undefined {
        // Keys repeat every 8,192 points, which is far more than the chunks that are kept can span on foot.
        const key = (((x >> 3) & 1023) << 20) | (((y >> 3) & 1023) << 10) | ((z >> 3) & 1023);
        if (key !== this.lastKey) {
            this.lastKey = key;
            this.last = this.chunks.get(key);
        }
        return this.last;
    }

    private indexOf(x: number, y: number, z: number): number {
        return (((x & 7) << 6) | ((y & 7) << 3) | (z & 7)) * this.slots;
    }
}

/** The point so many steps from `cell` along an axis. */
export function shifted(cell: Cell, axis: number, steps: number): Cell {
    return [cell[0] + (axis === 0 ? steps : 0), cell[1] + (axis === 1 ? steps : 0), cell[2] + (axis === 2 ? steps : 0)];
}
