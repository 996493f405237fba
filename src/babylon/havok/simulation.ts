import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";

import type { Stopwatch } from "../../core/stopwatch.js";
import { gravityOf } from "../../scene/nodes.js";
import { BodyTable, type ITableWatcher } from "./body-table.js";
import { type Body, isGone } from "./body.js";
import { ConstraintList } from "./constraint-list.js";
import { ContactBuffer, type IContactSource, SKIM_HEIGHT } from "./contact-buffer.js";
import { DirectSource } from "./direct-source.js";
import { EventFilter } from "./event-filter.js";
import { follow, hasStirred, review } from "./follow.js";
import { ObservedSource } from "./observed-source.js";
import { PhysicsStep } from "./step.js";

/** More moving bodies than this are a crowd. */
const CROWD = 200;

export interface ISimulationContext {
    readonly unitsPerMeter: number;
    readonly reportError: (error: unknown) => void;
    readonly stopwatch?: Stopwatch;
}

/** Who is told of a simulation's bodies and steps. */
export interface ISimulationWatcher extends ITableWatcher {
    /** The table has the bodies of the coming step, and the game has done all that it does before it. */
    beforeStep(): void;
    /** The step's contacts are in the buffer. The table still has the poses and velocities from before it. */
    onContacts(): void;
    /** It has its new pose and velocity, and has either just begun to move or been reviewed. */
    onMoved(body: Body): void;
    afterStep(): void;
}

/** Follows one physics engine through its steps, whoever takes them, as plain data: a table of bodies and a buffer of contacts. */
export class Simulation {
    readonly step: PhysicsStep;
    readonly table: BodyTable;
    readonly contacts: ContactBuffer;
    readonly constraints: ConstraintList;
    private readonly plugin: HavokPlugin;
    private readonly source: IContactSource;
    private readonly unhook: () => void;
    private isDisposed = false;

    constructor(
        readonly engine: PhysicsEngine,
        private readonly watcher: ISimulationWatcher,
        private readonly context: ISimulationContext,
    ) {
        this.plugin = engine.getPhysicsPlugin() as HavokPlugin;
        this.step = new PhysicsStep(context.unitsPerMeter);
        this.contacts = new ContactBuffer(SKIM_HEIGHT * context.unitsPerMeter);
        this.table = new BodyTable({
            onPlaced: (body, isNew) => {
                this.source.listenTo(body);
                watcher.onPlaced(body, isNew);
            },
            onReleased: (body) => {
                this.source.forget(body);
                watcher.onReleased(body);
            },
        });
        this.source = this.openSource();
        this.constraints = new ConstraintList(this.plugin, this.table, context.reportError);
        this.unhook = this.hookSteps();
    }

    /**
     * Reads every body and lets it go, since the game may yet change it. The first step then finds the table grown, the
     * masks open and the code compiled, and takes half the time.
     */
    prepare(): void {
        if (this.table.all.length === 0) {
            this.guard(() => {
                this.table.update(this.engine.getBodies(), this.step);
                this.table.update([], this.step);
            }, 0);
        }
    }

    /** Reads again what the game may have changed of a body. */
    review(body: Body): void {
        if (!isGone(body)) {
            review(this.table.numbers, body, this.step);
        }
    }

    dispose(): void {
        this.isDisposed = true;
        this.unhook();
        this.constraints.dispose();
        this.source.dispose();
    }

    private openSource(): IContactSource {
        const filter = EventFilter.of(this.plugin, this.engine.getBodies());
        if (filter) {
            return new DirectSource(this.plugin, filter, this.contacts, this.context.stopwatch);
        }
        Logger.Warn(
            "Foley: this version of Babylon.js or Havok hides its contacts, so Foley turns on collision events for every body. That is slower, and your collision observers hear more.",
        );
        return new ObservedSource(this.plugin, this.table, this.contacts);
    }

    /** No observable tells of a step that the game takes itself. Returns the function that undoes it. */
    private hookSteps(): () => void {
        const { plugin } = this;
        const { executeStep } = plugin;
        const hooked: typeof executeStep = (seconds, bodies) => {
            const isReady = this.guard(this.beforeStep, seconds);
            executeStep.call(plugin, seconds, bodies);
            if (isReady) {
                this.guard(this.afterStep, seconds);
            }
        };
        plugin.executeStep = hooked;
        // If the game has since put a hook of its own around this one, this one stays, and does nothing.
        return () => {
            if (plugin.executeStep === hooked) {
                plugin.executeStep = executeStep;
            }
        };
    }

    /** Returns whether the work was done. */
    private guard(work: (seconds: number) => void, seconds: number): boolean {
        const { stopwatch, reportError } = this.context;
        if (this.isDisposed) {
            return false;
        }
        const start = stopwatch?.start();
        try {
            work.call(this, seconds);
            return true;
        } catch (error) {
            reportError(error);
            return false;
        } finally {
            stopwatch?.stop(start);
        }
    }

    private beforeStep(seconds: number): void {
        const { step } = this;
        const { x, y, z } = gravityOf(this.engine);
        step.gravity = Math.hypot(x, y, z);
        step.up.set(-x / step.gravity || 0, -y / step.gravity || 0, -z / step.gravity || 0);
        this.contacts.length = 0;
        this.table.update(this.engine.getBodies(), step);
        this.constraints.update();
        this.source.beforeStep(seconds);
        this.watcher.beforeStep();
    }

    private afterStep(): void {
        const { step, watcher } = this;
        const seconds = this.source.afterStep();
        if (!(seconds > 0)) {
            return;
        }
        step.seconds = seconds;
        step.time += seconds;
        step.longestSeconds = Math.max(seconds, step.longestSeconds * (1 - seconds));
        const stirred = findStirred(this.table);
        step.isCrowded = stirred.length > CROWD;
        watcher.onContacts();
        this.followAll(stirred);
        watcher.afterStep();
    }

    private followAll(stirred: readonly Body[]): void {
        const { step, watcher } = this;
        const { numbers } = this.table;
        for (const body of stirred) {
            const { isStatic, isMoving, reviews } = body;
            if (follow(numbers, body, step) && (!isMoving || body.reviews !== reviews)) {
                watcher.onMoved(body);
            }
            if (isStatic && !body.isStatic) {
                this.source.listenTo(body);
            }
        }
    }
}

/** In a loop this short, the processor fetches the scattered nodes of several bodies at once. */
function findStirred({ all, numbers }: BodyTable): Body[] {
    const stirred: Body[] = [];
    for (let index = 0; index < all.length; index++) {
        const body = all[index];
        body.isReleased = isGone(body);
        if (!body.isReleased && hasStirred(numbers, body)) {
            stirred.push(body);
        }
    }
    return stirred;
}
