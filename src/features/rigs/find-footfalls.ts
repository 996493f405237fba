// Decides whether a clip steps, and gathers its feet's contacts.
import { mean, quantile } from "../../core/statistics.js";
import type { ClipHint } from "./name-hints.js";
import { type IFlat, type ISoleMotion, soleMotionOf } from "./sole-motion.js";
import { type IStance, type ITreading, treadAlong, treadOnTheSpot } from "./stances.js";
import type { Path } from "./trace.js";
import type { Work } from "./work.js";

/** The paths of a character's soles through one clip, Y up, in any one unit of length. */
export interface ISolePaths {
    /** For each foot, for each point of its sole: its places at even times, the clip's first and last included. */
    readonly feet: readonly (readonly Path[])[];
    readonly seconds: number;
    /** The character's height. */
    readonly height: number;
    /** The levels at which the floor may be. */
    readonly floors: readonly number[];
    /** A unit vector along the way that it is likeliest to go. */
    readonly forward: IFlat;
    /** What the clip's name says. */
    readonly hint: ClipHint;
    /** True if the body is lying or sitting at one end of the clip only. */
    readonly changesPosture: boolean;
}

/** One stay of a foot on the ground, in shares of the clip. It may run over the loop seam. */
export interface IContact {
    readonly foot: number;
    readonly strike: number;
    readonly lift: number;
}

export interface IFootfalls {
    /** Empty for a clip that does not step. */
    readonly contacts: readonly IContact[];
    /** From 0 to 1: how plainly it is a walk, with long strides on feet that stay planted. */
    readonly clarity: number;
    /** Of the ground against the body, in lengths a second. */
    readonly groundVelocity: IFlat;
    /** For each foot, its sole's height at each sample, over the level at which it stands. */
    readonly heights: readonly Float32Array[];
}

/** Shares of the character's height: the shortest step, for a clip that is called a gait and for any other. */
const LEAST_NAMED_STEP = 0.02;
const LEAST_STEP = 0.06;
const CLEAR_STEP = 0.2;
/** Feet that lift less only shuffle. */
const LEAST_LIFT = 0.01;
/** Feet that swim or fall turn round farther from the floor than this. */
const FLOOR_TOLERANCE = 0.05;
/** The share of the feet that must step: a lunge moves one. */
const MOST_FEET = 0.75;
/** The share of its stride that a foot covers at one level, in a clip that leaves no doubt. */
const CLEARLY_PLANTED = 0.7;
/** What going the likeliest way is worth against `ITreading.support`. A stiff leg goes forth as it goes back. */
const FAVOUR = 0.55;

/** A foot bears the body while it goes one way at one level, and is carried back the other. */
export function* findFootfalls(paths: ISolePaths): Work<IFootfalls> {
    const { height, seconds, floors, forward, hint } = paths;
    const travel = travelOf(paths);
    const motions: ISoleMotion[] = [];
    for (const sole of paths.feet) {
        motions.push(soleMotionOf(sole, travel));
        yield;
    }
    const samples = (motions[0]?.heights.length ?? 1) - 1;
    const axis = strideAxisOf(motions);
    // The lowest that it may be. A floor that was found in a gallop is too high: the feet are mostly in the air.
    const floor = Math.min(0, ...floors);
    const ways: { way: IFlat; feet: ITreading[]; score: number }[] = [];
    for (const way of [axis, { x: -axis.x, z: -axis.z }]) {
        const feet: ITreading[] = [];
        for (const motion of motions) {
            feet.push(treadAlong(motion, way, height, floor));
            yield;
        }
        // A clip that carries the character along leaves no doubt of the way.
        const carried = -(way.x * travel.x + way.z * travel.z) * samples;
        const favour = carried > LEAST_STEP * height ? 1 : -FAVOUR * (way.x * forward.x + way.z * forward.z);
        ways.push({ way, feet, score: mean(feet.map(({ support }) => support)) + Math.max(favour, 0) });
    }
    const { way, feet: striding } = ways[0].score >= ways[1].score ? ways[0] : ways[1];
    const stride = quantile(
        striding.map((foot) => foot.stride),
        0.5,
    );
    const travels = stride > (hint === "gait" ? LEAST_NAMED_STEP : LEAST_STEP) * height;
    const feet = travels ? striding : motions.map((motion) => treadOnTheSpot(motion, height));

    const stepping = feet.filter(({ stances }) => stances.length > 0);
    const steps =
        stepping.length >= Math.min(feet.length, Math.max(2, MOST_FEET * feet.length)) &&
        (travels || takeTurns(stepping, samples)) &&
        (hint === "gait" || isWalking(stepping, travels, paths));
    const contactOf = (foot: number, { strike, lift }: IStance): IContact => ({
        foot,
        strike: (strike % samples) / samples,
        lift: (lift % samples) / samples,
    });
    const contacts = steps ? feet.flatMap(({ stances }, foot) => stances.map((one) => contactOf(foot, one))) : [];
    const planted = mean(feet.map((foot) => foot.planted));
    const timeDown = contacts.reduce((sum, { strike, lift }) => sum + ((lift - strike + 1) % 1) / feet.length, 0);
    const paces = stepping.map((foot) => foot.pace);
    const speed = (quantile(paces, 0.5) * samples) / seconds || 0;
    // Legs that stretch out as the body lies down go as far as in a stride, but no ground passes under them.
    const step = Math.min(stride, speed * seconds);
    return {
        contacts: contacts.sort((one, other) => one.strike - other.strike),
        clarity: (Math.min(step / (CLEAR_STEP * height), 1) * Math.min(2 * timeDown, 1) * (1 + planted)) / 2,
        groundVelocity: { x: way.x * speed, z: way.z * speed },
        heights: motions.map(({ heights }, foot) => heights.map((y) => y - feet[foot].level)),
    };
}

/** For a clip whose name does not vouch for it. Swimming, falling, dying and fighting all swing the legs. */
function isWalking(feet: readonly ITreading[], travels: boolean, paths: ISolePaths): boolean {
    const { floors, height, hint, changesPosture } = paths;
    const level = mean(feet.map((foot) => foot.level));
    const isOnFloor = floors.some((floor) => Math.abs(level - floor) < FLOOR_TOLERANCE * height);
    const lifts = mean(feet.map(({ range }) => range)) > LEAST_LIFT * height;
    const isPlanted = travels && feet.every(({ planted }) => planted > CLEARLY_PLANTED);
    const comesRound = feet.some((foot) => foot.comesRound);
    return (
        !changesPosture && lifts && comesRound && (hint === "other" ? isOnFloor && isPlanted : isOnFloor || isPlanted)
    );
}

/** On the spot, each foot rises while another stands. In a jump all rise together. */
function takeTurns(feet: readonly ITreading[], samples: number): boolean {
    const isDown = ({ stances }: ITreading, sample: number): boolean =>
        stances.some(({ strike, lift }) => (sample - strike + 2 * samples) % samples < lift - strike);
    const isSupported = (foot: ITreading): boolean =>
        foot.stances.some(({ lift }, index) => {
            const next = foot.stances[index + 1]?.strike ?? foot.stances[0].strike + samples;
            return feet.some((other) => isDown(other, Math.round((lift + next) / 2)));
        });
    return feet.every(isSupported);
}

/** Root motion: how far the clip carries the whole character along from one sample to the next. */
function travelOf({ feet }: ISolePaths): IFlat {
    const along = (axis: number): number =>
        mean(feet.map(([path]) => (path[path.length - 3 + axis] - path[axis]) / (path.length / 3 - 1)));
    return { x: along(0), z: along(2) };
}

/** The level direction, either way, along which the soles move most. */
function strideAxisOf(motions: readonly ISoleMotion[]): IFlat {
    const sum = (term: (motion: ISoleMotion) => number): number => mean(motions.map(term));
    const angle =
        Math.atan2(
            2 * sum(({ spread }) => spread.xz),
            sum(({ spread }) => spread.xx - spread.zz),
        ) / 2;
    return { x: Math.cos(angle), z: Math.sin(angle) };
}
