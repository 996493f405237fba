// What the classifiers remember of each prop, as a run of numbers in one array.
import { Sustain } from "./sustain.js";

export const enum Past {
    /** Seconds since it last touched anything, on something, and off its bed. */
    AIR_TIME = 0,
    BORNE_SECONDS = 1,
    UNBEDDED_SECONDS = 2,
    /** This step's impulse at points that its known velocity could not have reached. */
    SURPRISE = 3,
    /** The metres per second of its hardest recent hit, and when that was. */
    BLOW_SPEED = 4,
    BLOW_AT = 5,
    /** Seconds until the next look at its loop's surfaces. */
    UNTIL_LOOK = 6,
}

/** Those of its slides and rolls follow. First this step's impulse, and sums weighted by it. */
export const enum Rub {
    IMPULSE = 7,
    SLIP = 8,
    TRAVEL = 9,
    LEAN = 10,
    HEIGHT = 11,
    /** How hard, where and which way the hardest contact rubbed. */
    HARDEST = 12,
    POSITION = 13,
    NORMAL = 16,
    /** 1 if a point that bore no load was within `SKIM_HEIGHT` in this step, and the time of the last loaded one. */
    IS_SKIMMING = 19,
    LOADED_AT = 20,
    /** Radians turned with the centre over the contact. */
    TURNED = 21,
    /** Metres slipped without turning back. */
    SLIPPED = 22,
    /** Metres per second: slip for a slide, travel for a roll. */
    SPEED = 23,
    /** Newtons. */
    FORCE = 24,
    /** Scene units from the contact up to the centre. */
    CLEARANCE = 25,
    SUSTAIN = 26,
}

export const HISTORY_LENGTH = Rub.SUSTAIN + Sustain.LENGTH;
