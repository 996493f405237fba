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

export interface IStepListener {
    strike(foot: number): void;
    lift(foot: number): void;
}

/** Stepping clips that weigh less than this together move the feet too little to be heard. */
const LEAST_WEIGHT = 0.2;
/** How much heavier than the leader another clip must be to take over. */
const LEAD = 0.15;
/** Shares of a foot's stride: how late a new leader's strike may sound, and how soon after the last one. */
const CATCH_UP = 0.25;
const REST = 0.5;

interface IFootState {
    struckAt: number;
    /** The stretch of unbroken play in which it last struck. */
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
    /** Stands for `NO_FOOT`: every strike counts as its own. */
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
        for (let index = 0; index < marks.length; index++) {
            const mark = marks[index];
            // In a loop the last frame is the first.
            const frame = leader.loops && mark.frame === to ? from : mark.frame;
            const past = (leader.frame - frame) * leader.direction;
            if (frame < from || frame > to || past < 0 !== beforeSeam) {
                continue;
            }
            const behind = beforeSeam ? past + to - from : past;
            const isPassed = leader.hasJumped && leader.rate > 0 ? behind <= leader.travel : behind < leader.travel;
            if (mark.isStrike && (isPassed || (tookOver && behind < CATCH_UP * strideBefore(leader, mark)))) {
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
        // Within one stretch every mark is a footfall of its own. Across two, it may be the same one again.
        if (foot.stretch !== stretch && (time - foot.struckAt) * leader.rate < REST * strideBefore(leader, mark)) {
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
    let heaviest: Playhead | null = null;
    let total = 0;
    for (let index = 0; index < playheads.length; index++) {
        const playhead = playheads[index];
        if (steps(playhead)) {
            total += playhead.weight;
            heaviest = heaviest && heaviest.weight >= playhead.weight ? heaviest : playhead;
        }
    }
    if (!heaviest || total < LEAST_WEIGHT) {
        return null;
    }
    return leader && steps(leader) && heaviest.weight < leader.weight + LEAD ? leader : heaviest;
}

function steps(playhead: IPlayhead): boolean {
    return playhead.weight > 0 && playhead.marks.length > 0;
}

/** The frames since the same foot's strike before this one: a clip may hold many strides. */
function strideBefore({ marks, from, to, direction }: IPlayhead, mark: IMark): number {
    let stride = to - from;
    for (let index = 0; index < marks.length; index++) {
        const { frame, foot, isStrike } = marks[index];
        if (isStrike && foot === mark.foot && frame >= from && frame <= to) {
            const gap = (mark.frame - frame) * direction;
            stride = Math.min(stride, gap > 0 ? gap : gap + to - from || stride);
        }
    }
    return stride;
}
