import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFoleyContact, IFoleyContactOptions } from "../../api.js";
import type { IFeature } from "../../core/feature.js";
import { forEachIsolated } from "../../core/isolate.js";
import { A_NODE } from "../../core/node-options.js";
import { checkOptions, FINITE_FROM_ZERO, rule } from "../../core/options.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import { TouchLoop } from "../props/touch-loop.js";
import { partyOf, type IMeeting } from "../props/touches.js";
import { DEFAULT_SPEED, TRIGGER_RULES } from "./trigger.js";

const A_VECTOR = rule("a vector of numbers", ({ x, y, z }: Vector3) => [x, y, z].every(Number.isFinite));
const LIVE_RULES = { speed: FINITE_FROM_ZERO, load: FINITE_FROM_ZERO, position: A_VECTOR, other: A_NODE };
const START_RULES = { ...TRIGGER_RULES, ...LIVE_RULES, normal: A_VECTOR, node: A_NODE };

/** The slides and rolls that the game starts, steers and stops. */
export class DrivenContacts implements IFeature {
    private readonly running = new Set<DrivenContact>();
    private isDisposed = false;

    constructor(
        private readonly scene: Scene,
        private readonly context: IDetectorContext,
    ) {}

    start(options: IFoleyContactOptions): IFoleyContact {
        checkOptions("startContact", options, START_RULES);
        if ((options.kind !== "slide" && options.kind !== "roll") || !options.position) {
            throw new TypeError('startContact needs a position, and the kind "slide" or "roll".');
        }
        const contact = new DrivenContact({ ...options }, this.scene, this.context, this.running);
        if (!this.isDisposed) {
            this.running.add(contact);
            contact.update(0);
        }
        return contact;
    }

    afterFrame(seconds: number): void {
        forEachIsolated(this.running, this.context.reportError, (contact) => contact.update(seconds));
    }

    dispose(): void {
        this.isDisposed = true;
        this.running.forEach((contact) => contact.stop());
    }
}

class DrivenContact implements IFoleyContact {
    speed: number;
    load = 1;
    position: Vector3;
    other: Node | null;
    /** The last valid values that the game set. The loop reads only these. */
    private readonly meeting: IMeeting;
    private readonly loop: TouchLoop;
    private hasReported = false;

    constructor(
        private readonly options: IFoleyContactOptions,
        private readonly scene: Scene,
        private readonly context: IDetectorContext,
        private readonly running: Set<DrivenContact>,
    ) {
        const { kind, node = null, position, normal = null, mass, size } = options;
        const mover = partyOf(scene, node, options.instanceIndex ?? 0, context.unitsPerMeter);
        mover.side.mass = mass ?? mover.side.mass;
        mover.side.size = size ?? mover.side.size;
        this.speed = options.speed ?? DEFAULT_SPEED;
        this.position = new Vector3(position.x, position.y, position.z);
        this.other = options.other ?? null;
        this.meeting = {
            kind,
            mover,
            other: null,
            position: new Vector3(),
            normal: normal ? new Vector3(normal.x, normal.y, normal.z) : Vector3.Up(),
            speed: 0,
            stated: options,
        };
        this.loop = new TouchLoop(context, () => this.meeting);
    }

    stop(): void {
        this.running.delete(this);
        this.loop.stop();
    }

    update(seconds: number): void {
        const { meeting } = this;
        const { node } = meeting.mover.side;
        if (node?.isDisposed()) {
            this.stop();
        } else if (node?.isEnabled() === false) {
            this.loop.stop();
        } else {
            const { other } = meeting;
            this.read();
            // A new `other` is looked at now, and not at the loop's next regular look.
            this.loop.play(meeting.kind, meeting.other === other ? seconds : Infinity);
        }
    }

    /** Copies what the game has set. A bad value is reported once, and leaves the meeting as it was. */
    private read(): void {
        const { meeting, speed, load, position } = this;
        try {
            checkOptions<IFoleyContact>("A contact", this, LIVE_RULES);
            meeting.position.set(position.x, position.y, position.z);
        } catch (error) {
            if (!this.hasReported) {
                this.hasReported = true;
                this.context.reportError(error);
            }
            return;
        }
        const { size } = meeting.mover.side;
        meeting.speed = speed ?? meeting.speed;
        meeting.load = load ?? 1;
        meeting.turnRate = meeting.kind === "roll" && size ? meeting.speed / (Math.PI * size) : 0;
        const other = this.other?.isDisposed() === false ? this.other : null;
        if (other !== (meeting.other?.side.node ?? null)) {
            const index = other === this.options.other ? this.options.otherInstanceIndex : 0;
            meeting.other = other && partyOf(this.scene, other, index ?? 0, this.context.unitsPerMeter);
        }
    }
}
