import { Random } from "../../src/core/random.js";
import { STATIC } from "../support/world.js";
import { openLotAsync } from "./scenery.js";

const SURFACES = ["stone", "wood", "metal"];

/** Builds a seeded row of rooms beside a field, and gives a spot in each of the four. Even seeds give the walls bodies. */
export function buildLevel({ box, extras }, seed, isDressed) {
    const [random, dressing] = [new Random(seed), new Random(~seed)];
    const [depth, height] = [random.between(4, 7), random.between(2.8, 4)];
    const solid = (low, high) => {
        const size = low.map((from, axis) => high[axis] - from);
        const centre = low.map((from, axis) => (from + high[axis]) / 2);
        const surface = SURFACES[Math.floor(random.between(0, SURFACES.length))];
        box(size, centre, { surface, motion: seed % 2 ? undefined : STATIC });
        if (isDressed && seed % 2 && dressing.next() < 0.7) {
            const padded = size.map((side) => side + dressing.between(-0.05, 0.1));
            box(padded, centre, { motion: STATIC, isVisible: false });
        }
    };
    solid([-22, -1, -22], [22, 0, 22]);
    const middles = [];
    let x = -8;
    solid([x - 0.2, 0, 0], [x, height, depth]);
    for (let room = 0; room < 3; room++) {
        const end = x + random.between(3.5, 6);
        const door = random.between(0.5, depth - 1.7);
        solid([x - 0.2, 0, -0.2], [end + 0.2, height, 0]);
        solid([x - 0.2, 0, depth], [end + 0.2, height, depth + 0.2]);
        solid([x - 0.2, height, -0.2], [end + 0.2, height + 0.2, depth + 0.2]);
        solid([end, 0, 0], [end + 0.2, height, door]);
        solid([end, 0, door + 1.2], [end + 0.2, height, depth]);
        solid([end, random.next() < 0.7 ? 2.1 : 0, door], [end + 0.2, height, door + 1.2]);
        middles.push([(x + end) / 2, random.between(1, depth - 1)]);
        x = end + 0.2;
    }
    if (isDressed) {
        Object.values(extras).forEach((add) => add(() => dressing.next()));
    }
    return [...middles, [0, -12]];
}

/** Decibels and seconds in that level. */
async function measureAsync(seed, isDressed) {
    const lot = await openLotAsync();
    const { world, foley, errors, run, hear } = lot;
    const spots = buildLevel(lot, seed, isDressed);
    const decays = [spots[1], spots[3]].map(([x, z]) => {
        world.camera.position.set(x, 1.6, z);
        run(3);
        return foley.acoustics.room.decay[1];
    });
    const levels = spots.flatMap(([x, z]) => [...spots, [25, 0]].map(([u, w]) => hear([x, 0.5, z], [u, 1.6, w])));
    expect(errors).toEqual([]);
    world.dispose();
    return { levels, decays };
}

/** Sky, bounds, foliage, water, a far spawn, props and proxies move no level by 3 dB, nor any decay by a quarter. */
export async function expectDressingChangesNothingAsync(seed) {
    const [bare, dressed] = [await measureAsync(seed, false), await measureAsync(seed, true)];
    expect(Math.min(...bare.levels.filter(Number.isFinite))).toBeLessThan(-25);
    expect(bare.decays[0]).toBeGreaterThan(0.3);
    const moved = bare.levels.map((level, index) => [index, level, dressed.levels[index]]);
    expect(moved.filter(([, before, after]) => Math.abs(after - before) >= 3)).toEqual([]);
    bare.decays.forEach((decay, index) =>
        expect(Math.abs(dressed.decays[index] - decay)).toBeLessThanOrEqual(decay / 4),
    );
}
