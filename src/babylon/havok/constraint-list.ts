import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import type { ConstrainedBodyPair } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";

import type { BodyTable } from "./body-table.js";
import { isGone } from "./body.js";
import { type IConstraint, readModes } from "./constraint.js";
import { constraintsOf, type HavokId, hidesIds, idsOf, impulsesOf, tellsImpulses } from "./internals.js";

/** The plugin's methods that change what a constraint allows. */
const SETTERS = ["setEnabled", "setAxisMode", "setAxisMinLimit", "setAxisMaxLimit"] as const;

type HookName = (typeof SETTERS)[number] | "initConstraint" | "disposeConstraint";

/** One constraint on one pair of bodies. */
interface IEntry extends ConstrainedBodyPair {
    /** The game's object, or a stand-in for one that was made before Foley. */
    readonly source: PhysicsConstraint;
    readonly id: HavokId | undefined;
    /**
     * A constraint that outlives one of its bodies does nothing, yet names the next body that is given the same id.
     * So one that was made before Foley is in doubt until it has applied an impulse.
     */
    isInDoubt: boolean;
    /** Null while it is disabled, or has yet to be read. */
    listed: IConstraint | null;
}

/** Lists a simulation's constraints. Each is read when it is made or changed, and never polled. */
export class ConstraintList {
    /** Those that are enabled. The list is replaced when anything in it changes. */
    all: readonly IConstraint[] = [];
    /** While it is false, `addImpulses` adds nothing. */
    tellsImpulses: boolean;
    /** By Havok's id or, if that is hidden, by the game's object. */
    private readonly entries = new Map<bigint | PhysicsConstraint, IEntry>();
    private readonly listed = new Map<IConstraint, IEntry>();
    private readonly unread = new Set<IEntry>();
    private hasChanged = false;
    private readonly unhooks: (() => void)[] = [];

    constructor(
        private readonly plugin: HavokPlugin,
        private readonly table: BodyTable,
        private readonly reportError: (error: unknown) => void,
    ) {
        this.tellsImpulses = tellsImpulses(plugin);
        this.guard(() => this.addExisting());
        this.hook("initConstraint", (source, parentBody, childBody, parentBodyIndex = 0, childBodyIndex = 0) => {
            const pair = { parentBody, parentBodyIndex, childBody, childBodyIndex };
            const count = idsOf(source).length;
            // The plugin refuses some constraints with no more than a warning.
            return () => {
                if (idsOf(source).length > count || hidesIds(source)) {
                    this.add(source, pair, false);
                }
            };
        });
        this.hook("disposeConstraint", (source) => keysOf(source).forEach((key) => this.remove(key)));
        for (const name of SETTERS) {
            this.hook(name, (...[source]) => this.markUnread(source));
        }
    }

    /** Call before each step, once the table is up to date. */
    update(): void {
        if (this.unread.size > 0) {
            const unread = [...this.unread];
            this.unread.clear();
            unread.forEach((entry) => this.read(entry));
        }
        for (const constraint of this.all) {
            const entry = isGone(constraint.parent) || isGone(constraint.child) ? this.listed.get(constraint) : null;
            if (entry) {
                this.remove(keyOf(entry));
            }
        }
        if (this.hasChanged) {
            this.hasChanged = false;
            this.all = [...this.listed.keys()];
        }
    }

    /**
     * Adds `sign` times the impulses that it applied to its child in the last step, in world space. The angular one is
     * about its pivot. Returns whether it is known to be in force.
     */
    addImpulses(constraint: IConstraint, sign: number, linear: Vector3, angular: Vector3): boolean {
        // A collision observer may have disposed of it during the step.
        const entry = this.listed.get(constraint);
        const impulses = entry?.id && impulsesOf(this.plugin, entry.id);
        if (!impulses) {
            return entry !== undefined;
        }
        const { linear: push, angular: turn } = impulses;
        linear.addInPlaceFromFloats(sign * push[0], sign * push[1], sign * push[2]);
        angular.addInPlaceFromFloats(sign * turn[0], sign * turn[1], sign * turn[2]);
        entry.isInDoubt &&= !push.some(Boolean) && !turn.some(Boolean);
        return !entry.isInDoubt;
    }

    dispose(): void {
        this.unhooks.splice(0).forEach((unhook) => unhook());
        this.entries.clear();
        this.listed.clear();
        this.unread.clear();
    }

    private addExisting(): void {
        for (const source of constraintsOf(this.plugin)) {
            for (const pair of this.plugin.getBodiesUsingConstraint(source)) {
                const entry = this.add(source, pair, true);
                if (!this.plugin.getEnabled(source)) {
                    // It may be disposed, and its memory be another's by the next step.
                    this.unread.delete(entry);
                }
            }
        }
    }

    private add(source: PhysicsConstraint, pair: ConstrainedBodyPair, isInDoubt: boolean): IEntry {
        const entry: IEntry = { ...pair, source, id: idsOf(source).at(-1), isInDoubt, listed: null };
        this.tellsImpulses &&= entry.id !== undefined;
        // Havok reuses the ids of disposed constraints.
        this.remove(keyOf(entry));
        this.entries.set(keyOf(entry), entry);
        this.unread.add(entry);
        return entry;
    }

    private markUnread(source: PhysicsConstraint): void {
        for (const key of keysOf(source)) {
            const entry = this.entries.get(key);
            if (entry) {
                this.unread.add(entry);
            }
        }
    }

    private read(entry: IEntry): void {
        const parent = this.table.find(entry.parentBody, entry.parentBodyIndex);
        const child = this.table.find(entry.childBody, entry.childBodyIndex);
        this.unlist(entry);
        if (parent && child && this.plugin.getEnabled(entry.source)) {
            entry.listed = { parent, child, ...readModes(this.plugin, entry.source) };
            this.listed.set(entry.listed, entry);
            this.hasChanged = true;
        }
    }

    private remove(key: bigint | PhysicsConstraint): void {
        const entry = this.entries.get(key);
        if (entry) {
            this.unlist(entry);
            this.entries.delete(key);
            this.unread.delete(entry);
        }
    }

    private unlist(entry: IEntry): void {
        if (entry.listed) {
            this.listed.delete(entry.listed);
            entry.listed = null;
            this.hasChanged = true;
        }
    }

    /** `before` runs before the plugin's method, and may return what is to run after it. */
    private hook<Name extends HookName>(
        name: Name,
        before: (...args: Parameters<HavokPlugin[Name]>) => (() => void) | void,
    ): void {
        type Method = (...args: Parameters<HavokPlugin[Name]>) => void;
        const plugin = this.plugin as unknown as Record<Name, Method>;
        const original = plugin[name];
        let isHooked = true;
        const hooked: Method = (...args) => {
            const after = isHooked ? this.guard(() => before(...args)) : undefined;
            original.apply(plugin, args);
            if (after) {
                this.guard(after);
            }
        };
        plugin[name] = hooked;
        // If the game has since put a hook of its own around this one, this one stays, and does nothing.
        this.unhooks.push(() => {
            isHooked = false;
            if (plugin[name] === hooked) {
                plugin[name] = original;
            }
        });
    }

    private guard<Result>(work: () => Result): Result | undefined {
        try {
            return work();
        } catch (error) {
            this.reportError(error);
            return undefined;
        }
    }
}

function keyOf({ id, source }: IEntry): bigint | PhysicsConstraint {
    return id?.[0] ?? source;
}

function keysOf(source: PhysicsConstraint): (bigint | PhysicsConstraint)[] {
    return [source, ...idsOf(source).map(([id]) => id)];
}
