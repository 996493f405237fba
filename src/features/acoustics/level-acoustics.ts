import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import { entryOf } from "../../core/collections.js";
import type { IFeature } from "../../core/feature.js";
import { KINDS } from "../../core/kinds.js";
import type { IAttenuation } from "../../core/mix-rules.js";
import { clamp } from "../../core/range.js";
import { meetsBoxAround } from "../../scene/geometry/boxes.js";
import type { Output } from "../../sound/output/output.js";
import { WetOutlet } from "../../sound/output/wet-outlet.js";
import type { Ears, Listeners } from "../../sound/space/listeners.js";
import type { IEmitter, IMedium, IPlacedVoice } from "../../sound/space/medium.js";
import type { IFoleyAcoustics, IFoleyAcousticsOptions } from "./options.js";
import { gainOfLoss } from "./bands.js";
import { Detours } from "./detours.js";
import { Hearing, type IAuditorium } from "./hearing.js";
import { Lattice } from "./lattice.js";
import { Motion } from "./motion.js";
import { type ILevel, Obstacles } from "./obstacles.js";
import { Path } from "./path.js";
import { type IRoom, OPEN_AIR, outlasts } from "./room.js";
import { Rooms } from "./rooms.js";
import { Sky } from "./sky.js";
import { Sources } from "./sources.js";
import { Spreads } from "./spreads.js";

/** Metres from a listener, beyond which a change to the walls leaves its room as it is. */
const NEAR = 40;
const MOST_STRENGTH = 10;
/**
 * The share of a frame's remaining rays that each job may take, in this order. What one job takes delays those after it.
 * Exploring for ways round gets the rest.
 */
const SHARES = { retracing: 0.35, newRoom: 0.6, knownRoom: 0.2, sky: 0.3, listenersRoom: 0.45 } as const;

export interface IAcousticsContext extends ILevel {
    readonly listeners: Listeners;
    /** Null without audio. */
    readonly output: Output | null;
    /** The linear gain of a category and the master together; 0 while either is paused. */
    faderOf(category: string): number;
    reportError(error: unknown): void;
}

/** Walls, ways round, rooms and Doppler for one scene. It shares out each frame's rays. */
export class LevelAcoustics implements IFeature, IMedium, IAuditorium {
    /** What the game sees. */
    readonly settings: IFoleyAcoustics;
    readonly listeners: Listeners;
    readonly unitsPerMeter: number;
    readonly sources: Sources;
    readonly faderOf: (category: string) => number;
    private readonly obstacles: Obstacles;
    private readonly lattice: Lattice;
    private readonly detours: Detours;
    private readonly spreads: Spreads;
    private readonly rooms: Rooms;
    private readonly sky: Sky;
    private readonly motions = new WeakMap<Ears, Motion>();
    private readonly outlets = new Map<string, WetOutlet>();
    /** The room of the loudest sound from elsewhere, which is kept until its tail is over. */
    private farRoom = { room: OPEN_AIR, loudness: 0, pan: 0, heardAt: 0 };

    constructor(
        private readonly context: IAcousticsContext,
        { occlusion, reverb, doppler, blocks }: IFoleyAcousticsOptions,
    ) {
        ({ listeners: this.listeners, unitsPerMeter: this.unitsPerMeter, faderOf: this.faderOf } = context);
        this.obstacles = new Obstacles(context, (node) => this.isAllowed(node));
        this.lattice = new Lattice(this.obstacles);
        this.detours = new Detours(this.lattice);
        this.sky = new Sky(this.obstacles);
        this.spreads = new Spreads(this.lattice);
        const rooms = (this.rooms = new Rooms(this.obstacles));
        this.sources = new Sources(this.obstacles, this.detours, rooms);
        this.settings = {
            occlusion: occlusion ?? 1,
            reverb: reverb ?? 1,
            doppler: doppler ?? 1,
            blocks,
            get room() {
                return { decay: rooms.here.decay };
            },
        };
    }

    get room(): IRoom {
        return this.rooms.here;
    }

    get strengths(): IAuditorium["strengths"] {
        const { occlusion, reverb, doppler } = this.settings;
        return { occlusion: bounded(occlusion), reverb: bounded(reverb), doppler: bounded(doppler) };
    }

    async prepareAsync(): Promise<void> {
        this.obstacles.prepare();
        if (this.context.output) {
            Object.values(KINDS).forEach(({ category }) => this.outletOf(category));
        }
    }

    beforeFrame(seconds: number): void {
        this.sources.time += seconds;
    }

    /** The frame's voices must have been measured. */
    afterFrame(seconds: number): void {
        const { listeners, sources, rooms } = this;
        const { work } = this.obstacles;
        const { allowance } = work;
        /** The count at which a job stops, if it may have `share` of the rays that are left. */
        const after = (share: number): number => work.spent + share * (allowance - work.spent);
        try {
            listeners.refresh();
            listeners.all.forEach((ears) => this.motionOf(ears).follow(ears.anchor, seconds, this.unitsPerMeter));
            this.forgetChangedWays();
            sources.follow(seconds);
            sources.retrace(after(SHARES.retracing), after(1));
            const [ears] = listeners.all;
            if (ears) {
                const spot = sources.findUnmeasured();
                if (spot) {
                    rooms.measure(spot, after(spot.room ? SHARES.knownRoom : SHARES.newRoom));
                }
                this.sky.follow(ears.position, seconds, after(SHARES.sky));
                rooms.followListener(ears.position, seconds, after(SHARES.listenersRoom));
                this.chooseFarRoom();
                if (this.context.output) {
                    this.detours.explore(ears.position, sources.time, allowance);
                }
            }
        } finally {
            work.endFrame();
        }
    }

    dispose(): void {
        this.obstacles.dispose();
    }

    /** The linear gain, at 1 kHz, that walls leave of a sound for a listener at `point`. */
    gainAt(point: Vector3, emitter: IEmitter, attenuation: IAttenuation): number {
        const loss = this.obstacles.work.uncounted(() => {
            this.forgetChangedWays();
            const path = new Path(emitter, this.obstacles, this.detours);
            return path.lossAt(point, attenuation, (source, passes) =>
                this.spreads.find(point, emitter, source, passes),
            );
        });
        return gainOfLoss(loss * this.strengths.occlusion);
    }

    shelter(): number {
        const [ears] = this.listeners.all;
        return ears ? this.sky.shelterAt(ears.position) * Math.min(1, this.strengths.occlusion) : 0;
    }

    createHearing(voice: IPlacedVoice): Hearing {
        this.forgetChangedWays();
        return new Hearing(voice, this);
    }

    outletOf(category: string): WetOutlet {
        return entryOf(this.outlets, category, () => {
            const outlet = new WetOutlet(this.context.output!, category);
            this.tune(outlet, category);
            return outlet;
        });
    }

    remix(): void {
        this.outlets.forEach((outlet, category) => this.tune(outlet, category));
    }

    motionOf(ears: Ears): Motion {
        return entryOf(this.motions, ears, () => new Motion());
    }

    /** Called before each new sound too, as a game may build a level and play in it within one frame. */
    private forgetChangedWays(): void {
        const { addedOrRemoved, moved } = this.obstacles.takeChanges();
        [...addedOrRemoved, ...moved].forEach((box) => this.lattice.forgetBox(box));
        const isNear = ({ position }: Ears): boolean => {
            const reach = position.clone().setAll(NEAR * this.unitsPerMeter);
            const meets = meetsBoxAround(position.subtract(reach), position.add(reach));
            return addedOrRemoved.some((box) => meets(box, 0));
        };
        // Moves do not count, or a lift or a swinging door would have the rooms measured anew in every frame.
        if (addedOrRemoved.length > 0 && this.listeners.all.some(isNear)) {
            this.rooms.remeasure();
        }
    }

    /** Looks at sources and not at voices, because a short sound ends before its room has been measured. */
    private chooseFarRoom(): void {
        const { time, active } = this.sources;
        for (const { spot, farLoudness: loudness, pan } of active) {
            const held = this.farRoom;
            const left = held.loudness * gainOfLoss((60 * (time - held.heardAt)) / held.room.decay[1] || 0);
            if (spot?.room && outlasts(spot.room, this.room) && loudness >= left) {
                this.farRoom = { room: spot.room, loudness, pan, heardAt: time };
            }
        }
    }

    private tune(outlet: WetOutlet, category: string): void {
        const { room, pan, heardAt } = this.farRoom;
        const fader = this.faderOf(category);
        const isFarHeard = this.sources.time - heardAt < room.decay[1];
        outlet.near.tune(this.room.decay, fader, 0);
        // The muted reverb keeps receiving input, so that its tail is there once the room has been measured.
        outlet.far.tune(isFarHeard ? room.decay : [1, 1, 1], isFarHeard ? fader : 0, pan);
    }

    private isAllowed(node: Node): boolean {
        try {
            return this.settings.blocks?.(node) !== false;
        } catch (error) {
            this.context.reportError(error);
            return true;
        }
    }
}

function bounded(strength: number): number {
    return clamp(strength, 0, MOST_STRENGTH);
}
