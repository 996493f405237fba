import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { PhysicsShapeContainer, PhysicsShapeSphere } from "@babylonjs/core/Physics/v2/physicsShape.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";

import { CreateFoleyAsync, MovableSoundBehavior } from "../../src/index.js";
import { Movables } from "../../src/features/movables.js";
import { shapeOf } from "../../src/scene/shape.js";
import { ANIMATED, DYNAMIC, GRAVITY, STATIC, World, cube, havok, vector } from "../support/world.js";

let world;
let events;
let errors;

async function listen() {
    const foley = await CreateFoleyAsync(world.scene);
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
}

function run(seconds, rate = 60, beforeFrame = () => {}) {
    for (let frame = 1; frame <= seconds * rate; frame++) {
        beforeFrame();
        world.step(1 / rate);
    }
}

function tune(body, options) {
    const behavior = new MovableSoundBehavior(options);
    body.transformNode.addBehavior(behavior, true);
    return behavior;
}

const story = () => events.map(({ kind, phase }) => (kind === "hit" ? kind : `${kind} ${phase}`));
const addSlider = (height = 0.2) =>
    world.addBox("box", cube(0.4), vector(0, height, 0), { velocity: vector(3, 0, 0), friction: 0 });

beforeEach(() => {
    world = new World();
    events = [];
    errors = [];
});

afterEach(() => {
    world.dispose();
    expect(errors).toEqual([]);
});

describe.each([15, 20, 25, 30, 60, 144])("at %i Hz a slide stops within 140 ms", (rate) => {
    test.each([
        ["of rest", vector()],
        ["of leaving the ground", vector(3, 6, 0)],
    ])("%s", async (_, velocity) => {
        world.addFloor();
        const box = addSlider();
        await listen();
        run(0.5, rate);
        box.setLinearVelocity(velocity);
        run(0.14, rate);
        expect(story()).toEqual(["slide start", "slide stop"]);
    });
});

test("a slide that nobody hears starts where it began, and stops where it ended", async () => {
    world.addFloor();
    const box = addSlider();
    await listen();
    run(1);
    box.setLinearVelocity(vector());
    run(0.3);
    expect(story()).toEqual(["slide start", "slide stop"]);
    expect(events[0].position.x).toBeLessThan(0.6);
    expect(Math.abs(events[1].position.x - box.transformNode.position.x)).toBeLessThan(0.3);
});

test("a slide starts, takes up a new name and stops at the same times while 300 other bodies move", async () => {
    const heard = [];
    for (const bystanders of [0, 300]) {
        world.dispose();
        world = new World();
        events = [];
        world.addFloor();
        const box = addSlider();
        for (let index = 0; index < bystanders; index++) {
            world.addBall("bystander", 0.1, vector(index, 900, 0));
        }
        await listen();
        run(0.3);
        box.transformNode.name = "steel block";
        run(0.4);
        box.setLinearVelocity(vector());
        run(0.2);
        heard.push(events.map(({ time, phase, surface }) => ({ time, phase, surface })));
    }
    expect(heard[0].map(({ phase }) => phase)).toEqual(["start", "stop", "start", "stop"]);
    expect(heard[1]).toEqual(heard[0]);
});

describe("while a slide runs", () => {
    async function startSlide() {
        const floor = tune(world.addFloor(), { group: "floor" });
        const box = tune(addSlider());
        await listen();
        run(0.3);
        return { floor, box };
    }

    test.each([
        ["surface", "metal", { surface: "metal" }],
        ["state", "full", { state: "full" }],
        ["databases", [{}], {}],
    ])("a new %s starts it anew", async (option, value, expected) => {
        const { box } = await startSlide();
        box[option] = value;
        run(0.6);
        expect(story()).toEqual(["slide start", "slide stop", "slide start"]);
        expect(events[2]).toMatchObject(expected);
    });

    test.each([
        ["enabled", false, true],
        ["group", "floor", null],
    ])("%s stops it, and brings it back", async (option, off, on) => {
        const { box } = await startSlide();
        box[option] = off;
        run(0.14);
        expect(story()).toEqual(["slide start", "slide stop"]);
        box[option] = on;
        run(0.2);
        expect(story()).toEqual(["slide start", "slide stop", "slide start"]);
    });

    test("source hands it from the contacts to the motion", async () => {
        const { box } = await startSlide();
        box.source = "motion";
        run(0.3);
        expect(story()).toEqual(["slide start", "slide stop", "slide start"]);
        expect(events[2].state).toBe("slider");
    });

    test("physics is disabled, then replaced: the slide stops, and the new bodies are heard", async () => {
        await startSlide();
        [...world.scene.getPhysicsEngine().getBodies()].forEach((body) => body.dispose());
        world.scene.disablePhysicsEngine();
        run(0.1);
        expect(story()).toEqual(["slide start", "slide stop"]);
        world.scene.enablePhysics(vector(0, -GRAVITY, 0), new HavokPlugin(true, havok));
        world.addFloor();
        world.addBall("ball", 0.2, vector(0, 0.7, 0));
        run(1);
        expect(story()).toEqual(["slide start", "slide stop", "hit"]);
    });
});

test("minHitSpeed changes while a ball falls", async () => {
    world.addFloor();
    const behavior = tune(world.addBall("ball", 0.2, vector(0, 0.7, 0)), { minHitSpeed: 9 });
    await listen();
    run(0.2);
    behavior.minHitSpeed = null;
    run(0.5);
    expect(story()).toEqual(["hit"]);
});

test("a box that is made static at rest becomes ground: a muted ball on it is silent", async () => {
    world.addFloor();
    const box = world.addBox("box", cube(1), vector(0, 0.5, 0));
    await listen();
    run(1);
    box.setMotionType(STATIC);
    tune(world.addBall("ghost", 0.2, vector(0, 2, 0)), { enabled: false });
    run(1);
    expect(story()).toEqual([]);
    world.addBall("ball", 0.1, vector(0.35, 2, 0));
    run(0.6);
    expect(story()).toEqual(["hit"]);
});

test.each([STATIC, ANIMATED])("a shelf of motion type %d that is made dynamic is heard as it lands", async (motion) => {
    world.addFloor();
    const shelf = world.addBox("shelf", cube(0.4), vector(0, 0.7, 0), { motion });
    await listen();
    run(0.2);
    shelf.setMotionType(DYNAMIC);
    run(0.6);
    expect(story()).toEqual(["hit"]);
    expect(events[0].speed).toBeCloseTo(Math.sqrt(GRAVITY), 1);
});

/** The touches that the detector sends, with no Foley around it. */
function detect(unitsPerMeter = 1) {
    const touches = [];
    new Movables(
        world.scene,
        {
            sink: {
                start: (touch) => (touches.push(touch), { stop() {} }),
                once: (touch) => touches.push(touch),
                flush() {},
            },
            surfaces: { zonesAt: () => null, find: () => null },
            unitsPerMeter,
            condition: () => null,
            reportError: (error) => errors.push(error),
        },
        {},
    );
    return touches;
}

test.each([
    ["mass", (box) => box.setMassProperties({ mass: 80 }), { mass: 80 }],
    ["shape", (box) => (box.shape = new PhysicsShapeSphere(vector(), 0.25, world.scene)), { size: 0.5 }],
    ["child shape", (box) => box.shape.addChild(new PhysicsShapeSphere(vector(), 0.25, world.scene)), { size: 0.5 }],
])("a %s that is set a frame after spawning counts at the first hit", (_, change, expected) => {
    world.addFloor();
    const box = world.addBox("box", cube(0.4), vector(0, 0.5, 0));
    const compound = new PhysicsShapeContainer(world.scene);
    compound.addChild(box.shape);
    box.shape = compound;
    const touches = detect();
    run(1 / 60);
    change(box);
    run(0.4);
    expect(touches[0].mover).toMatchObject(expected);
});

test("a shape is measured in the units that are asked for", () => {
    const box = world.addBox("box", cube(2), vector());
    expect([1, 100].map((units) => shapeOf(box, units).sides[0])).toEqual([expect.closeTo(2), expect.closeTo(0.02, 4)]);
});

describe("a muted body", () => {
    const addPlank = () => world.addBox("plank", vector(8, 0.2, 1), vector(0, 0.1, 0), { mass: 30 });

    test("leaves the prop that it strikes to sound alone", async () => {
        world.addFloor();
        addPlank();
        tune(world.addBall("ghost", 0.2, vector(0, 1, 0)), { enabled: false });
        await listen();
        run(1);
        expect(events.map(({ kind, node }) => `${kind} ${node.name}`)).toEqual(["hit plank"]);
    });

    test("does not make the prop that it slides over scrape", async () => {
        world.addFloor();
        addPlank();
        const behavior = tune(addSlider(0.4), { enabled: false });
        await listen();
        run(0.7);
        expect(story()).toEqual([]);
        behavior.enabled = true;
        run(0.3);
        expect(story()).toEqual(["slide start"]);
    });
});

test.each([30, 60, 144])("at %i Hz a slide's load is the pressing force over the weight", (rate) => {
    world.addFloor();
    const box = addSlider();
    const touches = detect();
    run(1, rate);
    const [slide] = touches;
    slide.refresh();
    expect(slide.load).toBeCloseTo(1, 1);
    run(1, rate, () => box.applyImpulse(vector(0, (-2 * GRAVITY) / rate, 0), box.transformNode.position));
    slide.refresh();
    expect(slide.load).toBeCloseTo(3, 1);
});

test("what the game changes between whenReadyAsync and the first step is heard as it is without that call", async () => {
    const eventsOf = async (waits) => {
        const { scene } = (world = new World());
        world.addFloor();
        const [thrown, pinned, removed] = [0, 2, 4].map((x) => world.addBox("box", cube(0.4), vector(x, 0.25, 0)));
        const foley = await CreateFoleyAsync(scene);
        const heard = [];
        foley.onErrorObservable.add((error) => errors.push(error));
        foley.onEventObservable.add(({ kind, position, speed, sounds }) =>
            heard.push({ kind, position, speed, sounds }),
        );
        await (waits && foley.whenReadyAsync());
        thrown.setMassProperties({ mass: 80 });
        thrown.setLinearVelocity(vector(0, -6, 0));
        pinned.setMotionType(STATIC);
        removed.dispose();
        world.addBox("late", cube(0.2), vector(2, 1, 0));
        run(1);
        return heard;
    };
    const plain = await eventsOf(false);
    expect(plain[0].speed).toBeCloseTo(6.1, 0);
    expect(plain.some(({ position }) => position.y > 0.4)).toBe(true);
    expect(await eventsOf(true)).toEqual(plain);
});

test("a clone that is given a body of its own is heard where it is seen, not where the copied body falls", async () => {
    world.addFloor();
    await listen();
    const addBody = (mesh) => new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass: 1, restitution: 0 });
    const template = CreateBox("template", { size: 0.4 }, world.scene);
    template.position.y = 1;
    const { body } = addBody(template);
    const clone = template.clone("clone");
    const copy = clone.physicsBody;
    body.dispose();
    clone.position.set(0.45, 0.2, 0);
    clone.computeWorldMatrix(true);
    addBody(clone);
    run(1);
    expect(copy.getObjectCenterWorld().y).toBeCloseTo(0.2, 1);
    expect(story()).toEqual([]);
    clone.physicsBody.setLinearVelocity(vector(0, 3, 0));
    run(1);
    expect(story()).toEqual(["hit"]);
    expect(events[0].position.x).toBeCloseTo(0.45, 1);
});

test.each([
    [0, "wood"],
    [2, undefined],
])("a child in rendering group %d gives a mesh collider the surface %s", async (group, surface) => {
    const slab = CreateBox("Cube", { width: 2, height: 0.2, depth: 2 }, world.scene);
    new PhysicsAggregate(slab, PhysicsShapeType.MESH, { mass: 0 });
    const child = CreateBox("wood", { width: 0.5, height: 0.3, depth: 0.7 }, world.scene);
    Object.assign(child, { parent: slab, renderingGroupId: group });
    child.computeWorldMatrix(true);
    world.addBall("ball", 0.1, vector(0, 1, 0));
    await listen();
    run(0.5);
    expect(events.map(({ striker }) => striker)).toEqual([surface]);
});
