import { Random } from "../../src/core/random.js";
import { euler, STATIC, vector } from "../support/world.js";
import { openHallAsync } from "./hall.js";

/** Stone ground at any place and angle, in whose space `place` and `block` work. */
async function openSiteAsync(seed) {
    const random = new Random(seed);
    const draw = (low, high) => random.between(low, high);
    const { world, foley, runTo } = await openHallAsync({ acoustics: { reverb: 0 }, fps: seed % 3 ? 60 : 30 });
    const [turn, origin] = [
        euler(0, seed % 4 ? draw(0, 6.3) : 0, 0),
        vector(draw(-50, 50), draw(-5, 5), draw(-50, 50)),
    ];
    const place = (x, y, z) => vector(x, y, z).applyRotationQuaternion(turn).add(origin);
    const block = ([x, y, z], [toX, toY, toZ]) => {
        const centre = place((x + toX) / 2, (y + toY) / 2, (z + toZ) / 2);
        world.addBox("stone", vector(toX - x, toY - y, toZ - z), centre, { motion: STATIC, rotation: turn });
    };
    block([-60, -1, -60], [60, 0, 60]);
    world.camera.rotationQuaternion = turn;
    return { world, foley, runTo, random, draw, place, block };
}

/** Two rooms, or a wall in the open, with one doorway. Gives how a one-shot beyond it is heard. */
async function hearThroughAsync(seed) {
    const { world, foley, runTo, random, draw, place, block } = await openSiteAsync(seed);
    const isIndoors = seed % 2 === 0;
    const [reach, height] = isIndoors ? [draw(6, 12), draw(2.5, 5)] : [60, 30];
    const [side, half, thick] = [random.next() < 0.5 ? -1 : 1, draw(0.42, 0.6), draw(0.05, 0.25)];
    block([-reach, 0, -thick], [3 * side - half, height, thick]);
    block([3 * side + half, 0, -thick], [reach, height, thick]);
    block([3 * side - half, 2.05, -thick], [3 * side + half, height, thick]);
    if (isIndoors) {
        block([-reach, height, -reach], [reach, height + 0.2, reach]);
        for (const at of [-reach - 0.2, reach]) {
            block([at, 0, -reach], [at + 0.2, height, reach]);
            block([-reach, 0, at], [reach, height, at + 0.2]);
        }
    }
    world.camera.position = place(0, draw(1, 1.8), -draw(1.5, 5));
    runTo(1.2);
    const { hearing, place: heardAt } = foley.play("clap", { at: place(0, draw(0, 1.8), draw(1.5, 5)) });
    return { seed, loss: hearing.loss[1], isOnItsSide: heardAt.x * side > 0.3 * heardAt.length() };
}

test("a doorway 3 m aside takes 3 to 18 dB and is heard there, wherever and however the level stands", async () => {
    const misses = [];
    for (let seed = 1; seed <= 12; seed++) {
        const heard = await hearThroughAsync(seed);
        if (!(heard.loss > 3 && heard.loss < 18 && heard.isOnItsSide)) {
            misses.push(heard);
        }
    }
    expect(misses).toEqual([]);
});

/** A house of a front and a back room, heard from outside. Gives a loop's loss at its start, and once it has settled. */
async function hearHouseAsync(seed) {
    const { world, foley, runTo, draw, place, block } = await openSiteAsync(seed);
    const depth = draw(4, 7);
    for (const z of [0, depth]) {
        const door = draw(2, 8);
        block([-10, 0, z], [door, 3, z + 0.2]);
        block([door + 1.1, 0, z], [10, 3, z + 0.2]);
        block([door, 2.05, z], [door + 1.1, 3, z + 0.2]);
    }
    block([-10, 0, 2 * depth], [10, 3, 2 * depth + 0.2]);
    [-10.2, 10].forEach((x) => block([x, 0, 0], [x + 0.2, 3, 2 * depth]));
    block([-10.2, 3, -2], [10.2, 3.2, 2 * depth + 0.2]);
    world.camera.position = place(draw(-1, 1), draw(1, 1.8), -draw(1, 3));
    runTo(0.04);
    const at = place(draw(-3, 1), draw(0, 1.8), depth * Math.round(draw(0, 1)) + draw(1, depth - 1));
    const { hearing } = foley.play("chord", { at, loop: true });
    const first = hearing.loss[1];
    runTo(4);
    return { seed, first, settled: hearing.loss[1] };
}

test("a house is heard by its door from the first sound on, wherever and however it stands", async () => {
    const heard = [];
    for (let seed = 1; seed <= 12; seed++) {
        heard.push(await hearHouseAsync(seed));
    }
    expect(heard.filter(({ first, settled }) => first >= 32 || Math.abs(first - settled) >= 3)).toEqual([]);
});
