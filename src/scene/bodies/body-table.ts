import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";

import { TELEPORT } from "../../babylon/physics-enums.js";
import { forEachIsolated } from "../../core/isolate.js";
import { Body } from "./body.js";
import { isAboutToJump, place, review } from "./follow.js";
import type { PhysicsStep } from "./step.js";

/** Who is told of the bodies that come, change and go. */
export interface ITableWatcher {
    /** The game is teleporting it, or setting its velocity. Its `motion` is still that of the last step. */
    onCorrecting(body: Body): void;
    /** It has been made, or teleported. */
    onPlaced(body: Body, isNew: boolean): void;
    /** The game has set its motion type, mass, shape or gravity factor. */
    onChanged(body: Body): void;
    onReleased(body: Body): void;
}

/** Mirrors the engine's bodies and their thin instances, whose coming and going nothing announces. */
export class BodyTable {
    /** In the engine's order. */
    all: readonly Body[] = [];
    /** The engine's list, and each body's `numInstances`, as last seen. */
    private known: readonly PhysicsBody[] = [];
    private counts: readonly number[] = [];
    private readonly instances = new Map<PhysicsBody, Body[]>();
    private readonly changed = new Set<Body>();
    private readonly freeSlots: number[] = [];
    private slotCount = 0;

    constructor(
        private readonly watcher: ITableWatcher,
        private readonly reportError: (error: unknown) => void,
    ) {}

    find(physics: PhysicsBody, index: number): Body | undefined {
        return this.instances.get(physics)?.[index];
    }

    /** Has the body read again before the next step. */
    markChanged(physics: PhysicsBody): void {
        this.instances.get(physics)?.forEach((body) => this.changed.add(body));
    }

    /** Call before each step. */
    update(bodies: readonly PhysicsBody[], step: PhysicsStep): void {
        const { watcher, reportError } = this;
        const teleported = this.match(bodies);
        forEachIsolated(this.changed, reportError, (body) => {
            review(body);
            watcher.onChanged(body);
        });
        this.changed.clear();
        forEachIsolated(
            teleported.flatMap((physics) => this.instances.get(physics)!),
            reportError,
            (body) => {
                if (isAboutToJump(body, step)) {
                    watcher.onCorrecting(body);
                    place(body);
                    watcher.onPlaced(body, false);
                }
            },
        );
    }

    /**
     * The engine appends new bodies and splices out old ones, so one pass finds both. Returns those whose
     * prestep is `TELEPORT`.
     */
    private match(bodies: readonly PhysicsBody[]): PhysicsBody[] {
        const teleported: PhysicsBody[] = [];
        let hasChanged = false;
        let kept = 0;
        this.known.forEach((physics, index) => {
            if (physics !== bodies[kept]) {
                this.release(this.instances.get(physics)!);
                this.instances.delete(physics);
                hasChanged = true;
                return;
            }
            kept++;
            if (physics.getPrestepType() === TELEPORT) {
                teleported.push(physics);
            }
            if (physics.numInstances !== this.counts[index]) {
                this.matchInstances(physics);
                hasChanged = true;
            }
        });
        if (hasChanged || kept < bodies.length) {
            for (const physics of bodies.slice(kept)) {
                this.matchInstances(physics);
                if (physics.getPrestepType() === TELEPORT) {
                    teleported.push(physics);
                }
            }
            this.known = [...bodies];
            this.counts = bodies.map((physics) => physics.numInstances);
            this.all = bodies.flatMap((physics) => this.instances.get(physics)!);
        }
        return teleported;
    }

    private matchInstances(physics: PhysicsBody): void {
        const instances = this.instances.get(physics) ?? [];
        const count = physics.numInstances || 1;
        if (count < instances.length) {
            // Removing one instance gives others new indices.
            this.release(instances.splice(0));
        }
        this.instances.set(physics, instances);
        const added: Body[] = [];
        while (instances.length < count) {
            const index = physics.numInstances > 0 ? instances.length : undefined;
            const body = new Body(this.freeSlots.pop() ?? this.slotCount++, physics, index);
            instances.push(body);
            added.push(body);
        }
        forEachIsolated(added, this.reportError, (body) => {
            review(body);
            place(body);
        });
        // One that could not be read is announced too, so that what strikes it is heard.
        forEachIsolated(added, this.reportError, (body) => this.watcher.onPlaced(body, true));
    }

    private release(bodies: readonly Body[]): void {
        forEachIsolated(bodies, this.reportError, (body) => {
            body.isReleased = true;
            this.changed.delete(body);
            this.freeSlots.push(body.slot);
            this.watcher.onReleased(body);
        });
    }
}
