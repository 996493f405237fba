import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";

import { EventFilter } from "../../babylon/havok/event-filter.js";
import { PluginHooks } from "../../babylon/havok/plugin-hooks.js";
import { forEachIsolated } from "../../core/isolate.js";
import type { Stopwatch } from "../../core/stopwatch.js";
import { gravityOf } from "../nodes.js";
import { BodyTable, type ITableWatcher } from "./body-table.js";
import { type Body, isGone } from "./body.js";
import { ConstraintList } from "./constraint-list.js";
import { ContactBuffer, type IContactSource, SKIM_HEIGHT } from "./contact-buffer.js";
import { DirectSource } from "./direct-source.js";
import { follow } from "./follow.js";
import { ObservedSource } from "./observed-source.js";
import { PhysicsStep } from "./step.js";

/** The plugin's methods that change what `review` reads of a body, and those that change a compound shape. */
const BODY_SETTERS = ["setMotionType", "setMassProperties", "setShape", "setGravityFactor"] as const;
const SHAPE_SETTERS = ["addChild", "removeChild"] as const;

export interface ISimulationContext {
    readonly unitsPerMeter: number;
    readonly reportError: (error: unknown) => void;
    readonly stopwatch?: Stopwatch;
}

/** Who is told of a simulation's bodies and steps. */
export interface ISimulationWatcher extends ITableWatcher {
    /** The game, or a character controller, has given it an impulse or a force. The vectors are borrowed. */
    onImpulse(body: Body, impulse: Vector3, point: Vector3): void;
    /** The table has the bodies of the coming step, and the game has done all that it does before it. */
    beforeStep(): void;
    /** The step's contacts are in the buffer. The bodies still have the poses and velocities from before it. */
    onContacts(): void;
    /** It began to move in this step, and has its new pose and velocity. */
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
    private readonly hooks: PluginHooks;
    private readonly changedShapes = new Set<PhysicsShape | null>();

    constructor(
        readonly engine: PhysicsEngine,
        private readonly watcher: ISimulationWatcher,
        private readonly context: ISimulationContext,
    ) {
        this.plugin = engine.getPhysicsPlugin() as HavokPlugin;
        this.step = new PhysicsStep(context.unitsPerMeter);
        this.contacts = new ContactBuffer(SKIM_HEIGHT * context.unitsPerMeter);
        this.table = this.createTable();
        this.source = this.openSource();
        this.constraints = new ConstraintList(this.plugin, this.table, context.reportError);
        this.hooks = new PluginHooks(this.plugin, context.reportError);
        this.hooks.add("executeStep", (seconds) => {
            this.timed(() => this.beforeStep(seconds));
            return () => this.timed(() => this.afterStep());
        });
        this.hooks.add("applyImpulse", (physics, impulse, point, index) => {
            const body = this.table.find(physics, index ?? 0);
            if (body) {
                watcher.onImpulse(body, impulse, point);
            }
        });
        this.hooks.add("setLinearVelocity", (physics, _, index) => {
            const body = this.table.find(physics, index ?? 0);
            if (body) {
                watcher.onCorrecting(body);
            }
        });
        for (const name of BODY_SETTERS) {
            this.hooks.add(name, (...[body]) => this.table.markChanged(body));
        }
        for (const name of SHAPE_SETTERS) {
            this.hooks.add(name, (...[shape]) => void this.changedShapes.add(shape));
        }
    }

    /**
     * Reads every body and releases it again, since the game may yet move it. The first step then finds the masks open and
     * the code compiled, and takes half the time.
     */
    prepare(): void {
        if (this.table.all.length === 0) {
            this.table.update(this.engine.getBodies(), this.step);
            this.table.update([], this.step);
        }
    }

    dispose(): void {
        this.hooks.dispose();
        this.constraints.dispose();
        this.source.dispose();
    }

    private createTable(): BodyTable {
        const { watcher } = this;
        const relay: ITableWatcher = {
            onPlaced: (body, isNew) => {
                watcher.onPlaced(body, isNew);
                this.source.listenTo(body);
            },
            onCorrecting: (body) => watcher.onCorrecting(body),
            onChanged: (body) => {
                this.source.listenTo(body);
                watcher.onChanged(body);
            },
            onReleased: (body) => {
                this.source.forget(body);
                watcher.onReleased(body);
            },
        };
        return new BodyTable(relay, this.context.reportError);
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

    private timed(work: () => void): void {
        const { stopwatch } = this.context;
        const start = stopwatch?.start();
        try {
            work();
        } finally {
            stopwatch?.stop(start);
        }
    }

    private beforeStep(seconds: number): void {
        const { step, table, changedShapes } = this;
        const bodies = this.engine.getBodies();
        step.setGravity(gravityOf(this.engine));
        this.contacts.farthestGap = SKIM_HEIGHT * step.unitsPerMeter;
        this.contacts.clear();
        if (changedShapes.size > 0) {
            bodies.filter(({ shape }) => changedShapes.has(shape)).forEach((body) => table.markChanged(body));
            changedShapes.clear();
        }
        table.update(bodies, step);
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
        step.advance(seconds);
        watcher.onContacts();
        forEachIsolated(this.table.all, this.context.reportError, (body) => {
            // A collision observer may have disposed of it during the step.
            body.isReleased = isGone(body);
            if (!body.isReleased) {
                const wasMoving = body.isMoving;
                follow(body, step);
                if (body.isMoving && !wasMoving) {
                    watcher.onMoved(body);
                }
            }
        });
        watcher.afterStep();
    }
}
