import type { FoleyEvent } from "../core/event.js";
import type { ITouchLoop, ITouchSink, Touch } from "../core/touch.js";
import type { Effects } from "../effects/effects.js";
import type { Caster } from "./caster.js";
import type { Cue } from "./cue.js";
import { actionsOf, createEvent } from "./events.js";
import { Occurrence } from "./occurrence.js";
import type { Publisher } from "./publisher.js";
import type { ICuedVoice, Voicer } from "./cued-voices.js";

/** Seconds between the bursts of particles along a slide or roll, and along a walking loop. */
const TRAIL_INTERVAL = 0.08;
const STEP_TRAIL_INTERVAL = 0.4;

/** Turns touches into picked clips, voices, effects and events. */
export class Cues implements ITouchSink {
    /** Scene time, in seconds. */
    time = 0;
    /** Told of each event with all that went into it, before game code is. */
    readonly taps = new Set<(event: FoleyEvent, occurrence: Occurrence) => void>();
    /** A loop is here twice: for its start, and for its stop. */
    private queue: Occurrence[] = [];
    readonly loops = new Set<Occurrence>();
    /** Those of `loops` that may shed particles. */
    private readonly trailing = new Set<Occurrence>();
    private nextId = 1;

    /** `spareCaster` serves sounds that make no event, so that they leave the draws of events alone. */
    constructor(
        private readonly caster: Caster,
        private readonly spareCaster: Caster,
        private readonly voicer: Voicer | null,
        private readonly publisher: Publisher,
        private readonly effects: Effects,
    ) {}

    once(touch: Touch): void {
        this.queue.push(new Occurrence(touch, null));
    }

    start(touch: Touch): ITouchLoop {
        const loop = new Occurrence(touch, this.stop);
        this.queue.push(loop);
        this.loops.add(loop);
        return loop;
    }

    loopRowOf(touch: Touch): object | null {
        const row = this.caster.partsOf(touch)[0].lookup.soundRows[0]?.row;
        return row?.loop ? row : null;
    }

    lift(touch: Touch): void {
        const cue = this.voicer && this.spareCaster.castLift(this.caster.partsOf(touch)[0]);
        if (cue) {
            this.voicer?.start(this.createVoices(touch, [cue]));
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
        const occurrence = new Occurrence(touch, null);
        this.perform([occurrence]);
        return occurrence.event!;
    }

    /** Once a frame, after `flush`. */
    followLoops(seconds: number): void {
        if (!this.voicer) {
            return;
        }
        for (const loop of this.loops) {
            if (loop.id > 0 && !loop.follow(seconds)) {
                this.recast(loop, this.voicer);
            }
        }
    }

    /** Once a frame, after `flush`: running loops shed their particles along the way. */
    trailLoops(seconds: number): void {
        for (const { touch, parts, event } of this.trailing) {
            const interval = touch.kind === "step" ? STEP_TRAIL_INTERVAL : TRAIL_INTERVAL;
            const age = event ? this.time - event.time : 0;
            if (age >= interval && age % interval < seconds) {
                touch.refresh?.();
                this.effects.show(touch, parts, event!.intensity, true);
            }
        }
    }

    /** Gives running loops the clips that the databases name now. It makes no event. */
    recastLoops(): void {
        for (const loop of this.loops) {
            if (this.voicer && loop.id > 0) {
                this.recast(loop, this.voicer);
            }
        }
    }

    stopLoops(): void {
        this.loops.forEach(this.stop);
        this.flush();
    }

    private readonly stop = (loop: Occurrence): void => {
        if (this.loops.delete(loop)) {
            this.trailing.delete(loop);
            loop.silence();
            this.queue.push(loop);
        }
    };

    private perform(batch: readonly Occurrence[]): void {
        const voices: ICuedVoice[] = [];
        for (const occurrence of batch) {
            if (occurrence.id === 0) {
                occurrence.id = this.nextId++;
                this.cast(occurrence, this.caster);
                voices.push(...occurrence.voices);
            }
        }
        if (voices.length > 0) {
            this.voicer?.start(voices);
        }
        for (const occurrence of batch) {
            const { id, isLoop, touch, parts, cues } = occurrence;
            const phase = isLoop ? (occurrence.event ? "stop" : "start") : "once";
            if (phase === "stop") {
                // It may have been stopped before it was voiced.
                occurrence.silence();
            }
            const event = createEvent(id, phase, this.time, touch, parts, phase === "stop" ? [] : cues);
            occurrence.event = event;
            if (phase !== "stop") {
                this.effects.show(touch, parts, event.intensity);
            }
            this.taps.forEach((tap) => tap(event, occurrence));
            this.publisher.enqueue(event, actionsOf(parts));
        }
        this.publisher.tell();
    }

    private cast(occurrence: Occurrence, caster: Caster): void {
        const { touch, isLoop } = occurrence;
        occurrence.parts = caster.partsOf(touch);
        if (isLoop && this.loops.has(occurrence) && this.effects.mayShed(occurrence.parts)) {
            this.trailing.add(occurrence);
        }
        occurrence.cues = [];
        for (const part of occurrence.parts) {
            caster.cast(part, isLoop, touch.load ?? 1, occurrence.cues);
        }
        if (this.voicer) {
            occurrence.voices = this.createVoices(touch, occurrence.cues);
        }
    }

    private recast(loop: Occurrence, voicer: Voicer): void {
        loop.silence();
        loop.touch.refresh?.();
        this.cast(loop, this.spareCaster);
        voicer.start(loop.voices.filter(({ voice }) => voice.isLoop));
    }

    private createVoices(touch: Touch, cues: readonly Cue[]): ICuedVoice[] {
        const origin = { followsNode: false, position: touch.position, node: touch.mover.node };
        const voices: ICuedVoice[] = [];
        for (const cue of cues) {
            if (cue.choice) {
                voices.push({ cue, voice: this.voicer!.createVoice(cue, origin) });
            }
        }
        return voices;
    }
}
