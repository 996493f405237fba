// All that differs between a step, a hit, a slide, a roll and a sound that the game plays by name.
import type { FoleyKind, IFoleyQuery } from "./event.js";
import { isNamed } from "./names.js";
import {
    BREAK_POWER,
    contactCutoff,
    FRICTION_SIZE_POWER,
    frictionGain,
    frictionPitch,
    HIT_SIZE_POWER,
    hitGain,
    landingGain,
    massIntensity,
    rollRush,
    roughnessGain,
    stepIntensity,
} from "./response.js";

export type SoundKind = FoleyKind | "sound";
export type PresetName = "footsteps" | "impacts" | "friction" | "sounds";

/** What one side of a touch meets. */
export interface IEncounter {
    readonly query: IFoleyQuery;
    /** 0 to 1. */
    readonly strikerHardness: number;
    readonly strikerRoughness: number;
}

/** How a touch's speed and load shape its sound. A kind sets only the fields that it affects. */
export interface IResponse {
    /** Linear gain. */
    speedVolume: number;
    /** A factor on the playback rate. */
    speedPitch: number;
    /** Hertz. */
    cutoff: number;
    /** Linear gain in the mix alone: it is no part of an event's volume. */
    boost: number;
}

export interface IKind {
    /** True if two surfaces meet, and each sounds. Otherwise the striker is footwear, and the ground sounds. */
    readonly isContact: boolean;
    /** True if it always lasts, and so plays as a texture. A step loops only where its row says so. */
    readonly isSustained: boolean;
    /** Whether a crowd of them in one place and frame plays as one. */
    readonly merges: boolean;
    readonly preset: PresetName;
    readonly category: string;
    /** The power of the lighter party's size by which its pitch falls. */
    readonly sizePower: number;
    /** Seconds between the bursts of particles along a loop. */
    readonly trailInterval: number;
    /** `speed` is in metres per second, and `load` is the pressing force over the mover's weight. */
    respond(response: IResponse, speed: number, load: number, met: IEncounter): void;
    /** From 0 to about 1, before the volumes of names and behaviors. `mass` is in kilograms. */
    intensity(query: IFoleyQuery, speed: number, load: number, mass: number | undefined): number;
}

const STEP: IKind = {
    isContact: false,
    isSustained: false,
    merges: false,
    preset: "footsteps",
    category: "steps",
    sizePower: 0,
    trailInterval: 0.4,
    respond(response, speed, _, { query }) {
        response.speedVolume = isLanding(query) ? landingGain(speed) : 1;
    },
    intensity: (query, speed) => (isLanding(query) ? 0.6 * landingGain(speed) : stepIntensity(speed)),
};

const FRICTION: IKind = {
    isContact: true,
    isSustained: true,
    merges: false,
    preset: "friction",
    category: "props",
    sizePower: FRICTION_SIZE_POWER,
    trailInterval: 0.08,
    respond(response, speed, load, { strikerHardness, strikerRoughness }) {
        response.speedVolume = frictionGain(speed, load);
        response.speedPitch = frictionPitch(speed, load, strikerRoughness);
        response.cutoff = contactCutoff(speed, strikerHardness, load);
        response.boost = roughnessGain(strikerRoughness);
    },
    intensity: (_, speed, load, mass) => 0.5 * frictionGain(speed, load) * massIntensity(mass),
};

const ROLL: IKind = {
    ...FRICTION,
    respond(response, speed, load, met) {
        FRICTION.respond(response, speed, load, met);
        const rush = rollRush(speed);
        response.speedVolume *= rush ** 0.45;
        response.speedPitch *= rush ** 0.3;
        response.cutoff *= rush ** 0.5;
    },
};

const HIT: IKind = {
    ...FRICTION,
    isSustained: false,
    merges: true,
    preset: "impacts",
    sizePower: HIT_SIZE_POWER,
    respond(response, speed, _, { strikerHardness }) {
        response.speedVolume = hitGain(speed);
        response.cutoff = contactCutoff(speed, strikerHardness);
    },
    intensity: (query, speed, _, mass) => (hitGain(speed) * massIntensity(mass)) ** (isBreak(query) ? BREAK_POWER : 1),
};

export const KINDS: Readonly<Record<SoundKind, IKind>> = {
    step: STEP,
    hit: HIT,
    slide: FRICTION,
    roll: ROLL,
    sound: { ...STEP, preset: "sounds", category: "sounds" },
};

export function isLanding({ state }: IFoleyQuery): boolean {
    return state !== undefined && /^land(\.|$)/i.test(state);
}

export function isBreak({ kind, state }: IFoleyQuery): boolean {
    return kind === "hit" && isNamed(state, "break");
}
