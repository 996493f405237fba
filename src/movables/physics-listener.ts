import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IPhysicsCollisionEvent } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IHit, IStep } from "./body.js";
import { BodyList } from "./body-list.js";
import { BodySounds } from "./body-sounds.js";
import type { IContactPoint } from "./contacts.js";
import { classifyContact, forgetLastContact } from "./contacts.js";
import type { HavokBody } from "./havok-body.js";
import { ageHits } from "./hits.js";
import type { IJointWorld } from "./joint.js";
import type { MovableTuning } from "./movable-options.js";
import { movers } from "./registry.js";
import { StepTimer } from "./step-timer.js";
import { HOLD_SECONDS } from "./sustain.js";
import { type IMovablesContext, movesWalker } from "./walker-bodies.js";

/** One contact point in so many is timed, and stands for the rest: reading the clock costs as much as a point does. */
const TIMED_POINT_STRIDE = 17;

/** Follows one physics engine through its steps, and hands its bodies and contacts to the classifiers. */
export class PhysicsListener implements IJointWorld {
    readonly step: IStep;
    private readonly list = new BodyList((body) => this.activate(body));
    private readonly timer: StepTimer;
    private readonly sounds: BodySounds;
    private readonly behaviors: ReadonlyMap<Node, MovableTuning>;
    /** The bodies that move, are touched or sound. The others cost one comparison of poses a step. */
    private readonly active: HavokBody[] = [];
    private readonly hits: IHit<HavokBody>[] = [];
    /** The bodies of the last point. */
    private first: HavokBody | undefined;
    private second: HavokBody | undefined;
    /** The last point, if it bore no load. */
    private readonly unloaded = { point: new Vector3(), normal: new Vector3(), distance: 0, impulse: 0 };
    private wasUnloaded = false;
    private readonly lastObserver: Observer<Scene>;
    private readonly observers: { remove(defer: boolean): void }[];
    private secondsWithoutStep = 0;
    private isDisposed = false;
    private pointsSeen = 0;

    constructor(
        private readonly scene: Scene,
        readonly engine: PhysicsEngine,
        private readonly context: IMovablesContext,
        private readonly isMarkedOnly: boolean,
        minHitSpeed: number,
    ) {
        const { unitsPerMeter } = context;
        this.step = {
            time: 0,
            seconds: 0,
            longestSeconds: 0,
            gravity: new Vector3(),
            up: new Vector3(),
            unitsPerMeter,
            minHitSpeed,
        };
        this.timer = new StepTimer(scene, engine);
        this.sounds = new BodySounds(context);
        this.behaviors = movers.of(scene);
        const guard =
            <Data>(work: (data: Data) => void) =>
            (data: Data): void => {
                const start = context.stopwatch?.start();
                try {
                    work.call(this, data);
                } catch (error) {
                    context.reportError(error);
                }
                context.stopwatch?.stop(start);
            };
        this.lastObserver = scene.onBeforePhysicsObservable.add(guard(this.beforeStep));
        this.observers = [
            this.lastObserver,
            // A body's own observable covers only its first thin instance.
            engine.getPhysicsPlugin().onCollisionObservable.add((event) => this.guardContact(event), undefined, true),
            scene.onAfterPhysicsObservable.add(guard(this.afterStep), undefined, true),
        ];
    }

    get bodies(): readonly HavokBody[] {
        return this.list.all;
    }

    get speedLimit(): number {
        return this.engine.getMaxLinearVelocity();
    }

    /** What the game does before a step must be done by the time that we look. */
    beforeFrame(): void {
        const observable = this.scene.onBeforePhysicsObservable;
        if (observable.observers.at(-1) !== this.lastObserver) {
            observable.makeObserverBottomPriority(this.lastObserver);
        }
    }

    /** Ends the loops when the game has stopped stepping physics. */
    afterFrame(seconds: number): void {
        if (this.secondsWithoutStep > Math.max(HOLD_SECONDS / 2, (2 * this.engine.getSubTimeStep()) / 1000)) {
            this.stopLoops();
        }
        this.secondsWithoutStep += seconds;
    }

    dispose(): void {
        this.isDisposed = true;
        // Deferred: removal during a notification would make Babylon skip the game's next observer.
        this.observers.forEach((observer) => observer.remove(true));
        this.stopLoops();
        forgetLastContact();
    }

    private stopLoops(): void {
        this.active.forEach((body) => this.sounds.stop(body));
    }

    private beforeStep(): void {
        const { step } = this;
        step.seconds = this.timer.seconds;
        step.time += step.seconds;
        step.longestSeconds = Math.max(step.seconds, step.longestSeconds * (1 - step.seconds));
        step.gravity.copyFrom(this.engine.gravity).normalizeToRef(step.up).negateInPlace();
        this.list.update(this.engine.getBodies(), step);
        for (const body of this.active) {
            this.tune(body);
            if (body.joint?.isWatched && !body.isGone) {
                body.joint.beforeStep();
            }
        }
        this.timer.beforeStep(this.active);
    }

    /** A guard of its own, which the compiler can inline: this runs for every contact point. */
    private guardContact(event: IPhysicsCollisionEvent): void {
        const { stopwatch } = this.context;
        const start = stopwatch?.now && ++this.pointsSeen % TIMED_POINT_STRIDE === 0 ? stopwatch.start() : undefined;
        try {
            this.onContact(event);
        } catch (error) {
            this.context.reportError(error);
        }
        stopwatch?.stop(start, TIMED_POINT_STRIDE);
    }

    private onContact(event: IPhysicsCollisionEvent): void {
        this.hearIfDestroyed();
        const first = (this.first = this.list.find(event.collider, event.colliderIndex, this.first));
        const second = (this.second = this.list.find(event.collidedAgainst, event.collidedAgainstIndex, this.second));
        if (!first || !second || !event.point || !event.normal) {
            return;
        }
        this.activate(first);
        this.activate(second);
        first.isNearContact = second.isNearContact = true;
        if (event.impulse > 0) {
            if (!first.isDynamic && !second.isDynamic) {
                this.review(first);
                this.review(second);
            }
            classifyContact(this.step, first, second, event as IContactPoint, this.hits);
        } else {
            this.unloaded.point.copyFrom(event.point);
            this.unloaded.normal.copyFrom(event.normal);
            this.unloaded.distance = event.distance;
            this.wasUnloaded = true;
            if (first.roundness !== "never" || second.roundness !== "never") {
                first.rub.noteGap(second, event.distance);
                second.rub.noteGap(first, event.distance);
            }
        }
    }

    /** A game that destroys a body at its first contact point cuts off the loaded ones that would have followed. */
    private hearIfDestroyed(): void {
        const { first, second, wasUnloaded } = this;
        this.wasUnloaded = false;
        if (wasUnloaded && first && second && (first.physics.isDisposed || second.physics.isDisposed)) {
            classifyContact(this.step, first, second, this.unloaded, this.hits);
        }
    }

    private afterStep(): void {
        const { step, active } = this;
        this.secondsWithoutStep = 0;
        this.hearIfDestroyed();
        this.timer.afterStep();
        step.seconds = this.timer.seconds;
        for (const body of this.list.all) {
            if (body.isFixed) {
                body.freeze(step);
            } else if (!body.isGone && body.follow(step)) {
                this.activate(body);
            }
        }
        for (const hit of this.hits.splice(0)) {
            this.sounds.playHit(hit);
        }
        let kept = 0;
        for (const body of active) {
            body.isActive = !this.isDisposed && this.finishStep(body);
            if (body.isActive) {
                active[kept++] = body;
            }
        }
        active.length = kept;
        this.first = this.second = undefined;
        forgetLastContact();
        this.context.sink.flush();
    }

    /** Returns whether the body needs work in the next step even if nothing touches it. */
    private finishStep(body: HavokBody): boolean {
        const { step, sounds } = this;
        const { isGone } = body;
        if (body.isAudible && !isGone) {
            sounds.playRub(step, body);
            sounds.playJoint(this, body);
        } else {
            sounds.stop(body);
        }
        if (body.hits.length > 0) {
            ageHits(step, body);
        }
        body.endStep(step);
        return !isGone && (body.isMoving || body.hits.length > 0 || !body.rub.isIdle || body.joint?.isIdle === false);
    }

    private activate(body: HavokBody): void {
        if (!body.isActive) {
            body.isActive = true;
            this.active.push(body);
            this.tune(body);
        }
    }

    private review(body: HavokBody): void {
        if (!body.isGone) {
            body.review(this.step);
            this.tune(body);
        }
    }

    private tune(body: HavokBody): void {
        const tuning = this.behaviors.size > 0 ? this.behaviors.get(body.node) : undefined;
        if (tuning !== body.tuning) {
            body.tuning = body.side.owner = tuning;
        }
        body.isAudible = body.isDynamic && (tuning ? tuning.enabled && tuning.source !== "motion" : !this.isMarkedOnly);
        body.isWalker = body.isDynamic && movesWalker(body, this.context);
    }
}
