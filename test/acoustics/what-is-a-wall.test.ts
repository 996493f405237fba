import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { Random } from "../../src/core/random.js";
import { Obstacles } from "../../src/features/acoustics/obstacles.js";
import { SetSurface } from "../../src/index.js";
import { DYNAMIC, STATIC, vector } from "../support/world.js";
import { expectDressingChangesNothingAsync } from "./generated-levels.js";
import { openLotAsync } from "./scenery.js";

const WALL = [
    [60, 30, 0.3],
    [0, 15, 0],
];

/** Decibels that `build` takes from a sound, in a level with a drawn floor. */
async function lossAsync(build, { from = [0, 0.5, 3], at = [0, 1.6, -3], floor = {} } = {}) {
    const lot = await openLotAsync();
    lot.box([200, 1, 200], [0, -0.5, 0], floor);
    build(lot);
    lot.run(0.1);
    const heard = lot.hear(from, at);
    lot.foley.acoustics.occlusion = 0;
    const loss = lot.hear(from, at) - heard;
    expect(lot.errors).toEqual([]);
    lot.world.dispose();
    return loss;
}

const bricks = (columns, rows) =>
    Array.from({ length: columns * rows }, (_, index) => [
        0.5 * ((index % columns) - columns / 2) + 0.1,
        0.5 * Math.floor(index / columns) + 0.25,
        0,
    ]);
const HIDDEN = { motion: STATIC, isVisible: false };

test.each([
    ["a drawn wall, though something else has a body", ({ box, extras }) => [box(...WALL), extras.farSpawn()]],
    ["a drawn wall with a hidden collider", ({ box }) => [box(...WALL), box([60, 30, 0.4], WALL[1], HIDDEN)]],
    ["a hidden collider with a surface", ({ box }) => box(...WALL, { ...HIDDEN, surface: "stone" })],
    ["a plane", ({ scene }) => CreatePlane("Plane", { size: 60 }, scene)],
    ["a window", ({ box, material }) => box(...WALL, { material: material({ alpha: 0.3 }) })],
    ["small blocks", ({ box }) => bricks(30, 14).forEach((at) => box([0.5, 0.5, 0.5], at))],
    [
        "thin instances of a small block",
        ({ box, scatter }) =>
            scatter(
                box([0.5, 0.5, 0.5], [0, 0, 0]),
                bricks(60, 30).map((at) => Matrix.Translation(...at)),
            ),
    ],
    [
        "a wall behind twenty props",
        ({ box }) => {
            box(...WALL, { motion: STATIC });
            for (let index = 1; index <= 20; index++) {
                box([0.5, 0.5, 0.05], [0, 1.6 - index / 50, index / 8 - 3], { motion: DYNAMIC });
            }
        },
    ],
])("%s blocks", async (_, build) => {
    expect(await lossAsync(build)).toBeGreaterThan(12);
});

test.each([
    ["a hidden collider", ({ box }) => box(...WALL, HIDDEN)],
    ["a collider of no visibility", ({ box }) => box(...WALL, { motion: STATIC, visibility: 0 })],
    ["a clear collider", ({ box, material }) => box(...WALL, { motion: STATIC, material: material({ alpha: 0 }) })],
    ["a hidden mesh with checkCollisions", ({ box }) => box(...WALL, { checkCollisions: true, isVisible: false })],
    ["a collider with no mesh", ({ world }) => world.addBox("a", vector(60, 30, 1), vector(), { motion: STATIC })],
    ["a hedge", ({ box }) => box(...WALL, { name: "Hedge" })],
    ["a waterfall", ({ box }) => SetSurface(box(...WALL), "water")],
    ["a sprite", ({ scene }) => (CreatePlane("Plane", { size: 60 }, scene).billboardMode = 7)],
    ["a block by itself", ({ box }) => box([0.6, 0.6, 0.6], [0, 1.1, 0])],
])("%s in a drawn level takes nothing", async (_, build) => {
    expect(await lossAsync(build)).toBe(0);
});

test.each(["tufts", "mergedLeaves", "water"])("%s take nothing", async (name) => {
    const random = new Random(1);
    expect(await lossAsync(({ extras }) => extras[name](() => random.next()))).toBe(0);
});

test("where nothing is drawn, as on a server, hidden colliders block", async () => {
    expect(await lossAsync(({ box }) => box(...WALL, HIDDEN), { floor: HIDDEN })).toBeGreaterThan(12);
});

test("a wall that is hidden, and then shown, is heard so at once", async () => {
    const { world, box, hear } = await openLotAsync();
    box([200, 1, 200], [0, -0.5, 0]);
    const wall = box(...WALL, { motion: STATIC });
    const [before, hidden, after] = [true, false, true].map((isVisible) => {
        wall.isVisible = isVisible;
        return hear([0, 0.5, 3], [0, 1.6, -3]);
    });
    expect(hidden - before).toBeGreaterThan(12);
    expect(after).toBeCloseTo(before);
    world.dispose();
});

test("a level that arrives during play is judged a little in each frame, and is heard at once as it is later", async () => {
    const { world, foley, box, run, hear } = await openLotAsync();
    box([200, 1, 200], [0, -0.5, 0]);
    box([12, 30, 0.3], [0, 15, 0]);
    const listen = () => hear([0, 0.5, 3], [0, 1.6, -3]);
    const round = listen();
    const judged = new Set();
    foley.acoustics.blocks = (node) => !!judged.add(node);
    Array.from({ length: 400 }, (_, index) => box([1, 1, 1], [40 + 2 * (index % 20), 0.5, 2 * Math.floor(index / 20)]));
    const wings = [-1, 1].map((side) => box([24, 30, 0.3], [17.9 * side, 15, 0]));
    const atOnce = listen();
    run(0.01);
    expect(judged.size).toBeLessThan(100);
    expect(round - atOnce).toBeGreaterThan(3);
    run(1);
    expect([judged.size, listen()]).toEqual([404, atOnce]);
    wings.forEach((wing) => wing.dispose());
    expect(listen()).toBe(round);
    world.dispose();
});

/** Each builds a wall 12 m wide with a part at x = 3, and returns a function that takes that part out or puts it back. */
const OPENINGS = {
    "thin instances": ({ box }) => {
        const mesh = box([0.5, 0.5, 0.5], [0, 0, 0]);
        return (isOpen) => {
            const places = bricks(24, 24).filter(([x, y]) => !(isOpen && Math.abs(x - 3) < 0.7 && y < 2));
            mesh.thinInstanceSetBuffer(
                "matrix",
                new Float32Array(places.flatMap((at) => [...Matrix.Translation(...at).m])),
            );
        };
    },
    vertices: ({ scene }) => {
        const strip = (from, to) => [from, 0, 0, to, 0, 0, to, 12, 0, from, 0, 0, to, 12, 0, from, 12, 0];
        const mesh = new Mesh("Mesh", scene);
        mesh.setVerticesData("position", [...strip(-6, 3), ...strip(3, 6)], true);
        mesh.setIndices([...Array(12).keys()]);
        return (isOpen) => mesh.updateVerticesData("position", [...strip(-6, isOpen ? 2 : 3), ...strip(3, 6)]);
    },
    "a collision filter": ({ box }) => {
        box([8, 12, 0.3], [-2, 6, 0]);
        box([3, 12, 0.3], [4.5, 6, 0]);
        const { shape } = box([1, 12, 0.3], [2.5, 6, 0], { motion: STATIC }).physicsBody;
        return (isOpen) => (shape.filterMembershipMask = isOpen ? 0 : 1);
    },
};

test.each(Object.keys(OPENINGS))("an opening that is made and shut by changing %s is followed", async (name) => {
    const lot = await openLotAsync();
    lot.box([200, 1, 200], [0, -0.5, 0]);
    const setOpen = OPENINGS[name](lot);
    const [shut, open, shutAgain] = [false, true, false].map((isOpen) => {
        setOpen(isOpen);
        lot.run(0.05);
        return lot.hear([0, 0.5, 3], [0, 1.6, -3]);
    });
    expect(open - shut).toBeGreaterThan(3);
    expect(shutAgain).toBe(shut);
    lot.world.dispose();
});

test.each([0.55, 0.9, 1.8])("a window 1 m high, with its sill at %d m, is a way round", async (sill) => {
    const build = ({ box }) => {
        box([32.5, 30, 0.2], [-13.75, 15, 0]);
        box([26.5, 30, 0.2], [16.75, 15, 0]);
        box([1, sill, 0.2], [3, sill / 2, 0]);
        box([1, 28, 0.2], [3, sill + 15, 0]);
    };
    expect(await lossAsync(build)).toBeLessThan(12);
});

describe.each([
    ["meshes", undefined],
    ["colliders", STATIC],
])("among %s", (_, motion) => {
    const [wall, ceiling, tower] = [
        WALL,
        [
            [60, 0.3, 60],
            [0, 3.15, 0],
        ],
        [
            [4, 20, 4],
            [0, 10, 5],
        ],
    ].map(
        (place) =>
            ({ box }) =>
                box(...place, { motion, surface: "stone" }),
    );

    test.each([
        ["on a wall", wall, [2, 1.5, -0.15], [0, 1.6, 3]],
        ["sunk in a wall", wall, [2, 1.5, -0.1], [0, 1.6, 3]],
        ["under a ceiling", ceiling, [1, 2.9, 2], [0, 5, -3]],
        ["on a ceiling", ceiling, [1, 3, 2], [0, 5, -3]],
    ])("a sound %s is clear from the front, and muffled from behind", async (_, build, from, behind) => {
        expect(await lossAsync(build, { from })).toBe(0);
        expect(await lossAsync(build, { from, at: behind })).toBeGreaterThan(20);
    });

    test.each([
        ["a wall's middle", wall, [0, 1.5, 0]],
        ["a tower's middle", tower, [0, 10, 5]],
        ["a tower's foot", tower, [0, 0, 5]],
    ])("a sound at %s is clear from both sides", async (_, build, from) => {
        expect([await lossAsync(build, { from }), await lossAsync(build, { from, at: [3, 1.6, 12] })]).toEqual([0, 0]);
    });
});

test.each([1, 2])("what is no wall changes nothing in level %d", expectDressingChangesNothingAsync);

test.each([
    ["a mesh", undefined],
    ["a dynamic body", DYNAMIC],
])("%s is reported where it appears, moves and goes, and a prop never", async (_, motion) => {
    const { world, foley, box, run } = await openLotAsync();
    const surfaces = { find: () => null };
    foley.dispose();
    const obstacles = new Obstacles(
        { scene: world.scene, unitsPerMeter: 1, surfaces, characters: new Set() },
        () => true,
    );
    const lowestXs = () => {
        run(0.05);
        const { addedOrRemoved, moved } = obstacles.takeChanges();
        return [...addedOrRemoved, ...moved].map((box) => Math.round(box[0]));
    };
    const wall = box([2, 2, 0.2], [5, 1, 0], { motion });
    box([0.2, 0.2, 0.2], [0, 1, 0], { motion });
    expect([lowestXs(), lowestXs()]).toEqual([[4], []]);
    if (wall.physicsBody) {
        wall.physicsBody.disablePreStep = false;
    }
    wall.position.x = 9;
    expect(lowestXs()).toEqual([4, 8]);
    wall.dispose();
    expect([lowestXs(), lowestXs()]).toEqual([[8], []]);
    world.dispose();
});
