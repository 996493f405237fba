import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { entryOf } from "../../core/collections.js";
import type { Stopwatch } from "../../core/stopwatch.js";
import { COLLISION_EVENTS, FINISHED, hasKnownLayout, HavokEvent, wordOf } from "./event-layout.js";
import { type HavokId, type IHavokModule, moduleOf, setModule } from "./internals.js";

/** Who reads every event, whatever the game asked for. */
export interface IEventReader {
    readonly stopwatch?: Stopwatch;
    /** One of the plugin's worlds has been stepped, and its events are about to be read. */
    onStep(world: HavokId, seconds: number): void;
    /** The event is good only during this call. */
    onEvent(event: HavokEvent): void;
}

/** Null for a plugin that does not work as the filter expects. */
const filters = new WeakMap<IPhysicsEnginePluginV2, EventFilter | null>();

/**
 * Stands between a plugin and Havok. Havok reports every contact of the bodies that are opened, while the plugin sees
 * the masks that the game set, and only the events that those would have let through.
 *
 * It stays when its reader leaves: closing a mask would make Havok wake the body and start its contacts again.
 */
export class EventFilter {
    reader: IEventReader | null = null;
    /** The id of the last body whose mask the plugin asked for. */
    private asked: HavokId | null = null;
    /** The game's masks, by `wordOf` each body. */
    private readonly masks = new Map<number, number>();
    private readonly opened = new Set<number>();
    /** How many of `masks` ask for a collision event. With none, no event need be looked up. */
    private wishes = 0;
    /** The former masks of bodies whose mask has changed: since the last step, and in the step before. */
    private changed = new Map<number, number>();
    private changedBefore = this.changed;
    private isAnyWished = false;
    private isRead = true;
    private seconds = 0;
    private readonly event = new HavokEvent();

    private constructor(
        plugin: IPhysicsEnginePluginV2,
        readonly havok: IHavokModule,
    ) {
        const overrides: Partial<IHavokModule> = {
            HP_Body_GetEventMask: (body) => {
                const [result, mask] = havok.HP_Body_GetEventMask((this.asked = body));
                this.remember(wordOf(body), this.masks.get(wordOf(body)) ?? mask);
                return [result, this.masks.get(wordOf(body))!];
            },
            HP_Body_SetEventMask: (body, mask) => this.setMask(body, mask),
            HP_Body_Release: (body) => {
                this.remember(wordOf(body), undefined);
                this.opened.delete(wordOf(body));
                return havok.HP_Body_Release(body);
            },
            HP_World_Step: (world, seconds) => {
                // Under a floating origin, every region is stepped before any is read.
                if (this.isRead) {
                    [this.changedBefore, this.changed] = [this.changed, new Map()];
                }
                this.isRead = false;
                this.isAnyWished = this.wishes > 0;
                return havok.HP_World_Step(world, (this.seconds = seconds));
            },
            HP_World_GetCollisionEvents: (world) => {
                const [result, address] = havok.HP_World_GetCollisionEvents(world);
                this.isRead = true;
                this.reader?.onStep(world, this.seconds);
                return [result, this.readOn(Number(world[0]), address)];
            },
            HP_World_GetNextCollisionEvent: (world, address) =>
                this.readOn(world, havok.HP_World_GetNextCollisionEvent(world, address)),
        };
        setModule(plugin, Object.create(havok, Object.getOwnPropertyDescriptors(overrides)));
    }

    /**
     * The plugin's one filter. Null if its private member, or the layout of Havok's events, is not as expected.
     *
     * @param bodies Those that the plugin has already, whose masks a new filter must learn.
     */
    static of(plugin: IPhysicsEnginePluginV2, bodies: readonly PhysicsBody[]): EventFilter | null {
        return entryOf(filters, plugin, () => {
            try {
                if (!hasKnownLayout(moduleOf(plugin))) {
                    return null;
                }
            } catch {
                return null;
            }
            const filter = new EventFilter(plugin, moduleOf(plugin));
            for (const body of bodies) {
                for (let index = 0; index < (body.numInstances || 1); index++) {
                    body.getEventMask(index);
                }
            }
            return filter;
        });
    }

    /** Calls `getMask`, which asks the plugin for one body's mask, and returns that body's id. */
    identify(getMask: () => number): HavokId {
        getMask();
        return this.asked!;
    }

    /** Makes Havok report all the contacts of an identified body. */
    open(body: HavokId): void {
        const word = wordOf(body);
        const mask = this.masks.get(word)!;
        if (!this.opened.has(word) && (mask & COLLISION_EVENTS) !== COLLISION_EVENTS) {
            this.havok.HP_Body_SetEventMask(body, mask | COLLISION_EVENTS);
        }
        this.opened.add(word);
    }

    private setMask(body: HavokId, mask: number): unknown {
        const word = wordOf(body);
        const old = this.masks.get(word) ?? this.havok.HP_Body_GetEventMask(body)[1];
        entryOf(this.changed, word, () => old);
        this.remember(word, mask);
        if (!this.opened.has(word)) {
            return this.havok.HP_Body_SetEventMask(body, mask);
        }
        // A change wakes the body and starts its contacts again, and the game may count on that.
        if (mask !== old) {
            this.havok.HP_Body_SetEventMask(body, mask & ~COLLISION_EVENTS);
        }
        return this.havok.HP_Body_SetEventMask(body, mask | COLLISION_EVENTS);
    }

    private remember(word: number, mask: number | undefined): void {
        const asksForEvents = (one = 0): number => Number((one & COLLISION_EVENTS) !== 0);
        this.wishes += asksForEvents(mask) - asksForEvents(this.masks.get(word));
        if (mask === undefined) {
            this.masks.delete(word);
        } else {
            this.masks.set(word, mask);
        }
    }

    /**
     * Reads on from the event at `address`, and returns the address of the next that the game asked for, or 0. Havok
     * writes each event as it is reached, over the one before, so they cannot be read ahead.
     */
    private readOn(world: number, address: number): number {
        const { havok, reader, isAnyWished, event } = this;
        const next = havok.HP_World_GetNextCollisionEvent;
        // An observer may have made Havok's memory grow.
        event.view(havok);
        const start = address ? reader?.stopwatch?.start() : undefined;
        for (; address; address = next(world, address)) {
            event.moveTo(address);
            reader?.onEvent(event);
            if (isAnyWished && this.isWished(event)) {
                break;
            }
        }
        reader?.stopwatch?.stop(start);
        return address;
    }

    /** Whether the game's masks in this step ask for the event. For a contact's end, those of the step before must too. */
    private isWished({ type, firstId: first, secondId: second }: HavokEvent): boolean {
        const [one, other] = [this.maskInStep(first), this.maskInStep(second)];
        const { changedBefore } = this;
        const before =
            type === FINISHED ? (changedBefore.get(first) ?? one) | (changedBefore.get(second) ?? other) : type;
        return (type & (one | other) & before) !== 0;
    }

    private maskInStep(word: number): number {
        return this.changed.get(word) ?? this.masks.get(word) ?? 0;
    }
}
