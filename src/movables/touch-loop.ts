import { areSame } from "../core/collections.js";
import type { ITouchLoop, Touch } from "../core/touch.js";
import type { IDetectorContext } from "../surfaces/surface-finder.js";
import type { IMeeting } from "./touches.js";
import { createTouch } from "./touches.js";

/** Seconds between looks at a loop's surfaces, and until the second look that makes a change a lasting one. */
const LOOK_SECONDS = 0.2;
const CONFIRM_SECONDS = 0.06;

/** One mover's loop in the sink: started, kept up to date, and started anew when its sound has to change. */
export class TouchLoop {
    private touch: Touch | null = null;
    private handle: ITouchLoop | null = null;
    private identity: readonly unknown[] = [];
    private untilLook = 0;
    private seemedChanged = false;

    constructor(private readonly context: IDetectorContext) {}

    /** Copies from `meeting`, which the caller may use again. */
    play(meeting: IMeeting, seconds: number): void {
        const { touch } = this;
        if (touch?.kind !== meeting.kind) {
            this.start(createTouch(this.context, meeting));
            return;
        }
        touch.position.copyFrom(meeting.position);
        touch.normal.copyFrom(meeting.normal);
        touch.speed = meeting.speed;
        touch.load = meeting.load;
        this.untilLook -= seconds;
        if (this.untilLook > 0) {
            return;
        }
        const fresh = createTouch(this.context, meeting);
        const hasChanged = !areSame(this.identity, identityOf(fresh));
        if (hasChanged && this.seemedChanged) {
            this.start(fresh);
        } else {
            this.seemedChanged = hasChanged;
            this.untilLook = hasChanged ? CONFIRM_SECONDS : LOOK_SECONDS;
        }
    }

    stop(): void {
        this.handle?.stop();
        this.touch = this.handle = null;
    }

    private start(touch: Touch): void {
        this.stop();
        touch.position = touch.position.clone();
        touch.normal = touch.normal.clone();
        this.handle = this.context.sink.start(touch);
        this.touch = touch;
        this.identity = identityOf(touch);
        this.untilLook = LOOK_SECONDS;
        this.seemedChanged = false;
    }
}

/** All that decides which clips a loop plays. */
function identityOf({ state, surface, condition, striker, oneSided, mover, other }: Touch): unknown[] {
    const sources = [...(mover.owner?.databases ?? []), mover.owner, ...(other?.owner?.databases ?? [])];
    return [state, surface, condition, striker, oneSided, ...sources];
}
