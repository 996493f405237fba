import type { ITouchLoop, ITouchOwner, Touch } from "../core/touch.js";
import type { IMeeting, MovablesContext } from "./touches.js";
import { createTouch } from "./touches.js";

/** Seconds between looks at a loop's surfaces, and until the second look that makes a change a lasting one. */
const LOOK_SECONDS = 0.2;
const CONFIRM_SECONDS = 0.06;

/** One mover's loop in the sink: started, kept up to date, and started anew when its sound has to change. */
export class TouchLoop {
    private running: { readonly touch: Touch; readonly handle: ITouchLoop; readonly owner?: ITouchOwner } | null = null;
    private untilLook = 0;
    private seemedChanged = false;

    constructor(private readonly context: MovablesContext) {}

    /** Copies from `meeting`, which the caller may use again. */
    play(meeting: IMeeting, seconds: number): void {
        const { running } = this;
        if (running?.touch.kind !== meeting.kind) {
            this.start(this.look(meeting));
            return;
        }
        const { touch } = running;
        touch.position.copyFrom(meeting.position);
        touch.normal.copyFrom(meeting.normal);
        touch.speed = meeting.speed;
        touch.load = meeting.load;
        this.untilLook -= seconds;
        if (this.untilLook > 0) {
            return;
        }
        const fresh = this.look(meeting);
        const hasChanged = !soundAlike(touch, fresh) || running.owner !== fresh.mover.owner;
        if (hasChanged && this.seemedChanged) {
            this.start(fresh);
        } else {
            this.seemedChanged = hasChanged;
            this.untilLook = hasChanged ? CONFIRM_SECONDS : LOOK_SECONDS;
        }
    }

    stop(): void {
        this.running?.handle.stop();
        this.running = null;
    }

    private look(meeting: IMeeting): Touch {
        const { position, normal } = meeting;
        return createTouch(this.context, { ...meeting, position: position.clone(), normal: normal.clone() });
    }

    private start(touch: Touch): void {
        this.stop();
        this.running = { touch, handle: this.context.sink.start(touch), owner: touch.mover.owner };
        this.untilLook = LOOK_SECONDS;
        this.seemedChanged = false;
    }
}

function soundAlike(first: Touch, second: Touch): boolean {
    return (
        first.surface === second.surface &&
        first.striker === second.striker &&
        first.condition === second.condition &&
        first.state === second.state &&
        first.oneSided === second.oneSided
    );
}
