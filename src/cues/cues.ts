import type { FoleyEvent } from "../core/event.js";
import { KINDS } from "../core/kinds.js";
import { Random, seedFrom } from "../core/random.js";
import type { ITouchLoop, ITouchSink, Touch } from "../core/touch.js";
import type { Banks } from "../database/banks.js";
import type { Effects } from "../effects/effects.js";
import type { Mixer } from "../voices/mixer.js";
import type { Voice } from "../voices/voice.js";
import { waitingPeriod } from "../voices/waiting-voices.js";
import type { Cue, ISide } from "./cue.js";
import { CuedTouch } from "./cued-touch.js";
import { drawCue, drawSide, sidesOf } from "./draw.js";
import { actionsOf, createEvent, intensityOf } from "./events.js";
import { Picker } from "./picker.js";
import type { Publisher } from "./publisher.js";
import { RingingHits } from "./shaping.js";

/** Turns touches into picked clips, voices, effects and events. */
export class Cues implements ITouchSink {
    /** Scene time, in seconds. */
    time = 0;
    /** Told of each event with all that went into it, before game code is. */
    readonly taps = new Set<(event: FoleyEvent, cued: CuedTouch) => void>();
    readonly loops = new Set<CuedTouch>();
    /** Serves sounds that make no event, so that they leave the draws of events alone. */
    readonly sparePicker: Picker;
    private readonly picker: Picker;
    /** A loop is here twice: for its start, and for its stop. */
    private queue: CuedTouch[] = [];
    /** Those of `loops` that may shed particles. */
    private readonly trailing = new Set<CuedTouch>();
    private readonly ringing = new RingingHits();
    private nextId = 1;

    constructor(
        private readonly banks: Banks,
        private readonly mixer: Mixer | null,
        private readonly effects: Effects,
        private readonly publisher: Publisher,
        seed: number,
    ) {
        this.picker = new Picker(new Random(seedFrom(`${seed} events`)));
        this.sparePicker = new Picker(new Random(seedFrom(`${seed} sounds`)));
    }

    once(touch: Touch): void {
        this.queue.push(new CuedTouch(touch, null));
    }

    start(touch: Touch): ITouchLoop {
        const loop = new CuedTouch(touch, this.stop);
        this.queue.push(loop);
        this.loops.add(loop);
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
            this.perform(batch);
        }
    }

    /** Handles one touch at once, ahead of any that wait for `flush`. */
    trigger(touch: Touch): FoleyEvent {
        const cued = new CuedTouch(touch, null);
        this.perform([cued]);
        return cued.event ?? createEvent(cued, "once", this.time);
    }

    /** Handles what waits, and brings running loops up to date. */
    endFrame(seconds: number): void {
        this.flush();
        if (this.mixer) {
            this.followLoops(seconds, this.mixer);
            this.ringing.damp(this.time);
        }
        for (const { touch, sides, event } of this.trailing) {
            const { trailInterval } = KINDS[touch.kind];
            const age = event ? this.time - event.time : 0;
            if (age >= trailInterval && age % trailInterval < seconds) {
                touch.refresh?.();
                this.effects.show(touch, sides, event!.intensity, true);
            }
        }
    }

    stopLoops(): void {
        this.loops.forEach(this.stop);
        this.flush();
    }

    private readonly stop = (loop: CuedTouch): void => {
        if (this.loops.delete(loop)) {
            this.trailing.delete(loop);
            loop.silence();
            this.queue.push(loop);
        }
    };

    private readonly isOutdated = ({ bank, party }: ISide): boolean => bank !== this.banks.of(party?.owner);

    private perform(batch: readonly CuedTouch[]): void {
        const voices: Voice[] = [];
        for (const cued of batch) {
            if (cued.id === 0) {
                cued.id = this.nextId++;
                this.draw(cued, this.picker, voices);
            }
        }
        if (voices.length > 0) {
            this.mixer!.start(voices);
            batch.forEach(({ cues }) => cues.forEach((cue) => this.ringing.add(cue, this.time)));
        }
        const isObserved = this.taps.size > 0 || this.publisher.onEventObservable.hasObservers();
        for (const cued of batch) {
            const actions = actionsOf(cued.sides);
            if (!isObserved && !cued.isLoop && actions.length === 0) {
                this.effects.show(cued.touch, cued.sides, intensityOf(cued.touch, cued.sides[0]));
                continue;
            }
            const phase = cued.isLoop ? (cued.event ? "stop" : "start") : "once";
            const event = (cued.event = createEvent(cued, phase, this.time));
            if (phase === "stop") {
                // It may have been stopped before it was voiced.
                cued.silence();
            } else {
                this.effects.show(cued.touch, cued.sides, event.intensity);
            }
            this.taps.forEach((tap) => tap(event, cued));
            this.publisher.enqueue(event, actions);
        }
        this.publisher.tell();
    }

    /** Adds the voices of its cues to `voices`, and returns that. */
    private draw(cued: CuedTouch, picker: Picker, voices: Voice[]): Voice[] {
        const { touch, isLoop } = cued;
        cued.sides = sidesOf(touch, this.banks);
        if (isLoop && this.loops.has(cued) && this.effects.mayShed(cued.sides)) {
            this.trailing.add(cued);
        }
        cued.cues = [];
        for (const side of cued.sides) {
            drawSide(side, picker, isLoop, touch.load ?? 1, cued.cues);
        }
        return this.addVoices(touch, cued.cues, voices);
    }

    private addVoices({ position, mover }: Touch, cues: readonly Cue[], voices: Voice[]): Voice[] {
        for (const cue of cues) {
            if (cue.source) {
                voices.push(cue.createVoice(this.mixer!, position, mover.node));
            }
        }
        return voices;
    }

    /** A loop whose clip no longer fits, or whose databases have changed, is drawn anew. That makes no event. */
    private followLoops(seconds: number, mixer: Mixer): void {
        const period = waitingPeriod(mixer.waiting.size);
        for (const loop of this.loops) {
            if (loop.id > 0 && loop.age(seconds, period) && (loop.sides.some(this.isOutdated) || !loop.follow())) {
                loop.silence();
                loop.touch.refresh?.();
                mixer.start(this.draw(loop, this.sparePicker, []).filter((voice) => voice.isLoop));
            }
        }
    }
}
