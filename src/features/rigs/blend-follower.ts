import { best } from "../../core/statistics.js";
import { PLAYBACK } from "./thresholds.js";

/** A foot meets or leaves the ground. */
export interface IMark {
    readonly frame: number;
    /** An index, or `NO_FOOT`. */
    readonly foot: number;
    readonly isStrike: boolean;
}

export const NO_FOOT = -1;

/** Where a clip is in this rendered frame. Positions and distances are in the clip's frames. */
export interface IPlayhead {
    /** 0 while the clip does not play. */
    weight: number;
    /** The range being played; `from` is the lower end. */
    from: number;
    to: number;
    loops: boolean;
    frame: number;
    /** How far it played to get here; never negative. */
    travel: number;
    direction: 1 | -1;
    /** Frames a second; never negative. */
    rate: number;
    /** True if it was started or sent elsewhere before that travel. */
    hasJumped: boolean;
    /** In the order in which `direction` meets them. A clip with none does not step. */
    marks: readonly IMark[];
}

interface IStepListener {
    strike(foot: number): void;
    lift(foot: number): void;
}

interface IFootState {
    struckAt: number;
    /** The stretch in which it last struck. A new one begins at each seek, reversal or change of leader. */
    stretch: number;
    isDown: boolean;
}

/** Turns any mix of playing clips into one stream of steps, by following one of them at a time. */
export class BlendFollower<Playhead extends IPlayhead> {
    leader: Playhead | null = null;
    private time = 0;
    private direction = 1;
    private stretch = 0;
    private readonly feet: IFootState[] = [];
    /** The state for marks with `NO_FOOT`. Every foot's strike updates it. */
    private readonly anyFoot: IFootState = { struckAt: -Infinity, stretch: -1, isDown: false };

    advance(seconds: number, playheads: readonly Playhead[], listener: IStepListener): void {
        const previous = this.leader;
        const leader = (this.leader = chooseLeader(playheads, previous));
        // A game that drives its clips may have stopped the scene's animation time.
        this.time += seconds || (leader?.rate ? leader.travel / leader.rate : 0);
        if (!leader) {
            return;
        }
        if (leader !== previous || leader.hasJumped || leader.direction !== this.direction) {
            this.stretch++;
            this.direction = leader.direction;
        }
        const tookOver = previous !== null && leader !== previous;
        if (leader.loops) {
            this.passMarks(leader, true, tookOver, listener);
        }
        this.passMarks(leader, false, tookOver, listener);
    }

    /** Sounds the marks just passed on one side of the loop seam. */
    private passMarks(leader: IPlayhead, beforeSeam: boolean, tookOver: boolean, listener: IStepListener): void {
        const { marks, from, to } = leader;
        for (const mark of marks) {
            // In a loop the last frame is the first.
            const frame = leader.loops && mark.frame === to ? from : mark.frame;
            const past = (leader.frame - frame) * leader.direction;
            if (frame < from || frame > to || past < 0 !== beforeSeam) {
                continue;
            }
            const behind = beforeSeam ? past + to - from : past;
            const isPassed = leader.hasJumped && leader.rate > 0 ? behind <= leader.travel : behind < leader.travel;
            if (mark.isStrike && (isPassed || (tookOver && behind < PLAYBACK.catchUp * strideBefore(leader, mark)))) {
                this.strike(leader, mark, listener);
            } else if (isPassed && this.feet[mark.foot]?.isDown) {
                this.feet[mark.foot].isDown = false;
                listener.lift(mark.foot);
            }
        }
    }

    private strike(leader: IPlayhead, mark: IMark, listener: IStepListener): void {
        const { anyFoot, stretch, time } = this;
        const foot =
            mark.foot === NO_FOOT
                ? anyFoot
                : (this.feet[mark.foot] ??= { struckAt: -Infinity, stretch, isDown: false });
        // After a seek, a reversal or a new leader, a mark may repeat the footfall that has just sounded.
        if (
            foot.stretch !== stretch &&
            (time - foot.struckAt) * leader.rate < PLAYBACK.rest * strideBefore(leader, mark)
        ) {
            return;
        }
        foot.struckAt = anyFoot.struckAt = time;
        foot.stretch = anyFoot.stretch = stretch;
        foot.isDown = true;
        listener.strike(mark.foot);
    }
}

function chooseLeader<Playhead extends IPlayhead>(
    playheads: readonly Playhead[],
    leader: Playhead | null,
): Playhead | null {
    const stepping = playheads.filter(steps);
    if (stepping.reduce((total, { weight }) => total + weight, 0) < PLAYBACK.leastWeight) {
        return null;
    }
    const heaviest = best(stepping, ({ weight }) => weight);
    return leader && steps(leader) && heaviest.weight < leader.weight + PLAYBACK.lead ? leader : heaviest;
}

function steps(playhead: IPlayhead): boolean {
    return playhead.weight > 0 && playhead.marks.length > 0;
}

/** The frames since the same foot's strike before this one: a clip may hold many strides. */
function strideBefore({ marks, from, to, direction }: IPlayhead, mark: IMark): number {
    let stride = to - from;
    for (const { frame, foot, isStrike } of marks) {
        if (isStrike && foot === mark.foot && frame >= from && frame <= to) {
            const gap = (mark.frame - frame) * direction;
            stride = Math.min(stride, gap > 0 ? gap : gap + to - from || stride);
        }
    }
    return stride;
}
