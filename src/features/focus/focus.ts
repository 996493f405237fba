import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IFeature } from "../../core/feature.js";
import { A_NODE } from "../../core/node-options.js";
import { checkOptions } from "../../core/options.js";
import { clamp } from "../../core/range.js";
import { isTeleport, type ITravelLimits } from "../../scene/teleport.js";
import type { Ears, IFocus, Listeners } from "../../sound/space/listeners.js";
import { Framing, type IFramingContext } from "./framing.js";
import { apparentDistance } from "./lens.js";

/** Seconds between two looks at what the camera shows. */
const LOOK_PERIOD = 0.2;
/** Seconds in which each of the two stages of a glide follows 63% of a change. */
const LAG = 0.12;
/** A longer move of the focus in one frame becomes a glide. */
const TRAVEL: ITravelLimits = { speedFactor: 2, extraSpeed: 5, extraMeters: 0.2 };
/** From further than so many metres, distances shrink with the picture, so that all of it stays within earshot. */
const WIDEST_VIEW = 10;
/** From further than so many metres, all is 2 dB quieter for each doubling, down to a floor of -12 dB. */
const ZOOM = { nearest: 5, rolloff: 1 / 3, leastGain: 0.25 } as const;
/** From nearer than so many metres, all is 6 dB louder for each halving, up to 12 dB: what fills the picture is small. */
const CLOSE_UP = { farthest: 2.5, mostGain: 4 } as const;

/** Moves the point from which the first listener measures distance to what the camera shows, without a jump. */
export class Focus implements IFeature, IFocus {
    private given: Node | null = null;
    private readonly framing: Framing;
    private listener: Node | null = null;
    private untilLook = 0;
    private hasBegun = false;
    /** Where the focus belongs, in world space. Null while that is at the listener. */
    private goal: Vector3 | null = null;
    /** The goal, or else the listener's place, in the last frame; and its metres per second. */
    private readonly last = new Vector3();
    private speed = 0;
    /** The offset left by the goal's jumps, after one and two stages of smoothing. Two make a glide start gently. */
    private readonly pending = new Vector3();
    private readonly offset = new Vector3();
    /** Metres from which the subject seems to be seen. */
    private viewDistance = 0;
    /** Linear. */
    private closeUpGain = 1;
    /** Scene units by which a long lens brings the point of view forward. */
    private advance = 0;

    constructor(
        private readonly listeners: Listeners,
        private readonly context: IFramingContext,
    ) {
        this.framing = new Framing(context);
    }

    get node(): Node | null {
        return this.given;
    }

    set node(focus: Node | null) {
        checkOptions("Foley", { focus }, { focus: A_NODE });
        this.given = focus ?? null;
        this.untilLook = 0;
    }

    afterFrame(seconds: number): void {
        const ears = this.listeners.readPoses();
        if (ears) {
            this.follow(ears, seconds);
            this.hasBegun = true;
            this.applyTo(ears);
        }
    }

    applyTo(ears: Ears): void {
        if (!this.hasBegun) {
            // A sound may be played before the first frame, while the game is still placing its camera.
            this.follow(ears, 0);
        }
        ears.anchor.copyFrom(this.goal ?? ears.eye).addToRef(this.offset, ears.position);
        ears.forward.scaleAndAddToRef(this.advance, ears.eye);
        ears.carrier = this.framing.subject ?? ears.node;
        ears.shrink = Math.max(1, this.viewDistance / WIDEST_VIEW);
        ears.gain = this.closeUpGain * clamp((ZOOM.nearest / this.viewDistance) ** ZOOM.rolloff, ZOOM.leastGain, 1);
    }

    private follow(ears: Ears, seconds: number): void {
        const { framing, hasBegun, last, pending, offset } = this;
        const { unitsPerMeter } = this.context;
        const given = this.given?.isDisposed() ? null : this.given;
        // A listener that the game names hears from where it is.
        const camera = this.listeners.nodes.includes(ears.node!) ? null : (ears.node as Camera);
        this.untilLook -= seconds;
        if (this.untilLook <= 0 || !hasBegun || ears.node !== this.listener || framing.subject?.isDisposed()) {
            this.untilLook = LOOK_PERIOD;
            this.listener = ears.node;
            framing.look(ears, camera, given);
        }
        const point = framing.pointFor(ears);
        const goal = point && Number.isFinite(point.lengthSquared()) ? point : null;
        const jump = last.subtract(goal ?? ears.eye);
        const meters = jump.length() / unitsPerMeter;
        // First-person ears go with their camera at once.
        if (hasBegun && (goal || this.goal) && isTeleport(meters, seconds, this.speed, TRAVEL)) {
            pending.addInPlace(jump);
            offset.addInPlace(jump);
        }
        this.speed = seconds > 0 ? meters / seconds : 0;
        this.goal = goal;
        last.copyFrom(goal ?? ears.eye);
        const share = hasBegun ? 1 - Math.exp(-seconds / LAG) : 1;
        Vector3.LerpToRef(offset, pending.scaleInPlace(1 - share), share, offset);

        const depth = goal ? Vector3.Distance(goal, ears.eye) : 0;
        const apparent = (goal && camera && apparentDistance(camera, depth)) || depth;
        this.viewDistance += ((given ? 0 : apparent / unitsPerMeter) - this.viewDistance) * share;
        // An orbit camera that turns on the spot, or that a wall pushes up to a character, is not a close-up.
        const isCloseUp = camera && depth > camera.minZ && !given && this.context.walkers.size === 0;
        const gain = isCloseUp ? clamp((CLOSE_UP.farthest * unitsPerMeter) / apparent, 1, CLOSE_UP.mostGain) : 1;
        this.closeUpGain += (gain - this.closeUpGain) * share;
        this.advance = Math.max(0, depth - apparent);
    }
}
