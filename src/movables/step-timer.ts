import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { clamp } from "../core/range.js";
import type { HavokBody } from "./havok-body.js";
import { Twist } from "./motion.js";

/** This many more measurements one way than the other settle the matter. */
const CERTAIN = 8;
/** The share by which a measured step may be off. */
const TOLERANCE = 0.08;

/**
 * Finds how long a step is. A plugin made with `new HavokPlugin(false)` takes its fixed step whatever it is asked
 * for, and keeps that private: so one body's travel is compared with its velocity.
 */
export class StepTimer {
    /** Above 0, the plugin seems to take a fixed step. */
    private votes = 0;
    private probe: HavokBody | null = null;
    private readonly before = new Twist();
    private readonly start = new Vector3();
    private readonly after = new Twist();

    constructor(
        private readonly scene: Scene,
        private readonly engine: PhysicsEngine,
    ) {}

    get seconds(): number {
        return this.votes > 0 ? this.engine.getTimeStep() : this.askedSeconds;
    }

    /** What Babylon hands to the plugin. */
    private get askedSeconds(): number {
        const renderer = this.scene.getEngine();
        const frame = this.scene.useConstantAnimationDeltaTime ? 16 : Math.max(1, renderer.getDeltaTime());
        const asked = renderer.isDeterministicLockStep() ? renderer.getTimeStep() : frame;
        return clamp((this.engine.getSubTimeStep() || asked) / 1000, 1e-5, 0.1);
    }

    beforeStep(bodies: readonly HavokBody[]): void {
        this.probe = null;
        if (Math.abs(this.votes) >= CERTAIN || isNear(this.askedSeconds, this.engine.getTimeStep(), 2 * TOLERANCE)) {
            return;
        }
        let fastest = 0;
        for (const body of bodies) {
            if (body.pace > fastest && !body.isGone) {
                fastest = body.pace;
                this.probe = body;
            }
        }
        if (this.probe) {
            this.probe.readVelocity(this.before);
            this.probe.centerToRef(this.start);
        }
    }

    afterStep(): void {
        const { probe, before, after } = this;
        if (!probe || probe.isGone) {
            return;
        }
        probe.readVelocity(after);
        const speed = (before.linear.length() + after.linear.length()) / 2;
        if (Vector3.Distance(before.linear, after.linear) < speed / 2) {
            const measured = Vector3.Distance(this.start, probe.readCenter(after.linear)) / speed;
            this.votes += Number(isNear(measured, this.engine.getTimeStep(), TOLERANCE));
            this.votes -= Number(isNear(measured, this.askedSeconds, TOLERANCE));
        }
    }
}

function isNear(value: number, target: number, share: number): boolean {
    return Math.abs(value - target) < share * target;
}
