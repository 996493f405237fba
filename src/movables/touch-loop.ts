import type { ITouchLoop, Touch } from "../core/touch.js";
import type { IMeeting, MovablesContext } from "./touches.js";
import { createTouch } from "./touches.js";

/** Seconds between looks at a loop's surfaces, and until the second look that makes a change a lasting one. */
const LOOK_SECONDS = 0.2;
const CONFIRM_SECONDS = 0.06;

/** One mover's loop in the sink: started, kept up to date, and started anew when its sound has to change. */
export class TouchLoop {
    private touch: Touch | null = null;
    private handle: ITouchLoop | null = null;
    /** What of both sides' behaviors chose its clips. */
    private sources: readonly unknown[] = [];
    private untilLook = 0;
    private seemedChanged = false;

    constructor(private readonly context: MovablesContext) {}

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
        const hasChanged = !soundAlike(touch, fresh) || !areSame(this.sources, sourcesOf(fresh));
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
        this.sources = sourcesOf(touch);
        this.untilLook = LOOK_SECONDS;
        this.seemedChanged = false;
    }
}

function sourcesOf({ mover, other }: Touch): unknown[] {
    return [...(mover.owner?.databases ?? []), mover.owner, ...(other?.owner?.databases ?? [])];
}

function areSame(first: readonly unknown[], second: readonly unknown[]): boolean {
    return first.length === second.length && first.every((item, index) => item === second[index]);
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
