import type { Animatable } from "@babylonjs/core/Animations/animatable.core.js";
import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { Node } from "@babylonjs/core/node.js";

import { fullFrameSeconds } from "../../core/clock.js";
import { clamp } from "../../core/range.js";
import { best } from "../../core/statistics.js";
import { PLAYBACK } from "./thresholds.js";
import { framesPerSecondOf } from "./trace.js";
import type { IMark, IPlayhead } from "./blend-follower.js";
import { ClipDrive } from "./clip-drive.js";
import { SentFrame } from "./sent-frame.js";

/** Rounds to a binary fraction, so that sums of frames are exact and no mark falls between two rendered frames. */
export function snapFrame(frame: number): number {
    return Math.round(frame * 1024) / 1024;
}

/** Reads a group's place and weight once a frame. Babylon's animation events skip and repeat; this does not. */
export class GroupPlayhead implements IPlayhead {
    weight = 0;
    from = 0;
    to = 0;
    loops = false;
    frame = 0;
    travel = 0;
    direction: 1 | -1 = 1;
    rate = 0;
    hasJumped = false;
    marks: readonly IMark[] = [];
    private watched: Animatable | null = null;
    private running: readonly Animatable[] = [];
    /** For each other clip, keyed by its `running`: its track on this one's leg, and whether Babylon applies it later. */
    private rivals = new WeakMap<object, { track?: Animatable; isLater: boolean }>();
    private framesPerSecond = 60;
    private firstFrame = 0;
    private lastFrame = 0;
    private readonly drive = new ClipDrive();
    private sentFrame: SentFrame | null = null;
    /** True from its start until it first moves: a mark on the frame that it starts from is yet to sound. */
    private isAtStart = false;

    /** `depthInLeg` grows towards a foot, and is negative for a target that moves none. */
    constructor(
        readonly group: AnimationGroup,
        private readonly depthInLeg: (target: Node) => number,
    ) {}

    /** 1 at the clip's own pace. A synced clip has its master's, whatever its own `speedRatio`. */
    get speedRatio(): number {
        return this.rate / this.framesPerSecond;
    }

    /** `seconds` is what animations advanced by in this frame. */
    poll(seconds: number): void {
        this.weight = 0;
        // Stopping empties an animatable. One that ran to its end keeps its last frame, which is read once more.
        if (this.watched?.getAnimations().length === 0) {
            this.watched = null;
        }
        const isNew = !this.watched;
        const watched = this.watched ?? (this.group.isStarted ? this.watch() : null);
        if (!watched) {
            return;
        }
        this.move(watched, seconds, isNew);
        if (!watched.paused || this.rate > 0) {
            this.weight = watched.weight < 0 ? 1 : watched.weight;
        }
        if (!watched.animationStarted && !this.group.animatables.includes(watched)) {
            this.watched = null;
        }
    }

    /** Chooses the track to watch again, after the answers of `depthInLeg` have changed. */
    rewatch(): void {
        if (this.watched) {
            this.watch();
        }
    }

    /** Whether this clip has no weight set, and Babylon shows the other's legs in place of its own. */
    isHiddenBy(other: GroupPlayhead): boolean {
        if (!this.watched || this.watched.weight >= 0 || !other.watched || other === this) {
            return false;
        }
        let rival = this.rivals.get(other.running);
        if (!rival) {
            const own = best(this.running, ({ target }) => this.depthInLeg(target));
            const track = other.running.find(({ target, isAdditive }) => target === own.target && !isAdditive);
            const { animatables } = this.group.getScene();
            rival = { track, isLater: !!track && animatables.indexOf(track) > animatables.indexOf(own) };
            this.rivals.set(other.running, rival);
        }
        const { track, isLater } = rival;
        // Of two clips without weights, the later writes last. Weighted clips are written after both.
        return !!track && !track.paused && (track.weight < 0 ? isLater : track.weight > 0);
    }

    /** A group that is started inside its own end callback plays, but forgets its animatables. */
    private findAnimatables(): Animatable[] {
        const { group } = this;
        return group.animatables.length > 0
            ? group.animatables
            : group.targetedAnimations.flatMap(({ target, animation }) =>
                  group
                      .getScene()
                      .getAllAnimatablesByTarget(target)
                      .filter((animatable) => animatable.getAnimations()[0]?.animation === animation),
              );
    }

    /** Tracks may differ in length, and a mask may pause some: the one to watch is the longest in a leg. */
    private watch(): Animatable | null {
        const { animationsEnabled } = this.group.getScene();
        const running = this.findAnimatables().filter(
            (animatable) => animatable.animationStarted || animatable.paused || !animationsEnabled,
        );
        if (running.length === 0) {
            return null;
        }
        const lengthOf = (animatable: Animatable): number => animatable.getAnimations()[0].animation.getHighestFrame();
        const longest = Math.max(...running.map(lengthOf));
        this.watched = best(running, (one) => (lengthOf(one) < longest ? -Infinity : this.depthInLeg(one.target)));
        this.running = running;
        this.rivals = new WeakMap();
        this.framesPerSecond = framesPerSecondOf(this.group);
        this.firstFrame = Math.min(0, this.group.from);
        this.lastFrame = longest;
        return this.watched;
    }

    private move(watched: Animatable, seconds: number, isNew: boolean): void {
        const { fromFrame, toFrame } = watched;
        this.from = snapFrame(Math.max(Math.min(fromFrame, toFrame), this.firstFrame));
        this.to = snapFrame(Math.min(Math.max(fromFrame, toFrame), this.lastFrame));
        this.loops = watched.loopAnimation;
        let frame = snapFrame(this.frameOf(watched));
        frame = this.loops && frame === this.to ? this.from : frame;
        const velocity = this.velocityOf(watched);
        if (velocity === 0) {
            this.followDrive(frame, isNew);
        } else {
            this.followPlay(frame, velocity, seconds, isNew);
            this.drive.reset(this.rate);
        }
        this.isAtStart = (isNew && velocity === 0) || (this.isAtStart && frame === this.frame);
        this.frame = frame;
    }

    private frameOf(watched: Animatable): number {
        if (watched.speedRatio !== 0 || watched.paused || watched.syncRoot) {
            this.sentFrame = null;
            return watched.masterFrame;
        }
        if (this.sentFrame?.track !== watched) {
            this.sentFrame = new SentFrame(watched, this.group.getScene());
        }
        return this.sentFrame.read();
    }

    /** The signed move to `frame` that is nearest to `expected`, across the loop's seam if need be. */
    private wayRound(frame: number, expected: number): number {
        const length = this.to - this.from;
        const moved = frame - this.frame;
        return length > 0 ? moved + length * Math.round((expected - moved) / length) : moved;
    }

    /** Babylon does not advance the clip, so any move is the game's own. */
    private followDrive(frame: number, isNew: boolean): void {
        const { drive } = this;
        if (isNew) {
            drive.reset(0);
        }
        const seconds = fullFrameSeconds(this.group.getScene());
        const isStill = isNew || frame === this.frame;
        drive.advance(isStill ? 0 : this.wayRound(frame, drive.expectedMove(seconds)), seconds, this.framesPerSecond);
        this.direction = drive.played === 0 ? this.direction : drive.played < 0 ? -1 : 1;
        this.travel = Math.abs(drive.played);
        // A game may wrap a clip that it did not start as a loop.
        this.loops ||= frame - drive.played < this.from || frame - drive.played > this.to;
        this.hasJumped = this.isAtStart && this.travel > 0;
        this.rate = Math.abs(drive.velocity);
    }

    private followPlay(frame: number, velocity: number, seconds: number, isNew: boolean): void {
        const expected = velocity * seconds;
        const moved = this.loops ? this.wayRound(frame, expected) : frame - this.frame;
        this.hasJumped =
            isNew || Math.abs(moved - expected) > PLAYBACK.seek * this.framesPerSecond + Math.abs(expected);
        const way = this.hasJumped ? velocity : moved;
        this.direction = way === 0 ? this.direction : way < 0 ? -1 : 1;
        const sinceStart = this.direction > 0 ? frame - this.from : this.to - frame;
        const mostPlayed = isNew && frame === this.from ? 0 : sinceStart;
        this.travel = this.hasJumped ? clamp(snapFrame(Math.abs(expected)), 0, mostPlayed) : Math.abs(moved);
        this.rate = Math.abs(velocity);
    }

    /** The frames a second at which Babylon advances it, negative in reverse. */
    private velocityOf(watched: Animatable): number {
        const master = watched.syncRoot;
        const { animationsEnabled, animationTimeScale } = this.group.getScene();
        if (watched.paused || master?.paused || !animationsEnabled || animationTimeScale === 0) {
            return 0;
        }
        if (!master) {
            return this.framesPerSecond * watched.speedRatio;
        }
        const masterRate = (master.getAnimations()[0]?.animation.framePerSecond ?? 0) * master.speedRatio;
        return (masterRate * (watched.toFrame - watched.fromFrame)) / (master.toFrame - master.fromFrame) || 0;
    }
}
