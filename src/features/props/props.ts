import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { forEachIsolated } from "../../core/isolate.js";
import type { Touch } from "../../core/touch.js";
import { absentNodes } from "../../scene/presence.js";
import { type Body, isSuperseded } from "../../scene/bodies/body.js";
import { ContactPoint } from "../../scene/bodies/contact-buffer.js";
import { type ISimulationWatcher, Simulation } from "../../scene/bodies/simulation.js";
import type { PhysicsStep } from "../../scene/bodies/step.js";
import type { ILiquids } from "../../scene/liquid-finder.js";
import { surfaceUnder } from "./bed.js";
import { Clusters } from "./clusters.js";
import { classifyContact } from "./contacts.js";
import { Corrections } from "./corrections.js";
import { Echoes } from "./echoes.js";
import { ageHits } from "./hits.js";
import type { MovableTuning } from "./movable-options.js";
import { Contact, endStep, type IHit, type IPropsStep, Prop } from "./prop.js";
import { Pushes } from "./pushes.js";
import { movers } from "./registry.js";
import { noteSkim, readRub, updateRub } from "./rubs.js";
import { SUSTAIN } from "./sustain.js";
import { TouchLoop } from "./touch-loop.js";
import { createTouch } from "./touches.js";
import { type IMovablesContext, movesWalker } from "./walker-bodies.js";
import { eccentricityOf, weigh } from "./weigh.js";

/** A detector that works on the props' bodies in step with them, as that of joints does. */
export interface IPropsDetector {
    beforeStep(): void;
    /** Called once every body has the pose of this step, and before the props end it. */
    judge(): void;
    /** Sends what `judge` found to the sink. */
    play(): void;
    /** Stops its loops. */
    silence(): void;
    dispose(): void;
}

interface ISplash {
    readonly mover: Prop;
    readonly speed: number;
    readonly touch: Touch;
}

/** Hands each step of one physics engine to the classifiers, and what they find to the sink. */
export class Props implements ISimulationWatcher, IPropsStep {
    readonly simulation: Simulation;
    readonly step: PhysicsStep;
    readonly hits: IHit[] = [];
    readonly ongoingHits: IHit[] = [];
    readonly clusters: Clusters;
    readonly echoes: Echoes;
    private readonly corrections = new Corrections(this);
    private readonly bySlot: (Prop | undefined)[] = [];
    /** Those that move, are touched or sound. The others cost one comparison of poses a step. */
    private active: Prop[] = [];
    private readonly point = new ContactPoint();
    private readonly pushes = new Pushes(this);
    private readonly joints: IPropsDetector;
    private readonly behaviors: ReadonlyMap<Node, MovableTuning>;
    private secondsWithoutStep = 0;
    private isDisposed = false;

    constructor(
        scene: Scene,
        engine: PhysicsEngine,
        private readonly context: IMovablesContext,
        private readonly isMarkedOnly: boolean,
        readonly minHitSpeed: number,
        createJoints: (props: Props) => IPropsDetector,
    ) {
        this.behaviors = movers.of(scene);
        this.clusters = new Clusters(this, context);
        this.simulation = new Simulation(engine, this, context);
        this.step = this.simulation.step;
        this.echoes = new Echoes(this.step, context);
        this.joints = createJoints(this);
    }

    /** For a body that has not been released. */
    propOf(body: Body): Prop {
        return this.bySlot[body.slot]!;
    }

    /** `Foley.resimulate`. */
    resimulate(steps: () => void): void {
        const { step } = this;
        if (step.isReplay) {
            return steps();
        }
        step.isReplay = true;
        step.replaySeconds = 0;
        try {
            steps();
        } finally {
            step.isReplay = false;
            if (!this.isDisposed) {
                this.echoes.endReplay();
                this.context.sink.flush();
            }
        }
    }

    onCorrecting(body: Body): void {
        this.corrections.note(this.propOf(body));
    }

    onPlaced(body: Body, isNew: boolean): void {
        const prop = isNew ? (this.bySlot[body.slot] = new Prop(body)) : this.propOf(body);
        prop.airSeconds = 0;
        prop.isNew = true;
        prop.isInAir = false;
        this.activate(prop);
        this.join(prop);
        this.pushes.notePlaced(prop, isNew);
    }

    onImpulse(body: Body, impulse: Vector3, point: Vector3): void {
        const prop = this.propOf(body);
        if (this.pushes.addImpulse(prop, impulse, point)) {
            this.activate(prop);
        }
    }

    onChanged(body: Body): void {
        const prop = this.propOf(body);
        prop.isWeighed = false;
        this.tune(prop);
    }

    onReleased(body: Body): void {
        const prop = this.propOf(body);
        this.bySlot[body.slot] = undefined;
        this.silence(prop);
        this.pushes.forget(prop);
        // Clear references, so that removed bodies can be collected.
        prop.support = prop.bed = prop.rub.other = null;
    }

    beforeStep(): void {
        // Nothing announces a change in a behavior.
        forEachIsolated(this.active, this.context.reportError, (prop) => this.tune(prop));
        this.joints.beforeStep();
        if (!this.step.isReplay) {
            this.corrections.judge();
        }
    }

    onContacts(): void {
        const { contacts } = this.simulation;
        const contact = new Contact();
        for (let index = 0; index < contacts.count; index++) {
            try {
                this.addPoint(contacts.read(index, this.point), contact);
            } catch (error) {
                this.context.reportError(error);
            }
        }
        this.pushes.judge();
    }

    onMoved(body: Body): void {
        this.activate(this.propOf(body));
    }

    afterStep(): void {
        const { active, context } = this;
        this.secondsWithoutStep = 0;
        const liquids = context.surfaces.liquids?.();
        if (liquids) {
            const splashes: ISplash[] = [];
            forEachIsolated(active, context.reportError, (prop) => this.findSplash(prop, liquids, splashes));
            forEachIsolated(this.clusters.thin(splashes, "splashes"), context.reportError, (splash) =>
                this.playSplash(splash),
            );
        }
        forEachIsolated(this.clusters.thin(this.hits.splice(0), "hits"), context.reportError, (hit) =>
            this.playHit(hit),
        );
        this.joints.judge();
        ageHits(this);
        this.finishSteps();
        this.joints.play();
        context.sink.flush();
    }

    /** Ends the loops when the game has stopped stepping physics. */
    afterFrame(seconds: number): void {
        const stepSeconds = Math.max(this.step.longestSeconds, this.simulation.engine.getSubTimeStep() / 1000);
        if (this.secondsWithoutStep > Math.max(SUSTAIN.holdSeconds / 2, 2 * stepSeconds)) {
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

    private addPoint(point: ContactPoint, contact: Contact): void {
        const first = this.bySlot[point.firstSlot]!;
        const second = this.bySlot[point.secondSlot]!;
        if (point.impulse > 0) {
            this.activate(first);
            this.activate(second);
            classifyContact(this, first, second, point, contact);
            this.pushes.addContact(first, second, point);
        } else if (point.gap < this.simulation.contacts.farthestGap) {
            noteSkim(first, second);
            noteSkim(second, first);
        }
    }

    private playHit({ mover, other, position, normal, speed: judged }: IHit): void {
        const { context } = this;
        const speed = this.step.toLifeSpeed(judged);
        this.strike(mover, position);
        this.strike(other, position);
        const touch = createTouch(context, { kind: "hit", mover, other, position, normal: normal.clone(), speed });
        this.echoes.play(touch, mover, other);
    }

    private finishSteps(): void {
        forEachIsolated(this.active, this.context.reportError, (prop) => {
            prop.isActive = !this.isDisposed && this.finishStep(prop);
        });
        this.active = this.active.filter(({ isActive }) => isActive);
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
        if (this.step.isReplay) {
            // Loops stay as they are.
            prop.rub.sums.clear();
        } else if (prop.isRubbing) {
            this.playRub(prop);
        }
        endStep(this.step, prop);
        return body.isMoving || prop.hits.length > 0 || prop.isRubbing;
    }

    /** A walker's body is left to the walker. */
    private findSplash(prop: Prop, liquids: ILiquids, splashes: ISplash[]): void {
        const { body, tuning } = prop;
        if (!prop.isAudible || prop.isWalker || body.isReleased) {
            return;
        }
        const struck = prop.hits.find(({ time }) => time === this.step.time)?.position;
        const touch = liquids.splashOf(prop, this.step, struck);
        if (touch && touch.speed >= (tuning?.minHitSpeed ?? this.minHitSpeed)) {
            splashes.push({ mover: prop, speed: touch.speed, touch });
        }
    }

    private playSplash({ mover, speed, touch }: ISplash): void {
        weigh(mover, this.step);
        const strikerFound = this.context.surfaces.find(mover.body.node, mover.side.instanceIndex);
        this.echoes.play(
            {
                ...touch,
                speed: this.step.toLifeSpeed(speed),
                striker: strikerFound?.name,
                strikerFound,
            },
            mover,
        );
    }

    private playRub(prop: Prop): void {
        const { sustain } = prop.rub;
        updateRub(this.step, prop);
        if (prop.isAudible && sustain.kind && this.clusters.mayRub(prop)) {
            (prop.loop ??= this.createLoop(prop)).play(sustain.kind, this.step.seconds);
        } else if (prop.loop || !prop.isAudible) {
            this.silence(prop);
        }
        prop.isRubbing = !sustain.isIdle;
    }

    private createLoop(prop: Prop): TouchLoop {
        return new TouchLoop(this.context, (kind) => {
            weigh(prop, this.step);
            weigh(prop.rub.other!, this.step);
            return readRub(this.step, prop, kind);
        });
    }

    private silence(prop: Prop): void {
        prop.loop?.stop();
        prop.loop = null;
        prop.rub.sustain.release();
    }

    private activate(prop: Prop): void {
        if (!prop.isActive) {
            prop.isActive = true;
            this.active.push(prop);
            this.tune(prop);
        }
    }

    private join(prop: Prop): void {
        prop.cluster = prop.body.isDynamic ? (this.clusters.find(prop) ?? prop.cluster) : undefined;
    }

    private tune(prop: Prop): void {
        const { body } = prop;
        const tuning = this.behaviors.get(body.node);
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
            !isSuperseded(body) &&
            (tuning ? tuning.enabled && tuning.source === "contacts" : !this.isMarkedOnly);
        prop.isWalker = body.isDynamic && movesWalker(body, this.context);
    }

    private strike(prop: Prop, position: Vector3): void {
        weigh(prop, this.step);
        if (prop.isDynamic) {
            prop.side.struckAt = eccentricityOf(prop, position);
            prop.side.findBed ??= () => prop.bed && surfaceUnder(this.context, this.step, prop, prop.bed);
        }
    }
}
