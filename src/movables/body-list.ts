import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { TELEPORT } from "../core/physics-enums.js";
import type { IStep } from "./body.js";
import { HavokBody } from "./havok-body.js";

/** Mirrors the engine's bodies and their thin instances, whose coming and going nothing announces. */
export class BodyList {
    /** In the engine's order. */
    all: readonly HavokBody[] = [];
    /** The engine's list, and each body's `numInstances`, as last seen. Comparing these fetches nothing of ours. */
    private known: readonly PhysicsBody[] = [];
    private counts: readonly number[] = [];
    private readonly instances = new Map<PhysicsBody, HavokBody[]>();
    /** Those without thin instances once more: this is asked twice for every pair in contact. */
    private readonly singles = new Map<PhysicsBody, HavokBody>();

    /** `onNew` is told of each body that has been made or teleported. */
    constructor(private readonly onNew: (body: HavokBody) => void) {}

    /** The points of one pair come in a row, so the body of the last one is a good `guess`. */
    find(physics: PhysicsBody, index: number, guess: HavokBody | undefined): HavokBody | undefined {
        const isRight = guess?.physics === physics && (guess.index ?? 0) === index && !guess.isReleased;
        return isRight ? guess : (this.singles.get(physics) ?? this.instances.get(physics)?.[index]);
    }

    /** Call before each step. The engine appends new bodies and splices out old ones, so one pass finds both. */
    update(bodies: readonly PhysicsBody[], step: IStep): void {
        const { known, counts } = this;
        let hasChanged = false;
        let kept = 0;
        for (let index = 0; index < known.length; index++) {
            const physics = known[index];
            if (physics !== bodies[kept]) {
                release(this.instances.get(physics)!);
                this.instances.delete(physics);
                this.singles.delete(physics);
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

    private followTeleport(physics: PhysicsBody, step: IStep): void {
        if (physics.getPrestepType() === TELEPORT) {
            for (const body of this.instances.get(physics)!) {
                if (body.followTeleport(step)) {
                    this.onNew(body);
                }
            }
        }
    }

    private matchInstances(physics: PhysicsBody, step: IStep): void {
        const instances = this.instances.get(physics) ?? [];
        const count = physics.numInstances || 1;
        if (count < instances.length) {
            // Removing one instance moves others into new slots.
            release(instances.splice(0));
        }
        while (instances.length < count) {
            const body = new HavokBody(physics, physics.numInstances > 0 ? instances.length : undefined, step);
            instances.push(body);
            this.onNew(body);
        }
        this.instances.set(physics, instances);
        if (count === 1) {
            this.singles.set(physics, instances[0]);
        } else {
            this.singles.delete(physics);
        }
    }
}

function release(bodies: readonly HavokBody[]): void {
    for (const body of bodies) {
        body.isReleased = true;
    }
}
