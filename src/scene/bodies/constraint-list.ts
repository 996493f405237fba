import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";
import type { ConstrainedBodyPair } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";

import { PluginHooks } from "../../babylon/havok/plugin-hooks.js";
import { forEachIsolated } from "../../core/isolate.js";
import type { BodyTable } from "./body-table.js";
import { isGone } from "./body.js";
import { type IConstraint, readModes } from "./constraint.js";
import { constraintsOf, type HavokId, idsOf, impulsesOf } from "../../babylon/havok/internals.js";

/** The plugin's methods that change what a constraint allows. */
const SETTERS = ["setEnabled", "setAxisMode", "setAxisMinLimit", "setAxisMaxLimit"] as const;

/** One constraint on one pair of bodies. */
interface IEntry extends ConstrainedBodyPair {
    /** The game's object, or a stand-in for one that was made before Foley. */
    readonly source: PhysicsConstraint;
    readonly id: HavokId;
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
    /** By Havok's id. */
    private readonly entries = new Map<bigint, IEntry>();
    private readonly listed = new Map<IConstraint, IEntry>();
    private readonly unread = new Set<IEntry>();
    private hasChanged = false;
    private readonly hooks: PluginHooks;

    constructor(
        private readonly plugin: HavokPlugin,
        private readonly table: BodyTable,
        private readonly reportError: (error: unknown) => void,
    ) {
        forEachIsolated(constraintsOf(plugin), reportError, (source) => this.addExisting(source));
        this.hooks = new PluginHooks(plugin, reportError);
        this.hooks.add("initConstraint", (source, parentBody, childBody, parentBodyIndex = 0, childBodyIndex = 0) => {
            const pair = { parentBody, parentBodyIndex, childBody, childBodyIndex };
            const count = idsOf(source).length;
            // The plugin refuses some constraints with no more than a warning.
            return () => {
                if (idsOf(source).length > count) {
                    this.add(source, pair, false);
                }
            };
        });
        this.hooks.add("disposeConstraint", (source) => idsOf(source).forEach(([key]) => this.remove(key)));
        for (const name of SETTERS) {
            this.hooks.add(name, (...[source]) => this.markUnread(source));
        }
    }

    /** Call before each step, once the table is up to date. */
    update(): void {
        forEachIsolated(this.unread, this.reportError, (entry) => this.read(entry));
        this.unread.clear();
        for (const constraint of this.all) {
            const entry = isGone(constraint.parent) || isGone(constraint.child) ? this.listed.get(constraint) : null;
            if (entry) {
                this.remove(entry.id[0]);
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
        if (!entry) {
            return false;
        }
        const { linear: push, angular: turn } = impulsesOf(this.plugin, entry.id);
        linear.addInPlaceFromFloats(sign * push[0], sign * push[1], sign * push[2]);
        angular.addInPlaceFromFloats(sign * turn[0], sign * turn[1], sign * turn[2]);
        entry.isInDoubt &&= !push.some(Boolean) && !turn.some(Boolean);
        return !entry.isInDoubt;
    }

    dispose(): void {
        this.hooks.dispose();
        this.entries.clear();
        this.listed.clear();
        this.unread.clear();
    }

    private addExisting(source: PhysicsConstraint): void {
        for (const pair of this.plugin.getBodiesUsingConstraint(source)) {
            const entry = this.add(source, pair, true);
            if (!this.plugin.getEnabled(source)) {
                // It may be disposed, and its memory be another's by the next step.
                this.unread.delete(entry);
            }
        }
    }

    private add(source: PhysicsConstraint, pair: ConstrainedBodyPair, isInDoubt: boolean): IEntry {
        const entry: IEntry = { ...pair, source, id: idsOf(source).at(-1)!, isInDoubt, listed: null };
        // Havok reuses the ids of disposed constraints.
        this.remove(entry.id[0]);
        this.entries.set(entry.id[0], entry);
        this.unread.add(entry);
        return entry;
    }

    private markUnread(source: PhysicsConstraint): void {
        for (const [key] of idsOf(source)) {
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

    private remove(key: bigint): void {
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
}
