import type { Node } from "@babylonjs/core/node.js";

import { contactProbe, contactSpeed } from "../features/props/hits.js";
import type { Contact, IPropsStep } from "../features/props/prop.js";
import type { IContactRecorder } from "./diagnostics.js";
import type { IContactSample } from "./snapshots.js";

/** Of hits and of other touches each, so that a long slide does not push the hits out. */
export const MOST_SAMPLES = 120;
/** Metres per second under which a touch is only a body at rest. */
const STILL = 0.05;

const watching = new Set<ContactSamples>();

export class ContactSamples implements IContactRecorder {
    readonly hits: IContactSample[] = [];
    readonly others: IContactSample[] = [];

    constructor(private readonly node: Node) {}

    start(): void {
        watching.add(this);
        contactProbe.watch = (props, contact, approach, isImpact) => {
            for (const samples of watching) {
                samples.add(props, contact, approach, isImpact);
            }
        };
    }

    stop(): void {
        watching.delete(this);
        if (watching.size === 0) {
            contactProbe.watch = undefined;
        }
    }

    clear(): void {
        this.hits.length = this.others.length = 0;
    }

    private add(props: IPropsStep, contact: Contact, approach: number, isImpact: boolean): void {
        const { mover, other } = contact;
        if (mover.body.node !== this.node && other.body.node !== this.node) {
            return;
        }
        const speed = Math.max(approach, contactSpeed(props, contact));
        if (!(speed > STILL)) {
            return;
        }
        const samples = isImpact ? this.hits : this.others;
        const last = samples.at(-1);
        if (last?.time === props.step.time) {
            if (last.approach >= approach) {
                return;
            }
            samples.pop();
        }
        const angle = (Math.asin(Math.max(0, approach) / speed) * 180) / Math.PI;
        if (samples.push({ speed, angle, approach, time: props.step.time }) > MOST_SAMPLES) {
            samples.shift();
        }
    }
}
