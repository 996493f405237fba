import type { Node } from "@babylonjs/core/node.js";

import { maySameLeg } from "../rigs/rig-nodes.js";
import { STEPS } from "./thresholds.js";

/** Pairs steps that the game calls for with those detected, so that a footfall that has both sounds once. */
export class StepPairing {
    private unpaired: { time: number; byHand: boolean; foot?: Node }[] = [];

    /** Records a step, and tells whether it has already sounded from the other source. */
    isEcho(time: number, byHand: boolean, foot?: Node): boolean {
        this.unpaired = this.unpaired.filter((step) => time - step.time <= STEPS.pairingSeconds);
        const index = this.unpaired.findIndex((step) => step.byHand !== byHand && maySameLeg(step.foot, foot));
        if (index < 0) {
            this.unpaired.push({ time, byHand, foot });
        } else {
            this.unpaired.splice(index, 1);
        }
        return index >= 0;
    }
}
