import { areSame } from "../../core/collections.js";
import type { ITouchLoop, Touch } from "../../core/touch.js";
import type { IDetectorContext } from "../../scene/surface-finder.js";
import type { IMeeting } from "./touches.js";
import { createTouch } from "./touches.js";

/** Seconds between looks at a loop's surfaces, and until the second look that makes a change a lasting one. */
const LOOK_SECONDS = 0.2;
const CONFIRM_SECONDS = 0.06;

/** One mover's loop in the sink: started, and started anew when its sound has to change. */
export class TouchLoop {
    private kind: IMeeting["kind"] | null = null;
    private untilLook = 0;
    private seemedChanged = false;
    private running: { touch: Touch; handle: ITouchLoop; identity: readonly unknown[] } | null = null;

    /** `meet` gives the meeting as it is now. Its vectors are only read. */
    constructor(
        private readonly context: IDetectorContext,
        private readonly meet: (kind: IMeeting["kind"]) => IMeeting,
    ) {}

    play(kind: IMeeting["kind"], seconds: number): void {
        if (kind !== this.kind || (this.untilLook -= seconds) <= 0) {
            this.untilLook = this.look(kind);
        }
    }

    stop(): void {
        if (this.running) {
            const { touch, handle } = this.running;
            touch.refresh!();
            touch.refresh = undefined;
            handle.stop();
            this.running = this.kind = null;
        }
    }

    /** Starts the loop, or starts it anew if its sound has changed. Returns the seconds until the next look is due. */
    private look(kind: IMeeting["kind"]): number {
        const touch = createTouch(this.context, this.meet(kind));
        const identity = identityOf(touch);
        const hasChanged = kind !== this.kind || !areSame(this.running!.identity, identity);
        if (kind !== this.kind || (hasChanged && this.seemedChanged)) {
            this.stop();
            touch.position = touch.position.clone();
            touch.normal = touch.normal.clone();
            touch.refresh = () => this.refresh(touch, kind);
            this.running = { touch, handle: this.context.sink.start(touch), identity };
            this.kind = kind;
            this.seemedChanged = false;
        } else {
            this.seemedChanged = hasChanged;
            this.running!.touch.muffling = touch.muffling;
        }
        return this.seemedChanged ? CONFIRM_SECONDS : LOOK_SECONDS;
    }

    /** The sink calls this while it plays all loops, so it must not throw. */
    private refresh(touch: Touch, kind: IMeeting["kind"]): void {
        try {
            const { position, normal, speed, load, turnRate } = this.meet(kind);
            touch.position.copyFrom(position);
            touch.normal.copyFrom(normal);
            touch.speed = speed;
            touch.load = load;
            touch.turnRate = turnRate;
        } catch (error) {
            this.context.reportError(error);
        }
    }
}

/** All that decides which clips a loop plays. */
function identityOf({ state, surface, condition, striker, oneSided, mover, other }: Touch): unknown[] {
    const identity = [state, surface, condition, striker, oneSided, mover.owner];
    return mover.owner || other?.owner
        ? [...(mover.owner?.databases ?? []), ...identity, ...(other?.owner?.databases ?? [])]
        : identity;
}
