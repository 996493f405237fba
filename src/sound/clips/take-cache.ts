import type { IClip } from "../../core/clip.js";

const CAPACITY_BYTES = 28 * 2 ** 20;
/** The share of the capacity beyond which a take made on speculation could push out one that plays. */
const CROWDED_SHARE = 0.9;

/** Finished takes of recipes, which drops the least recently played when it is full. */
class TakeCache {
    bytes = 0;
    /** Counts the takes played and added. */
    clock = 0;
    /** Least recently played first. */
    private readonly takes = new Map<string, { readonly clip: IClip; readonly playedAt: number }>();

    get isCrowded(): boolean {
        return this.bytes > CROWDED_SHARE * CAPACITY_BYTES;
    }

    /** When, by `clock`, the take that is next to go was last played. */
    get oldestPlay(): number {
        const [oldest] = this.takes.values();
        return oldest?.playedAt ?? 0;
    }

    has(key: string): boolean {
        return this.takes.has(key);
    }

    /** Counts as playing it. */
    get(key: string): IClip | undefined {
        const clip = this.takes.get(key)?.clip;
        if (clip) {
            this.set(key, clip);
        }
        return clip;
    }

    set(key: string, clip: IClip): void {
        this.delete(key);
        this.takes.set(key, { clip, playedAt: ++this.clock });
        this.bytes += bytesOf(clip);
        while (this.bytes > CAPACITY_BYTES) {
            const [oldest] = this.takes.keys();
            this.delete(oldest);
        }
    }

    private delete(key: string): void {
        const clip = this.takes.get(key)?.clip;
        this.bytes -= clip ? bytesOf(clip) : 0;
        this.takes.delete(key);
    }
}

export function bytesOf({ buffer }: IClip): number {
    return buffer.length * Float32Array.BYTES_PER_ELEMENT;
}

/** A buffer belongs to no context, so all scenes share one cache. */
export const takeCache = new TakeCache();
