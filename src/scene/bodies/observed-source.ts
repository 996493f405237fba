import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type {
    IPhysicsCollisionEvent,
    IPhysicsEnginePluginV2,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import type { BodyTable } from "./body-table.js";
import { type Body, isGone } from "./body.js";
import { type ContactBuffer, ContactPoint, type IContactSource } from "./contact-buffer.js";
import { COLLISION_EVENTS } from "../../babylon/havok/event-layout.js";
import { StepTimer } from "./step-timer.js";

/** Seconds between looks at a moving body's mask, which the game may have closed. */
const LOOK_SECONDS = 0.25;

/** Takes contacts from the plugin's public observable. That costs more, and the game's observers hear every contact too. */
export class ObservedSource implements IContactSource {
    private readonly timer: StepTimer;
    private readonly observer: Observer<IPhysicsCollisionEvent>;
    /** The last point, and its bodies. */
    private readonly point = new ContactPoint();
    private lastPair: readonly Body[] = [];
    private untilLook = 0;

    constructor(
        plugin: IPhysicsEnginePluginV2,
        private readonly table: BodyTable,
        private readonly contacts: ContactBuffer,
    ) {
        this.timer = new StepTimer(plugin, table);
        // A body's own observable covers only its first thin instance.
        this.observer = plugin.onCollisionObservable.add((event) => this.onContact(event), undefined, true);
    }

    /** A change of mask disturbs the simulation, so one that is open is left alone. */
    listenTo({ physics, index }: Body): void {
        const mask = physics.getEventMask(index);
        if ((mask & COLLISION_EVENTS) !== COLLISION_EVENTS) {
            physics.setEventMask(mask | COLLISION_EVENTS, index);
        }
    }

    forget(): void {}

    beforeStep(seconds: number): void {
        this.timer.beforeStep(seconds);
        this.untilLook -= seconds;
        if (this.untilLook <= 0) {
            this.untilLook = LOOK_SECONDS;
            this.table.all.forEach((body) => body.isMoving && this.listenTo(body));
        }
    }

    afterStep(): number {
        this.loadIfDestroyed();
        return this.timer.afterStep();
    }

    dispose(): void {
        // Deferred: removal during a notification would make Babylon skip the game's next observer.
        this.observer.remove(true);
    }

    private onContact(event: IPhysicsCollisionEvent): void {
        this.loadIfDestroyed();
        const first = this.table.find(event.collider, event.colliderIndex);
        const second = this.table.find(event.collidedAgainst, event.collidedAgainstIndex);
        if (first && second && event.point && event.normal) {
            const { point } = this;
            point.firstSlot = first.slot;
            point.secondSlot = second.slot;
            point.position.copyFrom(event.point);
            point.normal.copyFrom(event.normal);
            point.gap = event.distance;
            point.impulse = event.impulse;
            this.contacts.add(point);
            this.lastPair = [first, second];
        }
    }

    /** Marks the last point as bearing a load if the game destroyed a body there, as its later points never arrive. */
    private loadIfDestroyed(): void {
        if (this.lastPair.some(isGone)) {
            this.point.impulse ||= Number.MIN_VALUE;
            this.contacts.write(this.contacts.count - 1, this.point);
        }
        this.lastPair = [];
    }
}
