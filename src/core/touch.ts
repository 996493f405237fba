import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";

import type { IFoleyQuery } from "./event.js";
import type { IShape, StatedForm } from "./form.js";
import type { IWeight } from "./response.js";

/** How many steps wet feet take to dry. */
export const WET_STEPS = 6;

/** The behavior on one side of a touch, as far as it changes the sound. */
export interface ITouchOwner {
    /** Layers searched before the project's: URLs, JSON or databases. They are validated when they load. */
    readonly databases: readonly (string | object)[];
    /** Absent counts as true. */
    readonly useProjectDatabases?: boolean;
    readonly volume: number;
    readonly form?: StatedForm | null;
}

/** One of the two things that touch. A detector may keep one per body and hand it to many touches. */
export interface ITouchSide {
    node: Node | null;
    instanceIndex: number;
    owner?: ITouchOwner;
    /** Kilograms; absent for what is fixed in place. */
    mass?: number;
    /** Metres across; absent for what is fixed in place. */
    size?: number;
    /** `weightOf` those two, from a detector that keeps the side. */
    weight?: IWeight;
    /** Absent for what rings as its recipe says, such as the ground. */
    shape?: IShape;
    /** Where it was last struck, from 0 at its middle to 1 at its edge. */
    struckAt?: number;
    /** The surface under it: null while it lies on nothing, undefined if what it lies on has no surface. */
    findBed?: () => string | null | undefined;
}

/** Who sounds one of a touch's two surfaces. */
export interface ISounder {
    /** The side whose form rings. Null when nothing is touched. */
    readonly body: ITouchSide | null;
    /** The behavior whose databases and volume apply. */
    readonly owner: ITouchOwner | undefined;
}

/** What a detector saw. The sink takes over the touch and its vectors; only a loop's may be written to again. */
export interface Touch extends IFoleyQuery {
    mover: ITouchSide;
    /** Null when nothing is touched, as for steps in an empty scene. */
    other: ITouchSide | null;
    /** Who sounds `surface`. Default: `mover` and its owner. In a blow, it is what was struck. */
    surfaceSounder?: ISounder;
    /** Contacts: who sounds `striker`. Default: `other` and its owner. */
    strikerSounder?: ISounder;
    /** World space, in scene units. */
    position: Vector3;
    /** Unit vector out of `other`, towards `mover`. */
    normal: Vector3;
    /** Metres per second; see `FoleyEvent.speed`. */
    speed: number;
    /** Where `surface` came from. The words are made when they are read. */
    surfaceFound?: { readonly origin: string; readonly isGuess?: boolean } | null;
    /** Contacts: where `striker` came from. */
    strikerFound?: { readonly origin: string } | null;
    /** Slides and rolls: the pressing force over the mover's weight on Earth. Absent counts as 1. */
    load?: number;
    /** Slides and rolls: true for a wheel of rubber. With no `state`, its rows are found by the state `tyre`. */
    isTyre?: boolean;
    /** Rolls: times a second that the contact goes round the mover. */
    turnRate?: number;
    /** True when only the mover's side is to be heard, as for a joint, which touches no surface. */
    oneSided?: boolean;
    /** How far a liquid muffles it, from 0 to 1. A loop's may change. */
    muffling?: number;
    /** From 0 to 1, in place of the striker's own. */
    strikerHardness?: number;
    /** Steps out of a liquid: how many are left until the feet are dry, from `WET_STEPS` down. 0 in one. */
    wetSteps?: number;
    foot?: Node;
    /** Steps: unit vector along the way that the walker goes. */
    heading?: Vector3;
    /** Steps: true for a foot on the walker's left. */
    isLeftFoot?: boolean;
    /**
     * Loops: call it before reading `position`, `normal`, `speed`, `load` or `turnRate`, so that the detector need not
     * update loops that nobody hears. Absent if the detector keeps those up to date.
     */
    refresh?: () => void;
}

/** A running slide, roll or walking loop. */
export interface ITouchLoop {
    /** Safe to call twice. */
    stop(): void;
}

/** Where detectors send touches. Nothing is heard or published before the next `flush`. */
export interface ITouchSink {
    once(touch: Touch): void;
    start(touch: Touch): ITouchLoop;
    /** The row that sounds for this step, to be compared with another; null unless it is one looping clip. */
    loopRowOf(touch: Touch): object | null;
    /** Plays the foot-lift sound of the row for this earlier step, if it has one. It makes no event. */
    lift(touch: Touch): void;
    /** Voices the touches so far, loudest first, and publishes their events. Game code runs inside this call. */
    flush(): void;
}
