import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import { clamp } from "../../core/range.js";
import { muffledCutoff, muffledGain, OPEN_CUTOFF } from "../../core/response.js";
import type { Ears, Listeners } from "./listeners.js";

/** Seconds in which a sound goes from clear to fully muffled, or back. */
const DIVE_SECONDS = 0.5;
/** Seconds between looks at how deep a sound is, as each costs rays. */
const LOOK_PERIOD = 0.1;
/** What a shut room leaves of an outdoor sound: a linear gain, and a cutoff in hertz. */
const SHUT = { gain: 0.18, cutoff: 1500 } as const;

/** What the mixer knows of a scene's liquids. */
export interface IDepths {
    /** How far a sound at the point is muffled, from 0 to 1. That of a node is clear while its meshes stick out. */
    mufflingAt(point: Vector3, node?: Node | null): number;
}

/** The parts of a voice that decide how it is muffled. */
interface ISound {
    readonly position: Vector3 | null;
    readonly node: Node | null;
    /** A contact's own muffling is in its volume and cutoff already. */
    readonly touch?: { readonly muffling?: number };
}

/** Knows which listeners are in a liquid. */
export class Diving {
    findLiquids: () => IDepths | null = () => null;
    /** Null in a scene that has none. */
    liquids: IDepths | null = null;
    /** Scene time, in seconds. */
    time = 0;
    private readonly known = new Map<Ears, boolean>();
    private readonly point = new Vector3();

    constructor(private readonly listeners: Listeners) {}

    /** Call before voices are measured. */
    refresh(time: number): void {
        this.liquids = this.findLiquids();
        if (time !== this.time && this.known.size > 0) {
            this.known.clear();
        }
        this.time = time;
    }

    /**
     * Whether the listener that hears a sound at `position`, or the first for the background, is under a surface. It
     * goes by the listener's own node and not its focus, so that the sound changes when the picture does.
     */
    isUnder(position: Vector3 | null): boolean {
        const { listeners, liquids, known, point } = this;
        const ears = position ? listeners.nearestTo(position) : listeners.all[0];
        if (!ears || !liquids) {
            return false;
        }
        return entryOf(
            known,
            ears,
            () => liquids.mufflingAt(ears.node!.getWorldMatrix().getTranslationToRef(point)) > 0,
        );
    }
}

/** What liquids, and the roof over an outdoor sound, take from one voice. */
export class Muffling {
    /** Linear. */
    gain = 1;
    /** Hertz. */
    cutoff = OPEN_CUTOFF;
    /** From 0 to 1: what is heard now, and what the sound's own depth asks for. */
    private amount = 0;
    private own = 0;
    private updatedAt = -Infinity;
    private lookedAt = -Infinity;

    constructor(
        private readonly sound: ISound,
        private readonly diving: Diving,
    ) {}

    /** `shelter` runs from 0 in the open to 1 in a shut room. */
    update(shelter: number): void {
        const { position, node, touch } = this.sound;
        const { liquids, time } = this.diving;
        if (position && !touch && time - this.lookedAt >= LOOK_PERIOD) {
            this.own = liquids?.mufflingAt(position, node) ?? 0;
            this.lookedAt = time;
        }
        const goal = this.diving.isUnder(position) ? 1 : this.own;
        const most = (time - this.updatedAt) / DIVE_SECONDS;
        this.amount += clamp(goal - this.amount, -most, most);
        this.updatedAt = time;
        this.gain = muffledGain(Math.max(0, this.amount - (touch?.muffling ?? 0))) * SHUT.gain ** shelter;
        this.cutoff = Math.min(muffledCutoff(this.amount), OPEN_CUTOFF * (SHUT.cutoff / OPEN_CUTOFF) ** shelter);
    }
}
