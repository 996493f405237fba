import type { IPhysicsEnginePluginV2 } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { entryOf } from "../core/collections.js";
import { COLLISION_EVENTS, FIRST_ID_WORD, hasKnownLayout, SECOND_ID_WORD, TYPE_WORD, wordOf } from "./event-layout.js";
import { type HavokId, type IHavokModule, moduleOf, setModule } from "./internals.js";

/** Who reads every event, whatever the game asked for. */
export interface IEventReader {
    /** One of the plugin's worlds has been stepped, and its events are about to be read. */
    onStep(world: HavokId, seconds: number): void;
    /** `at` is the index of the event's first word in both views of Havok's memory. */
    onEvent(ints: Int32Array, floats: Float32Array, at: number): void;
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
    /** The addresses of the events that the plugin has yet to be handed, the next one last. */
    private readonly handed: number[] = [];
    private seconds = 0;

    private constructor(
        plugin: IPhysicsEnginePluginV2,
        readonly havok: IHavokModule,
    ) {
        const overrides: Partial<IHavokModule> = {
            HP_Body_GetEventMask: (body) => {
                const [result, mask] = havok.HP_Body_GetEventMask((this.asked = body));
                return [result, this.masks.get(wordOf(body)) ?? mask];
            },
            HP_Body_SetEventMask: (body, mask) => this.setMask(body, mask),
            HP_Body_Release: (body) => {
                this.remember(wordOf(body), undefined);
                this.opened.delete(wordOf(body));
                return havok.HP_Body_Release(body);
            },
            HP_World_Step: (world, seconds) => havok.HP_World_Step(world, (this.seconds = seconds)),
            HP_World_GetCollisionEvents: (world) => {
                const [result, address] = havok.HP_World_GetCollisionEvents(world);
                this.readEvents(world, address);
                return [result, this.handed.pop() ?? 0];
            },
            HP_World_GetNextCollisionEvent: () => this.handed.pop() ?? 0,
        };
        setModule(plugin, Object.create(havok, Object.getOwnPropertyDescriptors(overrides)));
    }

    /** The plugin's one filter. Null if its private member, or the layout of Havok's events, is not as expected. */
    static of(plugin: IPhysicsEnginePluginV2): EventFilter | null {
        return entryOf(filters, plugin, () => {
            try {
                return hasKnownLayout(moduleOf(plugin)) ? new EventFilter(plugin, moduleOf(plugin)) : null;
            } catch {
                return null;
            }
        });
    }

    /** Calls `getMask`, which asks the plugin for one body's mask, and returns that body's id. */
    identify(getMask: () => number): HavokId {
        const mask = getMask();
        this.remember(wordOf(this.asked!), mask);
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
        const isChange = mask !== this.masks.get(word);
        this.remember(word, mask);
        if (!this.opened.has(word)) {
            return this.havok.HP_Body_SetEventMask(body, mask);
        }
        // A change wakes the body and starts its contacts again, and the game may count on that.
        if (isChange) {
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

    /** All at once, as Havok wrote them: a mask that an observer changes counts from the next step. */
    private readEvents(world: HavokId, firstAddress: number): void {
        const { havok, masks, handed, reader } = this;
        const ints = new Int32Array(havok.HEAPU8.buffer);
        const floats = new Float32Array(havok.HEAPU8.buffer);
        const next = havok.HP_World_GetNextCollisionEvent;
        const worldAddress = Number(world[0]);
        handed.length = 0;
        reader?.onStep(world, this.seconds);
        for (let address = firstAddress; address; address = next(worldAddress, address)) {
            const at = address >>> 2;
            reader?.onEvent(ints, floats, at);
            if (this.wishes > 0) {
                const wished = (masks.get(ints[at + FIRST_ID_WORD]) ?? 0) | (masks.get(ints[at + SECOND_ID_WORD]) ?? 0);
                if (wished & ints[at + TYPE_WORD]) {
                    handed.push(address);
                }
            }
        }
        handed.reverse();
    }
}
