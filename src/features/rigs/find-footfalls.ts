// Decides whether a clip steps, and gathers its feet's contacts.
import { mean, quantile } from "../../core/statistics.js";
import type { ClipHint } from "./name-hints.js";
import { type IFlat, type ISoleMotion, soleMotionOf } from "./sole-motion.js";
import { type IStance, type ITreading, treadAlong, treadOnTheSpot } from "./stances.js";
import { FOOTFALLS } from "./thresholds.js";
import type { Path } from "./trace.js";
import type { Work } from "./work.js";

/** The paths of a character's soles through one clip, Y up, in any one unit of length. */
interface ISolePaths {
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
interface IContact {
    readonly foot: number;
    readonly strike: number;
    readonly lift: number;
}

export interface IFootfalls {
    /** Empty for a clip that does not step. */
    readonly contacts: readonly IContact[];
    /** From 0 to 1: how plainly it is a walk, with long strides on feet that stay planted. */
    readonly clarity: number;
    /** The share of the clip for which a foot is down, on average. */
    readonly timeDown: number;
    /** Of the ground against the body, in lengths a second. */
    readonly groundVelocity: IFlat;
    /** For each foot, its sole's height at each sample, over the level at which it stands. */
    readonly heights: readonly Float32Array[];
}

/** A foot bears the body while it goes one way at one level, and is carried back the other. */
export function* findFootfalls(paths: ISolePaths): Work<IFootfalls> {
    const { height, seconds, floors, forward, hint } = paths;
    const travel = travelOf(paths);
    const motions = paths.feet.map((sole) => soleMotionOf(sole, travel));
    yield;
    const samples = (motions[0]?.heights.length ?? 1) - 1;
    const axis = strideAxisOf(motions);
    // Take the lowest candidate. A floor that was found in a gallop is too high: the feet are mostly in the air.
    const floor = Math.min(0, ...floors);
    const ways: { way: IFlat; feet: ITreading[]; score: number }[] = [];
    for (const way of [axis, { x: -axis.x, z: -axis.z }]) {
        const feet = motions.map((motion) => treadAlong(motion, way, height, floor));
        yield;
        // Root motion settles the direction. Without it, favour the way that the model faces.
        const carried = -(way.x * travel.x + way.z * travel.z) * samples;
        const favour =
            carried > FOOTFALLS.leastStep * height
                ? 1
                : -FOOTFALLS.forwardBonus * (way.x * forward.x + way.z * forward.z);
        ways.push({ way, feet, score: mean(feet.map(({ support }) => support)) + Math.max(favour, 0) });
    }
    const { way, feet: striding } = ways[0].score >= ways[1].score ? ways[0] : ways[1];
    const stride = quantile(
        striding.map((foot) => foot.stride),
        0.5,
    );
    const travels = stride > (hint === "gait" ? FOOTFALLS.leastNamedStep : FOOTFALLS.leastStep) * height;
    const feet = travels ? striding : motions.map((motion) => treadOnTheSpot(motion, height));

    const stepping = feet.filter(({ stances }) => stances.length > 0);
    const steps =
        stepping.length >= Math.min(feet.length, Math.max(2, FOOTFALLS.steppingFeet * feet.length)) &&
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
        clarity: (Math.min(step / (FOOTFALLS.clearStep * height), 1) * Math.min(2 * timeDown, 1) * (1 + planted)) / 2,
        timeDown,
        groundVelocity: { x: way.x * speed, z: way.z * speed },
        heights: motions.map(({ heights }, foot) => heights.map((y) => y - feet[foot].level)),
    };
}

/** The stricter test for a clip that is not named as a gait. Swimming, falling, dying and fighting all swing the legs. */
function isWalking(feet: readonly ITreading[], travels: boolean, paths: ISolePaths): boolean {
    const { floors, height, hint, changesPosture } = paths;
    const level = mean(feet.map((foot) => foot.level));
    const isOnFloor = floors.some((floor) => Math.abs(level - floor) < FOOTFALLS.floorTolerance * height);
    const lifts = mean(feet.map(({ range }) => range)) > FOOTFALLS.leastLift * height;
    const isPlanted = travels && feet.every(({ planted }) => planted > FOOTFALLS.clearlyPlanted);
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
