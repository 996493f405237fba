import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsShapeBox, PhysicsShapeContainer } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { FootstepBehavior, SetSurface } from "../../src/index.js";
import { euler, GRAVITY, STATIC, vector } from "../support/world.js";
import { openPoolAsync } from "./pool.js";

function addWalker(world, position) {
    const node = world.addNode("walker", position);
    node.addBehavior(new FootstepBehavior({ mode: "distance" }));
    return node;
}

/** Each run of equal values, once. */
const runsOf = (values) => values.filter((value, index) => value !== values[index - 1]);

/** Stone beaches that slope by 1 in 4 into a lake from x = -12 to 12. The walker floats at 1.3 m. */
async function crossLakeAsync({ unit = 1, ...options }) {
    const pool = await openPoolAsync({ unit, ...options });
    const { world, mesh, runTo } = pool;
    mesh.scaling.x = 26 * unit;
    for (const side of [-1, 1]) {
        const slope = Math.atan(0.25);
        const centre = vector(side * 12, -0.5 / Math.cos(slope), 0).scale(unit);
        const rotation = euler(0, 0, side * slope);
        const beach = world.addBox("beach", vector(26, 1, 8).scale(unit), centre, { motion: STATIC, rotation });
        SetSurface(beach.transformNode, "stone");
    }
    const at = (x) => vector(x, Math.max(-1.3, (Math.abs(x) - 12) / 4), 0).scale(unit);
    const walker = addWalker(world, at(-15));
    const walkTo = (x) => runTo((x + 15) / 1.5, () => walker.position.copyFrom(at(1.5 * world.time - 15)));
    return { ...pool, walkTo };
}

test.each([
    ["a volume", {}],
    ["a plane", { isFlat: true }],
    ["centimetres", { unit: 100 }],
])("a walker splashes, wades, swims and comes out with wet feet: %s", async (_, options) => {
    const { events, errors, inState, walkTo } = await crossLakeAsync(options);
    walkTo(21);
    const names = events.map(({ state, surface, condition }) => [state, surface, condition].join(" ").trim());
    expect(runsOf(names).join(", ")).toBe(
        "walk stone, splash water, walk water, wade water, swim water, wade water, walk water, walk stone wet, walk stone",
    );
    expect(events.filter(({ condition }) => condition === "wet").length).toBe(6);
    for (const { position, sounds } of [...inState("wade"), ...inState("swim")]) {
        expect(position.y).toBeCloseTo(0, 2);
        expect(sounds[0].clip).not.toBeNull();
    }
    expect(errors).toEqual([]);
});

test("wet feet leave prints on the bank, each fainter than the last", async () => {
    const { world, walkTo, events } = await crossLakeAsync({ builtInEffects: true, zone: { surface: "oil" } });
    await import("../../src/features/effects/decals.js");
    walkTo(13.5);
    await new Promise((resolve) => setTimeout(resolve, 50));
    walkTo(17.5);
    const prints = world.scene.meshes.filter((mesh) => mesh.name === "foley decal" && mesh.isEnabled());
    const places = events.filter(({ condition }) => condition === "wet").map(({ position }) => position.x);
    expect(prints.map((print) => print.getWorldMatrix().m[12].toFixed(2))).toEqual(places.map((x) => x.toFixed(2)));
    expect(prints.length).toBe(6);
    prints.slice(1).forEach((print, index) => expect(print.visibility).toBeLessThan(prints[index].visibility));
});

test.each([
    ["deep water makes no landing", 3, []],
    ["water to the knees lands on the bottom", 0.6, ["land stone"]],
])("a walker that falls into %s", async (_, depth, afterwards) => {
    const { world, events, runTo } = await openPoolAsync({ depth });
    const walker = addWalker(world, vector(0, 2, 0));
    runTo(2, () => (walker.position.y = Math.max(-depth, 2 - (GRAVITY * world.time ** 2) / 2)));
    expect(events.map(({ state, surface }) => `${state} ${surface}`)).toEqual(["splash water", ...afterwards]);
    expect(Math.abs(events[0].speed - Math.sqrt(4 * GRAVITY))).toBeLessThan(0.3);
    expect(events[0].position.y).toBeCloseTo(0, 2);
});

test("a swimmer that starts in the water and bobs through the surface only swims", async () => {
    const { world, events, runTo } = await openPoolAsync();
    const walker = addWalker(world, vector(-3, -0.2, 0));
    runTo(4, () => walker.position.set(1.5 * world.time - 3, 0.4 * Math.sin(6 * world.time) - 0.2, 0));
    expect(events.length).toBeGreaterThan(3);
    expect(runsOf(events.map(({ state }) => state))).toEqual(["swim"]);
});

test("a walker that is teleported into the water makes no splash, and one that sinks into it does", async () => {
    const { world, runTo, splashes } = await openPoolAsync();
    const walker = addWalker(world, vector(0, 5, 0));
    runTo(0.5);
    walker.position.y = -1;
    runTo(1);
    expect(splashes().length).toBe(0);
    walker.position.y = 2;
    runTo(1.5);
    runTo(2.5, () => (walker.position.y = Math.max(-1, walker.position.y - 4 / 60)));
    expect(splashes().length).toBe(1);
});

test("a walker's dynamic body splashes once", async () => {
    const { world, runTo, splashes } = await openPoolAsync();
    const body = world.addBox("hero", vector(0.5, 1.8, 0.5), vector(0, 2, 0), { mass: 70 });
    body.transformNode.addBehavior(new FootstepBehavior({ mode: "distance", footOffset: 0.9 }));
    runTo(2);
    expect(splashes().length).toBe(1);
});

test("a character controller that drops in, floats up and leaps out neither lands nor jumps", async () => {
    const { world, events, runTo } = await openPoolAsync({ depth: 4 });
    const controller = new PhysicsCharacterController(vector(-3, 3, 0), { capsuleHeight: 1.8 }, world.scene);
    world.addNode("hero", vector()).addBehavior(new FootstepBehavior({ mode: "distance", controller }));
    let rise = 0;
    const move = () => {
        const { y } = controller.getPosition();
        rise += (y < 0 ? GRAVITY - 8 * rise : -GRAVITY) / 60;
        controller.setVelocity(vector(1.2, rise, 0));
        controller.integrate(1 / 60, controller.checkSupport(1 / 60, vector(0, -1, 0)), vector());
    };
    runTo(4, move);
    rise = 7;
    runTo(4.5, move);
    expect(controller.getPosition().y).toBeGreaterThan(1.4);
    expect(runsOf(events.map(({ state }) => state))).toEqual(["splash", "swim"]);
});

describe("solids keep water out", () => {
    /** Boxes as [size, centre], under a sea whose surface is at y = 0. The walker goes along z at the height `y`. */
    const BOAT_FLOOR = [
        [3, 0.2, 10],
        [0, -0.55, 0],
    ];
    const SIDES = [-1, 1].flatMap((side) => [
        [
            [0.1, 1.2, 10],
            [1.5 * side, 0.1, 0],
        ],
        [
            [3, 1.2, 0.1],
            [0, 0.1, 5 * side],
        ],
    ]);
    const DECK = [-1, 1].map((side) => [
        [4, 0.2, 20],
        [3.5 * side, 0.6, 0],
    ]);
    const PLACES = {
        "a cellar under the bottom": {
            y: -6,
            boxes: [
                [
                    [3, 0.2, 10],
                    [0, -6.1, 0],
                ],
            ],
            isDry: true,
        },
        "an open boat": { y: -0.45, boxes: [BOAT_FLOOR, ...SIDES], isDry: true },
        "the bottom under that boat": { y: -3, boxes: [BOAT_FLOOR, ...SIDES], isDry: false },
        "a boat that has lost its stern": { y: -0.45, boxes: [BOAT_FLOOR, ...SIDES.slice(0, 3)], isDry: false },
        "a pool whose sheet runs on under its deck": {
            y: -0.45,
            boxes: [
                BOAT_FLOOR,
                ...SIDES,
                ...DECK.concat(
                    [-1, 1].map((side) => [
                        [11, 0.2, 4],
                        [0, 0.6, 7 * side],
                    ]),
                ),
            ],
            isDry: false,
        },
        "a pen with no floor": { y: -3, boxes: SIDES, isDry: false },
    };

    async function openSeaAsync(options = {}) {
        const sea = await openPoolAsync({ isFlat: true, ...options });
        sea.mesh.scaling.x = sea.mesh.scaling.z = 50;
        return sea;
    }

    test.each(
        Object.keys(PLACES).flatMap((place) => [
            [place, "colliders"],
            [place, "meshes"],
        ]),
    )("%s, of %s", async (place, kind) => {
        const { y, boxes, isDry } = PLACES[place];
        const { world, events, runTo } = await openSeaAsync();
        for (const [[width, height, depth], centre] of boxes) {
            if (kind === "meshes") {
                CreateBox("part", { width, height, depth }, world.scene).position = vector(...centre);
            } else {
                world.addBox("part", vector(width, height, depth), vector(...centre), { motion: STATIC });
            }
        }
        const walker = addWalker(world, vector(0, y, -2));
        runTo(2.5, () => (walker.position.z += 1.4 / 60));
        expect(events.length).toBeGreaterThan(2);
        expect(new Set(events.map(({ surface }) => surface !== "water"))).toEqual(new Set([isDry]));
    });

    test.each([true, false])(
        "a crate knocks in a floating boat, and splashes beside it (a sheet: %s)",
        async (isFlat) => {
            const { world, events, runTo } = await openSeaAsync({ isFlat });
            const hull = new PhysicsShapeContainer(world.scene);
            for (const [size, centre] of [BOAT_FLOOR, ...SIDES]) {
                hull.addChild(new PhysicsShapeBox(vector(...centre), euler(), vector(...size), world.scene));
            }
            const boat = world.addBox("boat", vector(1, 1, 1), vector(), { mass: 5000, rotation: euler(0, 0.5, 0) });
            boat.shape = hull;
            boat.setGravityFactor(0);
            world.addBox("aboard", vector(0.4, 0.4, 0.4), vector(0, 1, 0));
            world.addBox("overboard", vector(0.4, 0.4, 0.4), vector(6, 1, 0));
            runTo(0.7);
            const first = (name) => events.find(({ node }) => node.name === name);
            expect([first("aboard").state, first("aboard").other.name]).toEqual([undefined, "boat"]);
            expect(first("overboard").state).toBe("splash");
        },
    );
});
