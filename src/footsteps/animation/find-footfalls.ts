import { clamp } from "../../core/range.js";
import { best, mean, quantile } from "../../core/statistics.js";

/** The paths of a character's soles through one clip, Y up, in any one unit of length. */
export interface ISolePaths {
    /** For each foot, for each point of its sole: x, y, z at even times, the clip's first and last included. */
    readonly feet: readonly (readonly Float32Array[])[];
    readonly seconds: number;
    /** The character's height. */
    readonly height: number;
    /** The levels at which the floor may be. */
    readonly floors: readonly number[];
    /** True if the body falls or gets up between the clip's ends: its feet move, but it does not walk. */
    readonly changesPosture?: boolean;
    /** A unit vector along the way that the character faces. */
    readonly forward: IFlat;
}

/** Something horizontal. */
export interface IFlat {
    readonly x: number;
    readonly z: number;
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
    /** The feet that are not merely dragged over the ground. Empty for a clip that goes nowhere. */
    readonly walking: readonly number[];
    /** Of the ground against the body, in lengths a second. */
    readonly groundVelocity: IFlat;
    /** For each foot, its sole's height at each sample, over the level at which it stands. */
    readonly heights: readonly Float32Array[];
}

/** Shares of a foot's lift: below the first it may be down, above the second it has swung. */
const DOWN = 0.15;
const SWUNG = 0.4;
/** Shares of the character's height. */
const LEAST_LIFT = 0.01;
const UNEVENNESS = 0.005;
const CLEAR_LIFT = 0.05;
const LEAST_STEP = 0.07;
const MOST_LIFT = 0.2;
const FLOOR_TOLERANCE = 0.05;
/** Heights a second: anything slower is standing still. */
const STILL = 0.1;
/** A planted foot slips at less than this share of its top speed, or goes the ground's way at more. */
const SLIP = 0.35;
/** How many low samples vote on the ground's velocity, and how many of them stand for it. */
const VOTERS = 120;
const CANDIDATES = 30;

interface IFootMotion {
    readonly heights: Float32Array;
    /** Of the sole's lowest point, against the body. */
    readonly velocities: readonly IFlat[];
    /** The height at which it stands, and how far it rises from there. */
    readonly level: number;
    readonly lift: number;
}

/** A foot is down while its sole is low and moves with the ground. Height alone would count dips in mid-swing. */
export function findFootfalls(paths: ISolePaths): IFootfalls {
    const travel = travelOf(paths);
    const rough = paths.feet.map((sole) => motionOf(sole, travel, paths));
    const isLifted = (motion: IFootMotion): boolean => motion.lift > LEAST_LIFT * paths.height;
    const groundVelocity = groundVelocityOf(rough.filter(isLifted), paths);
    const grips = rough.map((motion) => gripsOf(motion, groundVelocity, paths));
    const motions = rough.map((motion, foot) => levelByStance(motion, grips[foot], paths));
    const contacts = motions.flatMap((motion, foot) =>
        isLifted(motion) ? contactsOf(motion, foot, grips[foot], paths) : [],
    );
    const stepping = motions.filter((_, foot) => contacts.some((contact) => contact.foot === foot));
    const stanceSeconds = mean(contacts.map(({ strike, lift }) => (lift - strike + 1) % 1)) * paths.seconds;
    const speed = Math.hypot(groundVelocity.x, groundVelocity.z);
    const travels = speed * stanceSeconds > LEAST_STEP * paths.height;
    const steps =
        !paths.changesPosture &&
        !stepping.every(leavesForGood) &&
        stepping.length >= Math.min(motions.length, Math.max(2, motions.length * 0.75)) &&
        (travels || marches(stepping, paths)) &&
        (reachFloor(stepping, paths) || (travels && stepping.every(standsFlat)));
    const walks = travels && !paths.changesPosture && stepping.length >= 2;
    const isWalking = (motion: IFootMotion): boolean =>
        stepping.includes(motion) || mean(motion.velocities.map(({ x, z }) => Math.hypot(x, z))) > speed / 2;
    return {
        walking: walks ? [...motions.keys()].filter((foot) => isWalking(motions[foot])) : [],
        contacts: steps ? contacts.sort((one, other) => one.strike - other.strike) : [],
        groundVelocity,
        heights: motions.map(({ heights, level }) => heights.map((height) => height - level)),
    };
}

/** Root motion: the velocity at which the clip carries the whole character along. */
function travelOf({ feet, seconds }: ISolePaths): IFlat {
    const along = (axis: number): number =>
        mean(feet.map(([path]) => path[path.length - 3 + axis] - path[axis])) / seconds;
    return { x: along(0), z: along(2) };
}

function motionOf(sole: readonly Float32Array[], travel: IFlat, { seconds, height }: ISolePaths): IFootMotion {
    const last = sole[0].length / 3 - 1;
    const heights = new Float32Array(last + 1);
    const velocities = Array.from(heights, (_, sample) => {
        const lowest = sole.reduce((low, path) => (path[sample * 3 + 1] < low[sample * 3 + 1] ? path : low));
        heights[sample] = lowest[sample * 3 + 1];
        const from = Math.min(sample, last - 1) * 3;
        return {
            x: ((lowest[from + 3] - lowest[from]) * last) / seconds - travel.x,
            z: ((lowest[from + 5] - lowest[from + 2]) * last) / seconds - travel.z,
        };
    });
    // Not the least height: soles dip through the floor.
    return standingAt(quantile(heights, 0.1), { heights, velocities }, height);
}

function standingAt(level: number, motion: Pick<IFootMotion, "heights" | "velocities">, height: number): IFootMotion {
    return { ...motion, level, lift: Math.min(quantile(motion.heights, 1) - level, MOST_LIFT * height) };
}

/** For each sample, whether the sole goes with the ground. Hand-made feet seldom match its speed, but go its way. */
function gripsOf({ velocities }: IFootMotion, ground: IFlat, { height }: ISolePaths): boolean[] {
    const slips = velocities.map((velocity) => distance(velocity, ground));
    const mostSlip = Math.max(SLIP * quantile(slips, 0.9), STILL * height);
    const speed = Math.hypot(ground.x, ground.z);
    const along = velocities.map(({ x, z }) => (x * ground.x + z * ground.z) / speed);
    const leastAlong =
        speed > STILL * height ? Math.max(STILL * height, SLIP * Math.min(speed, quantile(along, 0.9))) : Infinity;
    return slips.map((slip, sample) => slip < mostSlip || along[sample] > leastAlong);
}

/** A long dip in mid-swing passes for the floor until the stance is known. */
function levelByStance(motion: IFootMotion, grips: readonly boolean[], { height }: ISolePaths): IFootMotion {
    const stance = motion.heights.filter((_, sample) => grips[sample] && isBelow(motion, sample, SWUNG));
    const level = quantile(stance, 0.3);
    return level > motion.level ? standingAt(level, motion, height) : motion;
}

function isBelow({ heights, level, lift }: IFootMotion, sample: number, share: number): boolean {
    return heights[sample] < level + share * lift;
}

function distance(one: IFlat, other: IFlat): number {
    return Math.sqrt((one.x - other.x) ** 2 + (one.z - other.z) ** 2);
}

/** The velocity that most low soles agree on. A stiff leg is as low going forth as back: then the walker advances. */
function groundVelocityOf(motions: readonly IFootMotion[], { height, forward }: ISolePaths): IFlat {
    const low = motions.flatMap((motion) => motion.velocities.filter((_, sample) => isBelow(motion, sample, DOWN)));
    const voters = low.filter((_, index) => index % Math.ceil(low.length / VOTERS) === 0);
    if (voters.length === 0) {
        return { x: 0, z: 0 };
    }
    const agreeing = ({ x, z }: IFlat): IFlat[] => {
        const squaredTolerance = (Math.hypot(x, z) / 2 + (STILL * height) / 2) ** 2;
        return voters.filter(
            (other) => (other.x - x) * (other.x - x) + (other.z - z) * (other.z - z) <= squaredTolerance,
        );
    };
    const favour = ({ x, z }: IFlat): number => (x * forward.x + z * forward.z < -STILL * height ? 1.4 : 1);
    const candidates = voters.filter((_, index) => index % Math.ceil(voters.length / CANDIDATES) === 0);
    const agreed = agreeing(best(candidates, (velocity) => agreeing(velocity).length * favour(velocity)));
    const middle = (axis: "x" | "z"): number =>
        quantile(
            agreed.map((velocity) => velocity[axis]),
            0.5,
        );
    return { x: middle("x"), z: middle("z") };
}

function contactsOf(motion: IFootMotion, foot: number, grips: readonly boolean[], { height }: ISolePaths): IContact[] {
    const count = motion.heights.length - 1;
    // A foot that barely lifts may land a little higher than it leaves.
    const down = clamp((UNEVENNESS * height) / motion.lift, DOWN, 2 * DOWN);
    const contacts: { foot: number; strike: number; lift: number }[] = [];
    // Going round from the top of a swing, no contact is cut in two by the seam.
    const top = motion.heights.indexOf(quantile(motion.heights.subarray(0, count), 1));
    let hasSwung = true;
    for (let step = 0; step < count; step++) {
        const sample = (top + step) % count;
        if (isBelow(motion, sample, down) && grips[sample]) {
            if (hasSwung) {
                contacts.push({ foot, strike: sample / count, lift: 0 });
            }
            contacts[contacts.length - 1].lift = ((sample + 1) % count) / count;
            hasSwung = false;
        } else if (!isBelow(motion, sample, SWUNG)) {
            hasSwung = true;
        }
    }
    return contacts;
}

/** On the spot, each foot swings while another stands. In a jump all rise together; dangling, they only sway. */
function marches(motions: readonly IFootMotion[], { height }: ISolePaths): boolean {
    const samples = [...(motions[0]?.heights.keys() ?? [])];
    const isHigh = (motion: IFootMotion, sample: number): boolean => !isBelow(motion, sample, 2 * SWUNG);
    const isSupported = (sample: number): boolean => motions.some((motion) => isBelow(motion, sample, DOWN));
    return (
        !samples.some((sample) => motions.every((motion) => isHigh(motion, sample))) &&
        motions.every((motion) => standsFlat(motion) || motion.lift > CLEAR_LIFT * height) &&
        motions.every((motion) => samples.some((sample) => isHigh(motion, sample) && isSupported(sample)))
    );
}

/** A foot that starts on the ground and ends in the air lands only across the seam of a clip that is no loop. */
function leavesForGood(motion: IFootMotion): boolean {
    return isBelow(motion, 0, DOWN) && !isBelow(motion, motion.heights.length - 1, SWUNG);
}

/** Feet that swim or fall turn round above the floor or below it. */
function reachFloor(motions: readonly IFootMotion[], { floors, height }: ISolePaths): boolean {
    const level = mean(motions.map((motion) => motion.level));
    return floors.some((floor) => Math.abs(level - floor) < FLOOR_TOLERANCE * height);
}

/** A sole that keeps one level for a quarter of the clip stands on something, wherever the rest pose has its floor. */
function standsFlat({ heights, level, lift }: IFootMotion): boolean {
    return heights.filter((height) => Math.abs(height - level) < 0.03 * lift).length > heights.length / 4;
}
