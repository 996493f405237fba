import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { CreateFoleyAsync, FoleyZoneBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { STATIC, World, cube, euler, vector } from "../support/world.js";

let world;
let events;
let errors;

async function listen(options) {
    const foley = await CreateFoleyAsync(world.scene, options);
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    return foley;
}

function run(seconds, beforeFrame) {
    for (let frame = 0; frame < seconds * 60; frame++) {
        beforeFrame?.(frame / 60);
        world.step(1 / 60);
    }
}

function tune(target, options) {
    const behavior = new MovableSoundBehavior(options);
    (target.transformNode ?? target).addBehavior(behavior, true);
    return behavior;
}

const story = () => events.map(({ kind, phase }) => (kind === "hit" ? kind : `${kind} ${phase}`));
const addBall = (name, x) => world.addBall(name, 0.2, vector(x, 0.7, 0));
const addSlider = () => world.addBox("box", cube(0.4), vector(0, 0.2, 0), { velocity: vector(3, 0, 0), friction: 0 });

beforeEach(() => {
    world = new World();
    events = [];
    errors = [];
});

afterEach(() => {
    world.dispose();
    expect(errors).toEqual([]);
});

describe("a body", () => {
    test("hits with its own surface and state, the ground as striker, and the condition everywhere", async () => {
        SetSurface(world.addFloor().transformNode, "stone");
        tune(addBall("ball", 0), { surface: "metal", state: "full" });
        (await listen()).condition = "wet";
        run(1);
        expect(events).toMatchObject([
            { kind: "hit", surface: "metal", striker: "stone", state: "full", condition: "wet" },
        ]);
        expect(events[0].normal.y).toBeCloseTo(1);
    });

    test("keeps its own surface in a zone, which replaces the ground's", async () => {
        SetSurface(world.addFloor().transformNode, "stone");
        CreateBox("pool", { size: 2 }, world.scene).addBehavior(new FoleyZoneBehavior({ surface: "water" }), true);
        tune(addBall("ball", 0), { surface: "metal" });
        await listen();
        run(1);
        expect(events).toMatchObject([{ surface: "metal", striker: "water" }]);
    });

    test('sounds only if marked when movables is "marked"', async () => {
        world.addFloor();
        addBall("plain", 0);
        tune(addBall("marked", 1));
        await listen({ movables: "marked" });
        run(1);
        expect(events.map((event) => event.node.name)).toEqual(["marked"]);
    });

    test("has its own minHitSpeed, over Foley's", async () => {
        world.addFloor();
        addBall("plain", 0);
        tune(addBall("keen", 1), { minHitSpeed: 1 });
        await listen({ minHitSpeed: 5 });
        run(1);
        expect(events.map((event) => event.node.name)).toEqual(["keen"]);
    });

    test("is silent against its own group, and no other", async () => {
        tune(world.addFloor(), { group: "doll" });
        tune(addBall("limb", 0), { group: "doll" });
        tune(addBall("stranger", 1), { group: "other" });
        await listen();
        run(1);
        expect(events.map((event) => event.node.name)).toEqual(["stranger"]);
    });

    test.each([
        [5, 1],
        [30, 0],
        [(speed) => (speed > 2 ? 5 : 30), 1],
    ])("that slides into a wall at 10 degrees, with a slideAngle of %p, hits %i times", async (slideAngle, hits) => {
        world.addFloor();
        world.addBox("wall", vector(40, 2, 1), vector(0, 1, 1.2), {
            motion: STATIC,
            rotation: euler(0, Math.PI / 18, 0),
        });
        tune(world.addBall("puck", 0.2, vector(0, 0.2, 0), { velocity: vector(4, 0, 0), friction: 0 }), { slideAngle });
        await listen();
        run(1.5);
        expect(events.filter((event) => event.kind === "hit")).toHaveLength(hits);
    });
});

describe("a slide", () => {
    test.each([
        ["its behavior is disabled", (box) => tune(box, { enabled: false })],
        ["its body is disposed", (box) => box.dispose()],
        ["its body is made static", (box) => box.setMotionType(STATIC)],
        ["it leaves the ground", (box) => box.setLinearVelocity(vector(3, 9, 0))],
        ["physics is paused", () => (world.scene.physicsEnabled = false)],
    ])("stops within 150 ms when %s", async (_, change) => {
        world.addFloor();
        const box = addSlider();
        await listen();
        run(0.5);
        expect(story()).toEqual(["slide start"]);
        change(box);
        run(0.15);
        expect(story()).toEqual(["slide start", "slide stop"]);
    });

    test("starts anew on another surface, but not on another tile of the same one", async () => {
        for (const [index, surface] of ["wood", "wood", "stone"].entries()) {
            const tile = world.addBox("tile", vector(2, 1, 2), vector(2 * index, -0.5, 0), { motion: STATIC });
            SetSurface(tile.transformNode, surface);
        }
        addSlider();
        await listen();
        run(1.5);
        expect(events.map(({ phase, striker }) => `${phase} ${striker}`)).toEqual([
            "start wood",
            "stop wood",
            "start stone",
        ]);
    });

    test("stops once when the game disposes Foley as it starts", async () => {
        world.addFloor();
        addSlider();
        const foley = await listen();
        foley.onEventObservable.add(() => foley.dispose());
        run(0.5);
        expect(story()).toEqual(["slide start", "slide stop"]);
    });
});

describe("a keyframed part", () => {
    async function addPart() {
        const part = CreateBox("part", { width: 1, height: 2, depth: 0.05 }, world.scene);
        part.parent = world.addNode("frame", vector());
        tune(part, { source: "motion" });
        await listen();
        run(0.1);
        return part;
    }

    test("slides, and hits where it stops dead", async () => {
        const part = await addPart();
        run(1, (time) => (part.position.x = Math.min(time, 0.405)));
        expect(story()).toEqual(["slide start", "hit", "slide stop"]);
        expect(events[1]).toMatchObject({ state: "slider", speed: expect.closeTo(1, 1), other: null });
    });

    test("creaks as it turns, and does not hit when it is eased to rest", async () => {
        const part = await addPart();
        run(1, (time) => (part.rotation.y = 1 - Math.cos(Math.PI * Math.min(1, 2 * time))));
        expect(story()).toEqual(["slide start", "slide stop"]);
        expect(events[0].state).toBe("hinge");
    });

    test("is silent when its parent carries it, and when it jumps", async () => {
        const part = await addPart();
        run(1, (time) => {
            part.parent.position.x = 3 * time;
            part.position.z = time > 0.5 ? 1 : 0;
        });
        expect(events).toEqual([]);
        run(0.3, (time) => (part.position.x = time));
        expect(story()).toEqual(["slide start"]);
    });
});
