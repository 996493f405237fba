/** A seeded stream of numbers (SplitMix32): the same seed gives the same stream on every machine. */
export class Random {
    private state: number;

    constructor(seed: number) {
        this.state = seed | 0;
    }

    /** From 0 up to, but not including, 1. */
    next(): number {
        let mixed = (this.state = (this.state + 0x9e3779b9) | 0);
        mixed = imul(mixed ^ (mixed >>> 16), 0x21f0aaad);
        mixed = imul(mixed ^ (mixed >>> 15), 0x735a2d97);
        return ((mixed ^ (mixed >>> 15)) >>> 0) / 4294967296;
    }

    between(low: number, high: number): number {
        return low + (high - low) * this.next();
    }
}

const { imul } = Math;

/** A 32-bit seed for `text` (FNV-1a), to give each user of one seed a stream of its own. */
export function seedFrom(text: string): number {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) {
        hash = imul(hash ^ text.charCodeAt(index), 0x01000193);
    }
    return hash | 0;
}
