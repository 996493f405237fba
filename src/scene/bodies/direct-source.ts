import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import type { Stopwatch } from "../../core/stopwatch.js";
import type { Body } from "./body.js";
import { type ContactBuffer, ContactPoint, type IContactSource } from "./contact-buffer.js";
import type { EventFilter, IEventReader } from "../../babylon/havok/event-filter.js";
import { FINISHED, type HavokEvent, wordOf } from "../../babylon/havok/event-layout.js";
import { type HavokId, worldOriginOf } from "../../babylon/havok/internals.js";

/** Reads contacts in place, from Havok's memory. The game's observers hear what they would without Foley. */
export class DirectSource implements IContactSource, IEventReader {
    private readonly ids = new Map<Body, HavokId>();
    /** Each body's slot, by `wordOf` its id. */
    private readonly slots = new Map<number, number>();
    private readonly origin = new Vector3();
    private readonly point = new ContactPoint();
    private readonly across = new Vector3();
    private seconds = 0;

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
            this.slots.set(wordOf(id), body.slot);
        }
        // Opening a mask starts a body's contacts again, which the game would notice. So a static body stays closed, as
        // either body's mask is enough, until a change of its motion type has started its contacts again anyway.
        if (!body.isStatic) {
            this.filter.open(id);
        }
    }

    forget(body: Body): void {
        const word = wordOf(this.ids.get(body)!);
        this.ids.delete(body);
        // Havok gives a new body the id of an old one at once.
        if (this.slots.get(word) === body.slot) {
            this.slots.delete(word);
        }
    }

    beforeStep(seconds: number): void {
        this.seconds = seconds;
    }

    afterStep(): number {
        return this.seconds;
    }

    onStep(world: HavokId, seconds: number): void {
        const { x = 0, y = 0, z = 0 } = worldOriginOf(this.plugin, world) ?? {};
        this.origin.set(x, y, z);
        this.seconds = seconds;
    }

    onEvent(event: HavokEvent): void {
        if (event.type === FINISHED) {
            return;
        }
        const { contacts, point, slots } = this;
        const across = event.secondPoint(this.across).subtractInPlace(event.firstPoint(point.position));
        point.gap = across.dot(event.firstNormal(point.normal));
        point.impulse = event.impulse;
        if (!(point.impulse > 0 || point.gap < contacts.farthestGap)) {
            return;
        }
        point.firstSlot = slots.get(event.firstId) ?? -1;
        point.secondSlot = slots.get(event.secondId) ?? -1;
        if (point.firstSlot >= 0 && point.secondSlot >= 0) {
            point.position.addInPlace(this.origin);
            contacts.add(point);
        }
    }

    dispose(): void {
        this.filter.reader = null;
    }
}
