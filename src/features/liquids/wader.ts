import { isLanding } from "../../core/kinds.js";
import { clamp } from "../../core/range.js";
import { WET_STEPS, type ITouchSide, type ITouchSink, type Touch } from "../../core/touch.js";
import type { IWader, IWadingStance } from "../../scene/liquid-finder.js";
import { Immersion } from "./immersion.js";
import { type Pools, surfaceOf } from "./pools.js";

/** Metres above a person's soles. */
const SHINS = 0.3;
const CHEST = 1.2;
const HEAD = 1.8;
/** Metres under the soles up to which the ground is in reach. */
const REACH = 0.4;
/** Seconds after swimming in which rising is climbing out, and no jump. */
const CLIMBING_OUT = 0.25;
/** Metres per second under which a walker slips in without a splash. */
const SOFTEST_SPLASH = 0.35;

/** Follows one walker into liquids: it splashes, wades, swims, and has wet feet afterwards. */
export class Wader implements IWader {
    isSwimming = false;
    isBuoyed = false;
    private readonly immersion: Immersion;
    private isPlaced = false;
    /** Metres from the soles up to the surface, divided by the walker's scale. */
    private depth = 0;
    private secondsSinceSwim = Infinity;
    private wetSteps = 0;

    constructor(
        private readonly pools: Pools,
        private readonly side: ITouchSide,
        private readonly sink: ITouchSink,
    ) {
        this.immersion = new Immersion(pools);
    }

    advance(seconds: number, { soles, unit }: IWadingStance, gap: number, speed: number | null): void {
        const { immersion } = this;
        if (speed === null || !this.isPlaced) {
            immersion.place(soles);
            this.isPlaced = true;
        } else {
            const entry = immersion.moveTo(soles, HEAD * unit, seconds);
            if (entry && speed >= SOFTEST_SPLASH) {
                // The splash's size follows the liquid's depth: a foot in a puddle, the whole body off a pier.
                const size = clamp(gap + (immersion.waterline?.depth ?? 0), SHINS * unit, HEAD * unit);
                this.sink.once(immersion.splash(entry, { ...this.side, size: size / this.pools.unitsPerMeter }, speed));
            }
        }
        const { waterline, isIn } = immersion;
        this.depth = (waterline?.depth ?? 0) / unit;
        const isDeep = this.depth + gap / unit > CHEST;
        this.isSwimming = (this.isSwimming ? isIn : waterline !== null && isDeep) && gap > REACH * unit;
        this.secondsSinceSwim = this.isSwimming ? 0 : this.secondsSinceSwim + seconds;
        this.isBuoyed = this.secondsSinceSwim < CLIMBING_OUT || this.depth > CHEST;
        this.wetSteps = waterline ? WET_STEPS : this.wetSteps;
    }

    soak(step: Touch, own: { state: string | null; condition: string | null }): void {
        const line = this.pools.at(step.position, this.isSwimming ? Infinity : 0);
        if (!line) {
            // On ground that is wet anyway, feet neither dry nor leave prints.
            if (this.wetSteps > 0 && own.condition === null && step.condition !== "wet") {
                step.condition = "wet";
                step.wetSteps = this.wetSteps;
            }
            return;
        }
        // No print is left under a liquid, whatever its name.
        step.wetSteps = 0;
        const isWading = this.depth > SHINS;
        if (own.state === "climb" || (isWading && isLanding(step))) {
            // The entry has splashed already: this is the ladder, or the bottom.
            step.muffling = Math.min(1, this.depth);
            return;
        }
        Object.assign(step, surfaceOf(line.zone));
        if (this.isSwimming) {
            step.state = "swim";
        } else if (isWading && own.state === null && step.state !== "jump") {
            step.state = "wade";
        }
        if (this.depth > HEAD) {
            step.muffling = 1;
        } else if (isWading || this.isSwimming) {
            step.position.copyFrom(line.point);
            step.normal.copyFrom(this.pools.up);
            step.other = { node: line.zone.attachedNode, instanceIndex: 0 };
        }
    }

    drip(): void {
        this.wetSteps = Math.max(0, this.wetSteps - 1);
    }
}
