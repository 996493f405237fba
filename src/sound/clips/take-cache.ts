import type { IClip } from "../../core/clip.js";

const CAPACITY_BYTES = 28 * 2 ** 20;
/** The share of the capacity beyond which a take made on speculation could push out one that plays. */
const CROWDED_SHARE = 0.9;

/** Finished takes of recipes, which drops the least recently played when it is full. */
class TakeCache {
    bytes = 0;
    private readonly takes = new Map<string, IClip>();

    get isCrowded(): boolean {
        return this.bytes > CROWDED_SHARE * CAPACITY_BYTES;
    }

    has(key: string): boolean {
        return this.takes.has(key);
    }

    /** Counts as playing it. */
    get(key: string): IClip | undefined {
        const clip = this.takes.get(key);
        if (clip) {
            this.takes.delete(key);
            this.takes.set(key, clip);
        }
        return clip;
    }

    set(key: string, clip: IClip): void {
        this.delete(key);
        this.takes.set(key, clip);
        this.bytes += bytesOf(clip);
        while (this.bytes > CAPACITY_BYTES) {
            const [oldest] = this.takes.keys();
            this.delete(oldest);
        }
    }

    private delete(key: string): void {
        const clip = this.takes.get(key);
        this.bytes -= clip ? bytesOf(clip) : 0;
        this.takes.delete(key);
    }
}

export function bytesOf({ buffer }: IClip): number {
    return buffer.length * Float32Array.BYTES_PER_ELEMENT;
}

/** A buffer belongs to no context, so all scenes share one cache. */
export const takeCache = new TakeCache();
