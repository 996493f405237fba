// Everyday things of likely sizes, and the ranges in which real ones sound.
import { ball, box, crate, disc, rod } from "../support/props.js";
import { createRandom } from "../support/random.js";
import { vector } from "../support/world.js";
import { dropAsync } from "./drops.js";
import { describeStrike } from "./strike.js";

const { PI, cos, sin, sqrt } = Math;

const hull = (prop, points) => ({ ...prop, add: (world, at, options) => world.addHull("prop", points, at, options) });
/** Twelve points round the y axis at each [radius, y]. */
const turned = (...rings) =>
    rings.flatMap(([radius, y]) =>
        Array.from({ length: 12 }, (_, step) =>
            vector(radius * cos((step * PI) / 6), y, radius * sin((step * PI) / 6)),
        ),
    );

/** Colliders for a round thing. Its hull's top is `neck` times as wide as its foot. */
function round(width, height, neck = 1) {
    const [radius, top] = [width / 2, height / 2];
    const upright = disc(radius, height);
    return {
        cylinder: height > width ? rod(radius, height) : upright,
        box: box(width, height, width),
        hull: hull(upright, turned([radius, -top], [radius, 0.2 * top], [neck * radius, top])),
    };
}

function cubic(side) {
    const ends = [-side / 2, side / 2];
    const corners = ends.flatMap((x) => ends.flatMap((y) => ends.map((z) => vector(x, y, z))));
    return { box: crate(side), hull: hull(crate(side), corners) };
}

function spherical(width) {
    const radius = width / 2;
    const rings = [-0.97, -0.7, -0.25, 0.25, 0.7, 0.97].map((y) => [radius * sqrt(1 - y * y), radius * y]);
    return { sphere: ball(radius), hull: hull(ball(radius), turned(...rings)) };
}

/** `draw` gives the colliders and the true kilograms. Limits are the least and the most of each figure. */
export const THINGS = {
    coin: {
        surface: "metal",
        limits: { centre: [5000, Infinity], bass: [-Infinity, -20], lines: [11, Infinity] },
        draw(between) {
            const width = between(0.016, 0.04);
            const thickness = width / between(8, 16);
            return [round(width, thickness), disc(width / 2, thickness).volume * between(7000, 9000)];
        },
    },
    bottle: {
        surface: "glass",
        limits: { centre: [2500, Infinity], bass: [-Infinity, -15], lines: [11, Infinity] },
        draw(between) {
            const width = between(0.055, 0.09);
            const height = width * between(2.3, 4);
            return [round(width, height, 0.35), width * height * between(15, 25)];
        },
    },
    can: {
        surface: "metal",
        limits: { bass: [-Infinity, -15], lines: [11, Infinity] },
        draw: (between) => [round(between(0.053, 0.085), between(0.1, 0.17)), between(0.013, 0.08)],
    },
    die: {
        surface: "plastic",
        limits: { centre: [1200, 4000], bass: [-Infinity, -20] },
        draw(between) {
            const side = between(0.01, 0.03);
            return [cubic(side), 1200 * side ** 3];
        },
    },
    "table-tennis ball": {
        surface: "plastic",
        limits: { bass: [-Infinity, -20] },
        draw: (between) => [spherical(between(0.038, 0.044)), 0.0027],
    },
    basketball: {
        surface: "rubber",
        limits: { centre: [0, 600] },
        draw: (between) => [spherical(between(0.2, 0.26)), between(0.45, 0.65)],
    },
    crate: {
        surface: "wood",
        limits: { centre: [0, 900] },
        draw(between) {
            const side = between(0.3, 1.2);
            return [cubic(side), side ** 2 * between(25, 60)];
        },
    },
};

/** Drops `count` of the thing, which take colliders, floors and masses in turn. Returns those that are out of range. */
export async function findMissesAsync(name, count, seed = "") {
    const { surface, limits, draw } = THINGS[name];
    const random = createRandom(name + seed);
    const misses = [];
    for (let run = 0; run < count; run++) {
        const [colliders, trueMass] = draw((least, most) => random.between(least, most));
        const kinds = Object.keys(colliders);
        const collider = kinds[(run + (run >> 2)) % kinds.length];
        const prop = colliders[collider];
        const fall = {
            floor: run % 2 ? "stone" : "wood",
            mass: run & 2 ? 1 : trueMass,
            drop: random.between(0.2, 1.2),
        };
        const { mono } = await dropAsync(prop, { surface, isFloorHeard: true, seconds: 1.1, ...fall });
        const figures = describeStrike(mono);
        if (Object.entries(limits).some(([key, [least, most]]) => !(figures[key] >= least && figures[key] <= most))) {
            misses.push({ collider, height: prop.height, ...fall, ...figures });
        }
    }
    return misses;
}
