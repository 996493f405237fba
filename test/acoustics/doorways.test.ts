import { CreateFoleyAsync } from "../../src/index.js";
import { Random } from "../../src/core/random.js";
import { decibels } from "../support/signals.js";
import { ANIMATED, euler, STATIC, vector, World } from "../support/world.js";
import { EYES, KINDS_OF_LEVEL, openHallAsync } from "./hall.js";
import { doorIn, DRY, SOURCE } from "./losses.js";

const GUARD = vector(0, EYES, -3);

/** Two rooms with a doorway at `doorX`. `lossAt` gives the decibels that walls take of a step in the far one. */
async function openRoomsAsync(level, doorX = 3) {
    const hall = await openHallAsync({ level, acoustics: DRY });
    const { foley } = hall;
    hall.shell("stone", [-12, 0, -8], [12, 3, 8]);
    hall.partition("stone", 0, doorX, { reach: 12, height: 3 });
    const lossAt = (at, position = vector(0, 0, 3)) => {
        const event = foley.trigger({ kind: "step", position });
        const heard = foley.audibility(event, at);
        foley.acoustics.occlusion = 0;
        const plain = foley.audibility(event, at);
        foley.acoustics.occlusion = 1;
        return decibels(plain / heard);
    };
    return { ...hall, lossAt };
}

describe.each(KINDS_OF_LEVEL)("in a level of %s", (level) => {
    test("a guard 28 m off in the open hears a step round the corner of a hut", async () => {
        const { foley, ground, block } = await openHallAsync({ level, acoustics: DRY });
        ground();
        block("stone", [-6, 0, 12], [1, 4, 16]);
        const step = foley.trigger({ kind: "step", position: vector() });
        const [hidden, inSight] = [28, -28].map((z) => foley.audibility(step, vector(0, EYES, z)));
        expect(decibels(inSight / hidden)).toBeGreaterThan(0.2);
        expect(decibels(inSight / hidden)).toBeLessThan(10);
    });

    test("from a porch, the first sound in a house comes the long way round, as it does later", async () => {
        const { foley, ground, shell, partition, runTo } = await openHallAsync({ level, acoustics: DRY });
        ground();
        shell("stone", [-10, 0, 0], [10, 3, 12], ["-z", "-y"]);
        partition("stone", -0.1, 7, { reach: 10, height: 3 });
        partition("stone", 6, 4, { reach: 10, height: 3 });
        runTo(0.02);
        const { hearing } = foley.play("chord", { at: vector(-2, 1, 9), loop: true });
        const first = hearing.loss[1];
        runTo(3);
        expect(first).toBeLessThan(25);
        expect(Math.abs(hearing.loss[1] - first)).toBeLessThan(2);
    });

    test("things built and removed off the way leave a doorway open, and one built in it shuts it", async () => {
        const { foley, block, runTo, world } = await openRoomsAsync(level, 9);
        const clapLoss = () => foley.play("clap", { at: SOURCE.clone() }).hearing.loss[1];
        runTo(1.5);
        const before = clapLoss();
        expect(before).toBeLessThan(25);
        for (const z of [-6, 5, -2]) {
            const piece = block("stone", [-9, 0, z], [-7, 2, z + 1]);
            expect(clapLoss()).toBeCloseTo(before, 0);
            runTo(world.time + 0.1);
            piece.dispose();
            runTo(world.time + 0.02);
            expect(clapLoss()).toBeCloseTo(before, 0);
        }
        block("stone", [8.4, 0, -0.1], [9.6, 3, 0.1]);
        runTo(world.time + 0.02);
        expect(clapLoss()).toBeCloseTo(32, 0);
    });

    test("audibility is the same whatever was asked before, and wherever the camera has been", async () => {
        const random = new Random(1);
        const draw = (y) => vector(random.between(-11, 11), y, random.between(-7, 7));
        const pairs = Array.from({ length: 40 }, () => [draw(EYES), draw(0)]);
        const [fresh, used] = [await openRoomsAsync(level), await openRoomsAsync(level)];
        for (const { block } of [fresh, used]) {
            block("stone", [-6, 0, -5], [-5.8, 3, 5]);
            block("stone", [5, 0, 2], [8, 3, 5]);
        }
        const losses = pairs.map((pair) => fresh.lossAt(...pair));
        used.runTo(0.5, () => used.world.camera.position.copyFrom(draw(EYES)));
        expect([...pairs].reverse().map((pair) => used.lossAt(...pair))).toEqual([...losses].reverse());
        expect(pairs.map((pair) => fresh.lossAt(...pair))).toEqual(losses);
        expect(losses.filter((loss) => loss > 3 && loss < 25).length).toBeGreaterThan(10);
    });

    // At 3.37 a line of the lattice runs through the crack beside the door.
    test.each([-3, 3.37])("audibility follows a door at x = %d, and agrees with what is played", async (x) => {
        const { foley, block, lossAt, runTo, world } = await openRoomsAsync(level, x);
        const open = lossAt(GUARD, SOURCE);
        runTo(0.7);
        expect(Math.abs(open - foley.play("clap", { at: SOURCE }).hearing.loss[1])).toBeLessThan(3);
        const door = block("wood", [x - 0.46, 0.03, -0.1], [x + 0.46, 2.06, -0.07], ANIMATED);
        if (door.physicsBody) {
            door.physicsBody.disablePreStep = false;
        }
        const lossAfterSliding = (metres) => {
            door.position.x += metres;
            runTo(world.time + 0.05);
            return lossAt(GUARD, SOURCE);
        };
        const shut = lossAfterSliding(0);
        expect(shut - open).toBeGreaterThan(12);
        expect(shut).toBeLessThan(28);
        expect([lossAfterSliding(1.5), lossAfterSliding(-1.5)]).toEqual([open, shut]);
    });
});

test("no hit comes through the stone while a door swings on its way round", async () => {
    const hall = await openRoomsAsync("colliders", 5);
    const { foley, world, runTo } = hall;
    const door = doorIn(hall, 5, ANIMATED);
    door.physicsBody.disablePreStep = false;
    const walls = new Set();
    runTo(1.5);
    runTo(4.5, () => {
        const angle = (Math.PI / 4) * (1 - Math.cos(4 * (world.time - 1.5)));
        door.position.set(5.5 - Math.cos(angle) / 2, 1.05, Math.sin(angle) / 2);
        door.rotationQuaternion = euler(0, angle, 0);
        const { arrival } = foley.play("clap", { at: SOURCE.clone() }).hearing;
        walls.add(arrival.walls[0]?.surface ?? "none");
    });
    expect([...walls].sort()).toEqual(["none", "wood"]);
});

test("a shut door does not muffle its own sound for a guard", async () => {
    const hall = await openRoomsAsync("colliders");
    const node = doorIn(hall, 3, ANIMATED);
    const heardAt = (z) => hall.foley.audibility(event, vector(-2, EYES, z));
    const event = hall.foley.trigger({ kind: "step", position: node.position.clone(), node });
    expect(Math.abs(decibels(heardAt(0.6) / heardAt(-0.6)))).toBeLessThan(3);
});

test("once the level is known, a hundred guards take about one ray each", async () => {
    const world = new World();
    const foley = await CreateFoleyAsync(world.scene, { acoustics: true });
    world.addFloor();
    world.addBox("stone", vector(12, 30, 0.2), vector(0, 15, 0), { motion: STATIC });
    const guards = Array.from({ length: 100 }, (_, index) => vector((index % 10) - 4.5, EYES, -2 - index / 20));
    const hear = (x) => {
        const event = foley.trigger({ kind: "step", position: vector(x, 0, 3) });
        return guards.map((at) => foley.audibility(event, at) / event.intensity);
    };
    [-1, 0, 1].forEach(hear);
    const engine = world.scene.getPhysicsEngine();
    const cast = engine.raycastToRef.bind(engine);
    let rays = 0;
    engine.raycastToRef = (...parameters) => (rays++, cast(...parameters));
    expect(Math.min(...hear(0.2))).toBeGreaterThan(0.01);
    expect(rays).toBeGreaterThanOrEqual(100);
    expect(rays).toBeLessThan(250);
    world.dispose();
});
