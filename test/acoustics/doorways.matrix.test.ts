import { Random } from "../../src/core/random.js";
import { euler, STATIC, vector } from "../support/world.js";
import { openHallAsync } from "./hall.js";

/** Two rooms, or a wall in the open, at any place and angle, with one doorway. Gives how a one-shot beyond it is heard. */
async function hearThroughAsync(seed) {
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
    const isIndoors = seed % 2 === 0;
    const [reach, height] = isIndoors ? [draw(6, 12), draw(2.5, 5)] : [60, 30];
    const [side, half, thick] = [random.next() < 0.5 ? -1 : 1, draw(0.42, 0.6), draw(0.05, 0.25)];
    block([-60, -1, -60], [60, 0, 60]);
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
    world.camera.rotationQuaternion = turn;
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
