import type { FoleyEvent } from "../../core/event.js";
import { KINDS } from "../../core/kinds.js";
import { Random, seedFrom } from "../../core/random.js";
import type { ITouchLoop, ITouchSink, Touch } from "../../core/touch.js";
import type { Banks } from "../database/banks.js";
import type { Mixer } from "../voices/mixer.js";
import type { Voice } from "../voices/voice.js";
import type { Cue, ISide } from "./cue.js";
import { CuedTouch } from "./cued-touch.js";
import { drawCue, drawSide, sidesOf } from "./draw.js";
import type { IEffectsSink } from "./effects-sink.js";
import { actionsOf, createEvent, intensityOf } from "./events.js";
import { Picker } from "./picker.js";
import type { Publisher } from "./publisher.js";
import { RunningLoops } from "./running-loops.js";
import { RingingHits } from "./shaping.js";

/** Turns touches into picked clips, voices, effects and events. */
export class Cues implements ITouchSink {
    /** Scene time, in seconds. */
    time = 0;
    /** Told of each event with all that went into it, before game code is. */
    readonly taps = new Set<(event: FoleyEvent, cued: CuedTouch) => void>();
    readonly loops: RunningLoops;
    /** Serves sounds that make no event, so that they leave the draws of events alone. */
    readonly sparePicker: Picker;
    private readonly picker: Picker;
    /** A loop is here twice: for its start, and for its stop. */
    private queue: CuedTouch[] = [];
    private readonly ringing = new RingingHits();
    /** The voices of the hits that the game has triggered in this frame. Further ones merge into them. */
    private triggered: Voice[] = [];
    private nextId = 1;

    constructor(
        private readonly banks: Banks,
        private readonly mixer: Mixer | null,
        private readonly effects: IEffectsSink,
        private readonly publisher: Publisher,
        seed: number,
    ) {
        this.loops = new RunningLoops(effects);
        this.picker = new Picker(new Random(seedFrom(`${seed} events`)));
        this.sparePicker = new Picker(new Random(seedFrom(`${seed} sounds`)));
    }

    once(touch: Touch): void {
        this.queue.push(new CuedTouch(touch, null));
    }

    start(touch: Touch): ITouchLoop {
        const loop = new CuedTouch(touch, this.stop);
        this.queue.push(loop);
        this.loops.set(touch, loop);
        return loop;
    }

    loopRowOf(touch: Touch): object | null {
        const row = sidesOf(touch, this.banks)[0].lookup.soundRows[0]?.set.row;
        return row?.loop ? row : null;
    }

    lift(touch: Touch): void {
        const side = this.mixer && sidesOf(touch, this.banks)[0];
        const cue = side?.lookup.lift && drawCue(side.lookup.lift, side, this.sparePicker, "attack");
        if (cue) {
            this.mixer!.start(this.addVoices(touch, [cue], []));
        }
    }

    flush(): void {
        if (this.queue.length > 0) {
            const batch = this.queue;
            this.queue = [];
            this.perform(batch, this.taps.size > 0 || this.publisher.onEventObservable.hasObservers());
        }
    }

    /** Handles one touch at once, ahead of any that wait for `flush`. */
    trigger(touch: Touch): FoleyEvent {
        return this.perform([new CuedTouch(touch, null)], true, KINDS[touch.kind].merges ? this.triggered : undefined)!;
    }

    /** Handles what waits, and brings running loops up to date. */
    endFrame(seconds: number): void {
        this.flush();
        this.triggered = [];
        if (this.mixer) {
            this.loops.forEachDue(this.time, this.mixer.sounding, this.follow);
            this.ringing.damp(this.time);
        }
        this.loops.shed(this.time, seconds);
    }

    stopLoops(): void {
        this.loops.forEach(this.stop);
        this.flush();
    }

    private readonly stop = (loop: CuedTouch): void => {
        if (this.loops.end(loop)) {
            loop.silence();
            this.queue.push(loop);
        }
    };

    private readonly isOutdated = ({ bank, owner }: ISide): boolean => bank !== this.banks.of(owner);

    /** A loop whose clip no longer fits, or whose databases have changed, is drawn anew. That makes no event. */
    private readonly follow = (loop: CuedTouch): void => {
        if (loop.sides.some(this.isOutdated) || !loop.follow(this.time)) {
            loop.silence();
            loop.touch.refresh?.();
            this.mixer!.start(this.draw(loop, this.sparePicker, []).filter((voice) => voice.isLoop));
        }
    };

    /**
     * Returns the last event that it made. Unless `isObserved`, only a touch with an action makes one. Its voices may
     * merge into those of `group`, and join it if they play.
     */
    private perform(batch: readonly CuedTouch[], isObserved: boolean, group?: Voice[]): FoleyEvent | null {
        const voices: Voice[] = [];
        for (const cued of batch) {
            if (cued.id === 0) {
                cued.id = this.nextId++;
                this.draw(cued, this.picker, voices);
            }
        }
        if (voices.length > 0) {
            this.mixer!.start(voices, group);
            group?.push(...voices.filter(({ outcome }) => outcome === "played"));
            batch.forEach(({ cues }) => cues.forEach((cue) => this.ringing.add(cue, this.time)));
        }
        let event: FoleyEvent | null = null;
        for (const cued of batch) {
            const phase = cued.isLoop ? (cued.hasStarted ? "stop" : "start") : "once";
            const actions = actionsOf(cued.sides);
            cued.hasStarted = true;
            if (phase === "stop") {
                // It may have been stopped before it was voiced.
                cued.silence();
            } else if (this.effects.mayShow(cued.sides)) {
                this.effects.show(cued.touch, cued.sides, intensityOf(cued.touch, cued.sides[0]));
            }
            if (isObserved || actions.length > 0) {
                event = createEvent(cued, phase, this.time);
                for (const tap of this.taps) {
                    tap(event, cued);
                }
                this.publisher.enqueue(event, actions);
            }
        }
        this.publisher.tell();
        return event;
    }

    /** Adds the voices of its cues to `voices`, and returns that. */
    private draw(cued: CuedTouch, picker: Picker, voices: Voice[]): Voice[] {
        const { touch, isLoop } = cued;
        cued.sides = sidesOf(touch, this.banks);
        cued.cues = [];
        if (isLoop) {
            this.loops.noteDrawn(cued, this.time);
        }
        for (const side of cued.sides) {
            drawSide(side, picker, isLoop, touch.load ?? 1, cued.cues);
        }
        return this.addVoices(touch, cued.cues, voices);
    }

    private addVoices({ position, mover, turnRate }: Touch, cues: readonly Cue[], voices: Voice[]): Voice[] {
        for (const cue of cues) {
            if (cue.source) {
                const voice = cue.createVoice(this.mixer!, position, mover.node);
                cue.excite(voice, turnRate);
                voices.push(voice);
            }
        }
        return voices;
    }
}
