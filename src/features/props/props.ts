import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { absentNodes, presenceRevision } from "../../scene/presence.js";
import type { Body } from "../../babylon/havok/body.js";
import { Point } from "../../babylon/havok/contact-buffer.js";
import { clear, type Numbers, zeros } from "../../babylon/havok/numbers.js";
import { type ISimulationWatcher, Simulation } from "../../babylon/havok/simulation.js";
import type { PhysicsStep } from "../../babylon/havok/step.js";
import type { ILiquids } from "../../scene/liquid-finder.js";
import { surfaceUnder } from "./bed.js";
import { Clusters } from "./clusters.js";
import { classifyContact } from "./contacts.js";
import { HISTORY_LENGTH, Past } from "./history.js";
import { ageHits } from "./hits.js";
import { Joints } from "../joints/joints.js";
import type { MovableTuning } from "./movable-options.js";
import { Contact, endStep, type IHit, type IPropsStep, NO_HITS, Prop } from "./prop.js";
import { movers } from "./registry.js";
import { endRub, isRubOver, judgeRub, noteSkim, readRub, rubOf, stepsToSpare } from "./rubs.js";
import { HOLD_SECONDS } from "./sustain.js";
import { TouchLoop } from "./touch-loop.js";
import { createTouch } from "./touches.js";
import { type IMovablesContext, movesWalker } from "./walker-bodies.js";
import { eccentricityOf, weigh } from "./weigh.js";

/** Hands each step of one physics engine to the classifiers, and what they find to the sink. */
export class Props implements ISimulationWatcher, IPropsStep {
    readonly simulation: Simulation;
    readonly step: PhysicsStep;
    readonly motions: Numbers;
    readonly histories = zeros(HISTORY_LENGTH);
    readonly hits: IHit[] = [];
    readonly ongoingHits: IHit[] = [];
    readonly clusters: Clusters;
    private readonly byRow: (Prop | undefined)[] = [];
    /** Those that move, are touched or sound. The others cost one comparison of poses a step. */
    private readonly active: Prop[] = [];
    private contact = new Contact();
    private readonly joints: Joints;
    private readonly behaviors: ReadonlyMap<Node, MovableTuning>;
    private reviewedFor: unknown = null;
    private hadBehaviors = false;
    private presenceRevision = presenceRevision;
    private secondsWithoutStep = 0;
    private isDisposed = false;

    constructor(
        scene: Scene,
        engine: PhysicsEngine,
        private readonly context: IMovablesContext,
        private readonly isMarkedOnly: boolean,
        readonly minHitSpeed: number,
    ) {
        this.behaviors = movers.of(scene);
        this.clusters = new Clusters(this, context);
        this.simulation = new Simulation(engine, this, context);
        this.step = this.simulation.step;
        this.motions = this.simulation.table.numbers;
        this.joints = new Joints(this, this.simulation.constraints, this.byRow, context);
    }

    onPlaced(body: Body, isNew: boolean): void {
        const prop = isNew ? (this.byRow[body.row] = new Prop(body)) : this.byRow[body.row]!;
        const { past } = prop;
        if (isNew) {
            clear(this.histories, past, HISTORY_LENGTH);
            this.histories[past + Past.BLOW_AT] = -Infinity;
        }
        this.histories[past + Past.AIR_TIME] = 0;
        prop.isNew = true;
        prop.isInAir = false;
        prop.unjudgedSteps = 0;
        this.activate(prop);
        this.join(prop);
    }

    /** Its row may be another body's before the step is over. */
    onReleased(body: Body): void {
        const prop = this.byRow[body.row]!;
        this.silence(prop);
        // Lest one body that is gone keep a chain of others in memory.
        prop.support = prop.bed = prop.rubbed = null;
        this.contact = new Contact();
        this.byRow[body.row] = undefined;
    }

    beforeStep(): void {
        // In a scene with no behaviors, a prop's tuning changes only with its motion type, which `onMoved` sees.
        const hasBehaviors = this.behaviors.size > 0 || this.context.hasWalkers?.() === true;
        if (hasBehaviors || this.hadBehaviors || this.presenceRevision !== presenceRevision) {
            this.active.forEach((prop) => this.tune(prop));
        }
        this.hadBehaviors = hasBehaviors;
        this.presenceRevision = presenceRevision;
        const { all } = this.simulation.constraints;
        if (all !== this.reviewedFor) {
            // A ragdoll enables its joints as its limbs go from animated to dynamic, which nothing else announces.
            this.reviewedFor = all;
            for (const body of all.flatMap(({ parent, child }) => [parent, child])) {
                if (!body.isDynamic && !body.isStatic) {
                    this.review(this.byRow[body.row]!);
                }
            }
        }
        this.joints.beforeStep();
    }

    onContacts(): void {
        const { numbers, length, farthestGap } = this.simulation.contacts;
        const { byRow } = this;
        for (let at = 0; at < length; at += Point.LENGTH) {
            const first = byRow[numbers[at + Point.FIRST_ROW] | 0]!;
            const second = byRow[numbers[at + Point.SECOND_ROW] | 0]!;
            if (numbers[at + Point.IMPULSE] > 0) {
                this.activate(first);
                this.activate(second);
                if (!first.isDynamic && !second.isDynamic) {
                    // Only what is dynamic bears a load: one of them has just become so.
                    this.review(first);
                    this.review(second);
                }
                classifyContact(this, first, second, numbers, at, this.contact);
            } else if (numbers[at + Point.GAP] < farthestGap) {
                noteSkim(this, first, second);
                noteSkim(this, second, first);
            }
        }
    }

    onMoved(body: Body): void {
        const prop = this.byRow[body.row]!;
        this.activate(prop);
        if (prop.isDynamic !== body.isDynamic) {
            this.tune(prop);
        }
    }

    afterStep(): void {
        const { active, context } = this;
        this.secondsWithoutStep = 0;
        const liquids = context.surfaces.liquids?.();
        if (liquids) {
            active.forEach((prop) => this.splash(prop, liquids));
        }
        this.playHits();
        this.joints.judge();
        ageHits(this);
        this.finishSteps();
        this.joints.play();
        context.sink.flush();
    }

    /** Ends the loops when the game has stopped stepping physics. */
    afterFrame(seconds: number): void {
        if (
            this.secondsWithoutStep >
            Math.max(
                HOLD_SECONDS / 2,
                2 * this.step.longestSeconds,
                (2 * this.simulation.engine.getSubTimeStep()) / 1000,
            )
        ) {
            this.active.forEach((prop) => this.silence(prop));
            this.joints.silence();
        }
        this.secondsWithoutStep += seconds;
    }

    dispose(): void {
        this.isDisposed = true;
        this.simulation.dispose();
        this.active.forEach((prop) => this.silence(prop));
        this.joints.dispose();
    }

    private playHits(): void {
        const { context } = this;
        const { isCrowded } = this.step;
        for (const { mover, other, position, normal, speed } of this.clusters.thin(this.hits.splice(0))) {
            this.strike(mover, position);
            this.strike(other, position);
            context.sink.once(
                createTouch(context, {
                    kind: "hit",
                    mover,
                    other,
                    position,
                    normal: normal.toVector(),
                    speed,
                    isCrowded,
                }),
            );
        }
    }

    private finishSteps(): void {
        const { active } = this;
        let kept = 0;
        for (let index = 0; index < active.length; index++) {
            const prop = active[index];
            prop.isActive = !this.isDisposed && this.finishStep(prop);
            if (prop.isActive) {
                active[kept++] = prop;
            }
        }
        active.length = kept;
    }

    /** Returns whether the prop needs work in the next step even if nothing touches it. */
    private finishStep(prop: Prop): boolean {
        const { body } = prop;
        if (body.isReleased) {
            this.silence(prop);
            return false;
        }
        if (prop.cluster && prop.cluster.endsAt < this.step.time) {
            prop.cluster = undefined;
        }
        if (prop.unjudgedSteps > 0) {
            prop.unjudgedSteps--;
        } else if (prop.isRubbing) {
            this.playRub(prop);
        }
        endStep(this, prop);
        return body.isMoving || prop.hits !== NO_HITS || prop.isRubbing;
    }

    /** A walker's body is left to the walker. */
    private splash(prop: Prop, liquids: ILiquids): void {
        const { body, tuning } = prop;
        if (!prop.isAudible || prop.isWalker || body.isReleased) {
            return;
        }
        const struck = prop.hits.find(({ time }) => time === this.step.time)?.position;
        const touch = liquids.splashOf(prop, this.motions, this.step, struck);
        if (touch && touch.speed >= (tuning?.minHitSpeed ?? this.minHitSpeed)) {
            weigh(this, prop);
            const strikerFound = this.context.surfaces.find(body.node, prop.side.instanceIndex);
            this.context.sink.once({ ...touch, striker: strikerFound?.name, strikerFound });
        }
    }

    private playRub(prop: Prop): void {
        const { histories } = this;
        // A test for truth would fetch the loop from memory.
        const lastKind = prop.loop === null ? null : rubOf(this, prop);
        judgeRub(this, prop);
        const kind = rubOf(this, prop);
        prop.unjudgedSteps = stepsToSpare(this, prop);
        if (prop.isAudible && kind && this.clusters.mayRub(prop)) {
            // In a heap, what a prop rubs against changes all the time, so only judged steps bring its next look nearer.
            const steps = prop.rubbed!.isDynamic ? 1 : 1 + prop.unjudgedSteps;
            if (kind !== lastKind || (histories[prop.past + Past.UNTIL_LOOK] -= steps * this.step.seconds) <= 0) {
                histories[prop.past + Past.UNTIL_LOOK] = (prop.loop ??= this.createLoop(prop)).look(kind);
            }
        } else if (prop.loop !== null || !prop.isAudible) {
            this.silence(prop);
        }
        prop.isRubbing = !isRubOver(this, prop);
    }

    private createLoop(prop: Prop): TouchLoop {
        return new TouchLoop(this.context, (kind) => {
            weigh(this, prop);
            weigh(this, prop.rubbed!);
            return readRub(this, prop, kind);
        });
    }

    private silence(prop: Prop): void {
        prop.loop?.stop();
        prop.loop = null;
        // The row of a body that is gone may be another's by now.
        if (this.byRow[prop.body.row] === prop) {
            endRub(this, prop);
        }
    }

    private activate(prop: Prop): void {
        if (!prop.isActive) {
            prop.isActive = true;
            this.active.push(prop);
            this.tune(prop);
        }
    }

    private review(prop: Prop): void {
        this.simulation.review(prop.body);
        this.tune(prop);
    }

    private join(prop: Prop): void {
        prop.cluster = prop.body.isDynamic ? (this.clusters.find(prop) ?? prop.cluster) : undefined;
    }

    private tune(prop: Prop): void {
        const { body } = prop;
        const tuning = this.behaviors.size > 0 ? this.behaviors.get(body.node) : undefined;
        if (tuning !== prop.tuning) {
            prop.tuning = prop.side.owner = tuning;
        }
        if (!prop.isDynamic) {
            this.join(prop);
        }
        prop.isDynamic = body.isDynamic;
        prop.isAudible =
            body.isDynamic &&
            !absentNodes.has(body.node) &&
            (tuning ? tuning.enabled && tuning.source !== "motion" : !this.isMarkedOnly);
        prop.isWalker = body.isDynamic && movesWalker(this.motions, body, this.context);
    }

    private strike(prop: Prop, position: Vector3): void {
        weigh(this, prop);
        if (prop.isDynamic) {
            prop.side.struckAt = eccentricityOf(this, prop, position);
            prop.side.findBed ??= () => prop.bed && surfaceUnder(this.context, this.motions, this.step, prop, prop.bed);
        }
    }
}
