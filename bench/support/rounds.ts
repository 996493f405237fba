import { quantile } from "../../test/support/random.js";
import type { World } from "../../test/support/world.js";

export const FRAME_SECONDS = 1 / 60;

export interface IContender {
    world: World;
    /** Called before each round, off the clock. */
    stir?: () => void;
}

/** Steps the worlds in turn. Returns, for each, the CPU milliseconds per frame of every round after the warm-up. */
export async function timeRoundsAsync(
    contenders: IContender[],
    { rounds = 24, warmUpRounds = 4, framesPerRound = 12 } = {},
): Promise<number[][]> {
    const times = contenders.map((): number[] => []);
    for (let round = 0; round < warmUpRounds + rounds; round++) {
        // The order rotates, so that no world always pays for the garbage of the same neighbour.
        for (let turn = 0; turn < contenders.length; turn++) {
            const index = (round + turn) % contenders.length;
            contenders[index].stir?.();
            times[index].push(timeFrames(contenders[index].world, framesPerRound));
        }
        // Babylon removes observers on a timer.
        await new Promise((resolve) => setTimeout(resolve));
    }
    return times.map((each) => each.slice(warmUpRounds));
}

export function median(values: number[]): number {
    return quantile(values, 0.5);
}

/** Round by round, so that what slows the machine for a while slows both. */
export function medianRatio(times: number[], baseTimes: number[]): number {
    return median(times.map((time, round) => time / baseTimes[round]));
}

function timeFrames(world: World, frames: number): number {
    const start = process.cpuUsage();
    for (let frame = 0; frame < frames; frame++) {
        world.step(FRAME_SECONDS);
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000 / frames;
}
