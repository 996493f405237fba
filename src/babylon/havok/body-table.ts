import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { TELEPORT } from "../physics-enums.js";
import { Body, ROW_LENGTH } from "./body.js";
import { begin, followTeleport } from "./follow.js";
import { clear, zeros } from "./numbers.js";
import type { PhysicsStep } from "./step.js";

/** Who is told of the bodies that come and go. */
export interface ITableWatcher {
    /** It has been made, or teleported. */
    onPlaced(body: Body, isNew: boolean): void;
    onReleased(body: Body): void;
}

/** Mirrors the engine's bodies and their thin instances, whose coming and going nothing announces. */
export class BodyTable {
    /** `ROW_LENGTH` for each row. */
    readonly numbers = zeros(ROW_LENGTH);
    /** In the engine's order. */
    all: readonly Body[] = [];
    /** The engine's list, and each body's `numInstances`, as last seen. */
    private known: readonly PhysicsBody[] = [];
    private counts: readonly number[] = [];
    private readonly instances = new Map<PhysicsBody, Body[]>();
    /** The longest free first: a body that is gone may still be named by a hit of the last few steps. */
    private readonly freeRows: number[] = [];
    private rowCount = 0;

    constructor(private readonly watcher: ITableWatcher) {}

    find(physics: PhysicsBody, index: number): Body | undefined {
        return this.instances.get(physics)?.[index];
    }

    /** Call before each step. The engine appends new bodies and splices out old ones, so one pass finds both. */
    update(bodies: readonly PhysicsBody[], step: PhysicsStep): void {
        const { known, counts } = this;
        let hasChanged = false;
        let kept = 0;
        for (let index = 0; index < known.length; index++) {
            const physics = known[index];
            if (physics !== bodies[kept]) {
                this.release(this.instances.get(physics)!);
                this.instances.delete(physics);
                hasChanged = true;
                continue;
            }
            kept++;
            if (physics.numInstances !== counts[index]) {
                this.matchInstances(physics, step);
                hasChanged = true;
            }
            this.followTeleport(physics, step);
        }
        if (hasChanged || kept < bodies.length) {
            for (const physics of bodies.slice(kept)) {
                this.matchInstances(physics, step);
                this.followTeleport(physics, step);
            }
            this.known = [...bodies];
            this.counts = bodies.map((physics) => physics.numInstances);
            this.all = bodies.flatMap((physics) => this.instances.get(physics)!);
        }
    }

    private followTeleport(physics: PhysicsBody, step: PhysicsStep): void {
        if (physics.getPrestepType() === TELEPORT) {
            for (const body of this.instances.get(physics)!) {
                if (followTeleport(this.numbers, body, step)) {
                    this.watcher.onPlaced(body, false);
                }
            }
        }
    }

    private matchInstances(physics: PhysicsBody, step: PhysicsStep): void {
        const instances = this.instances.get(physics) ?? [];
        const count = physics.numInstances || 1;
        if (count < instances.length) {
            // Removing one instance moves others into new slots.
            this.release(instances.splice(0));
        }
        this.instances.set(physics, instances);
        while (instances.length < count) {
            const body = new Body(this.takeRow(), physics, physics.numInstances > 0 ? instances.length : undefined);
            instances.push(body);
            begin(this.numbers, body, step);
            this.watcher.onPlaced(body, true);
        }
    }

    private takeRow(): number {
        const row = this.freeRows.shift() ?? this.rowCount++;
        clear(this.numbers, row * ROW_LENGTH, ROW_LENGTH);
        return row;
    }

    private release(bodies: readonly Body[]): void {
        for (const body of bodies) {
            body.isReleased = true;
            this.freeRows.push(body.row);
            this.watcher.onReleased(body);
        }
    }
}
