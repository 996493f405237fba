import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import type { IStep } from "./body.js";
import { HavokBody } from "./havok-body.js";

interface IEntry {
    readonly physics: PhysicsBody;
    readonly instances: HavokBody[];
}

/** Mirrors the engine's bodies and their thin instances, whose coming and going nothing announces. */
export class BodyList {
    /** In the engine's order. */
    private readonly entries: IEntry[] = [];
    private readonly byPhysics = new Map<PhysicsBody, IEntry>();
    /** Those without thin instances once more: this is asked twice for every pair in contact. */
    private readonly singles = new Map<PhysicsBody, HavokBody>();
    private flat: HavokBody[] = [];

    get all(): readonly HavokBody[] {
        return this.flat;
    }

    /** The points of one pair come in a row, so the body of the last one is a good `guess`. */
    find(physics: PhysicsBody, index: number, guess: HavokBody | undefined): HavokBody | undefined {
        const isRight = guess?.physics === physics && (guess.index ?? 0) === index && !guess.isReleased;
        return isRight ? guess : (this.singles.get(physics) ?? this.byPhysics.get(physics)?.instances[index]);
    }

    /** The engine appends new bodies and splices out old ones, so one pass in step with it finds both. */
    update(bodies: readonly PhysicsBody[], step: IStep): void {
        const { entries } = this;
        let hasChanged = false;
        let kept = 0;
        for (const entry of entries) {
            if (entry.physics === bodies[kept]) {
                hasChanged = this.matchInstances(entry, step) || hasChanged;
                entries[kept++] = entry;
            } else {
                release(entry.instances);
                this.byPhysics.delete(entry.physics);
                this.singles.delete(entry.physics);
                hasChanged = true;
            }
        }
        entries.length = kept;
        for (; kept < bodies.length; kept++) {
            const entry = { physics: bodies[kept], instances: [] };
            entries.push(entry);
            this.byPhysics.set(entry.physics, entry);
            hasChanged = this.matchInstances(entry, step) || hasChanged;
        }
        if (hasChanged) {
            this.flat = entries.flatMap((entry) => entry.instances);
        }
    }

    private matchInstances({ physics, instances }: IEntry, step: IStep): boolean {
        const count = physics.numInstances || 1;
        if (count === instances.length) {
            return false;
        }
        if (count < instances.length) {
            // Removing one instance moves others into new slots.
            release(instances.splice(0));
        }
        while (instances.length < count) {
            instances.push(new HavokBody(physics, physics.numInstances > 0 ? instances.length : undefined, step));
        }
        if (count === 1) {
            this.singles.set(physics, instances[0]);
        } else {
            this.singles.delete(physics);
        }
        return true;
    }
}

function release(bodies: readonly HavokBody[]): void {
    for (const body of bodies) {
        body.isReleased = true;
    }
}
