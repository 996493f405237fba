import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import type { Stopwatch } from "../../core/stopwatch.js";
import type { Body } from "./body.js";
import { type ContactBuffer, type IContactSource, Point } from "./contact-buffer.js";
import type { EventFilter, IEventReader } from "./event-filter.js";
import { FINISHED, Word, wordOf } from "./event-layout.js";
import { type HavokId, originOf } from "./internals.js";
import { Triple } from "./motion.js";
import { RowFinder } from "./row-finder.js";

/** Reads contacts in place, from Havok's memory. The game's observers hear what they would without Foley. */
export class DirectSource implements IContactSource, IEventReader {
    private readonly ids = new Map<Body, HavokId>();
    private readonly rows = new RowFinder();
    private readonly origin = new Triple();
    private seconds = 0;
    private hasStepped = false;

    constructor(
        private readonly plugin: IPhysicsEnginePluginV2,
        private readonly filter: EventFilter,
        private readonly contacts: ContactBuffer,
        readonly stopwatch?: Stopwatch,
    ) {
        filter.reader = this;
    }

    listenTo(body: Body): void {
        let id = this.ids.get(body);
        if (!id) {
            this.ids.set(body, (id = this.filter.identify(() => body.physics.getEventMask(body.index))));
            this.rows.set(wordOf(id), body.row);
        }
        // Either body's mask is enough, and opening a floor that things already lie on would start their contacts again.
        if (!body.isStatic || this.hasStepped) {
            this.filter.open(id);
        }
    }

    forget(body: Body): void {
        const word = wordOf(this.ids.get(body)!);
        this.ids.delete(body);
        // Havok gives a new body the id of an old one at once.
        if (this.rows.find(word) === body.row) {
            this.rows.delete(word);
        }
    }

    beforeStep(seconds: number): void {
        this.seconds = seconds;
    }

    afterStep(): number {
        this.hasStepped = true;
        return this.seconds;
    }

    onStep(world: HavokId, seconds: number): void {
        const { x = 0, y = 0, z = 0 } = originOf(this.plugin, world) ?? {};
        this.origin.set(x, y, z);
        this.seconds = seconds;
    }

    onEvent(ints: Int32Array, floats: Float32Array, at: number): void {
        if (ints[at + Word.TYPE] === FINISHED) {
            return;
        }
        const x = floats[at + Word.FIRST_POINT];
        const y = floats[at + Word.FIRST_POINT + 1];
        const z = floats[at + Word.FIRST_POINT + 2];
        const normalX = floats[at + Word.FIRST_NORMAL];
        const normalY = floats[at + Word.FIRST_NORMAL + 1];
        const normalZ = floats[at + Word.FIRST_NORMAL + 2];
        const impulse = floats[at + Word.IMPULSE];
        const gap =
            (floats[at + Word.SECOND_POINT] - x) * normalX +
            (floats[at + Word.SECOND_POINT + 1] - y) * normalY +
            (floats[at + Word.SECOND_POINT + 2] - z) * normalZ;
        const { contacts, origin, rows } = this;
        if (!(impulse > 0 || gap < contacts.farthestGap)) {
            return;
        }
        const firstRow = rows.find(ints[at + Word.FIRST_ID]);
        const secondRow = rows.find(ints[at + Word.SECOND_ID]);
        if (firstRow < 0 || secondRow < 0) {
            return;
        }
        const to = contacts.add(firstRow, secondRow);
        const { numbers } = contacts;
        numbers[to + Point.PLACE] = x + origin.x;
        numbers[to + Point.PLACE + 1] = y + origin.y;
        numbers[to + Point.PLACE + 2] = z + origin.z;
        numbers[to + Point.NORMAL] = normalX;
        numbers[to + Point.NORMAL + 1] = normalY;
        numbers[to + Point.NORMAL + 2] = normalZ;
        numbers[to + Point.GAP] = gap;
        numbers[to + Point.IMPULSE] = impulse;
    }

    dispose(): void {
        this.filter.reader = null;
    }
}
