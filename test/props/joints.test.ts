import { Logger } from "@babylonjs/core/Misc/logger.js";
import {
    PhysicsConstraintAxis,
    PhysicsConstraintAxisLimitMode,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { DistanceConstraint, HingeConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import { EventFilter } from "../../src/babylon/havok/event-filter.js";
import { moduleOf, setModule } from "../../src/babylon/havok/internals.js";
import * as library from "../../src/index.js";
import { ANIMATED, STATIC, World, cube, vector } from "../support/world.js";
import { addCar } from "./car.js";
import { JOINT_SCENES } from "./joint-scenes.js";
import { MECHANISM_SCENES } from "./mechanism-scenes.js";
import { positionOf } from "./scene-parts.js";
import { scoreContacts } from "./score-contacts.js";

const RATES = [30, 60, 144];
const ORDERS = ["before", "after"];
/** `changes` are made to the Havok module that one plugin sees. */
const HAVOKS = {
    "this Havok": {},
    "a Havok that hides its contacts": { hidesContacts: true },
};

let world;
let foley;
let events;
let errors;

const pluginOf = ({ scene }) => scene.getPhysicsEngine().getPhysicsPlugin();
const story = () => events.map(({ kind, phase, state }) => [kind === "hit" ? kind : phase, state].join(" "));
const hits = () => events.filter(({ kind }) => kind === "hit");

function changeHavok(plugin, changes = {}) {
    setModule(plugin, Object.create(moduleOf(plugin), Object.getOwnPropertyDescriptors(changes)));
}

/** Builds a scene before or after Foley is created. */
async function build(order, create) {
    const early = order === "before" ? create() : null;
    foley = await library.CreateFoleyAsync(world.scene);
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    return order === "before" ? early : create();
}

function run(seconds, rate = 60, beforeFrame = () => {}) {
    for (let frame = 0; frame < seconds * rate; frame++) {
        beforeFrame();
        world.step(1 / rate);
    }
}

function addDrawer(speed = 0, cabinetOptions = { motion: STATIC }) {
    const cabinet = world.addBox("cabinet", cube(0.5), vector(), cabinetOptions);
    const drawer = world.addBox("drawer", cube(0.5), vector(), { mass: 4, velocity: vector(speed, 0, 0) });
    // Without their rail, the two would collide.
    cabinet.shape.filterCollideMask = 0;
    return { cabinet, drawer, rail: world.addJoint(cabinet, drawer, { freeAxis: "LINEAR_X", min: 0, max: 0.5 }) };
}

function addDoor(height = 0) {
    const post = world.addBox("post", cube(0.1), vector(0, height, 0), { motion: STATIC });
    const door = world.addBox("door", vector(1, 2, 0.07), vector(0.5, height, 0), { mass: 15 });
    world.addJoint(post, door, { freeAxis: "ANGULAR_Y", min: -1, max: 1, pivotB: vector(-0.5, 0, 0) });
    return door;
}

/** One step of the Workshop's mouse drag. */
function pull(body, grip, target) {
    const arm = grip.applyRotationQuaternion(body.transformNode.rotationQuaternion);
    const point = arm.add(positionOf(body));
    const velocity = body.getLinearVelocity().add(body.getAngularVelocity().cross(arm));
    const missing = target.subtract(point).scale(10).subtract(velocity);
    body.applyImpulse(missing.scale(0.2 * body.getMassProperties().mass), point);
}

beforeEach(() => {
    world = new World();
    events = [];
    errors = [];
    Logger.LogLevels = Logger.ErrorLogLevel;
});

afterEach(() => {
    world.dispose();
    expect(errors).toEqual([]);
});

describe.each(Object.keys(HAVOKS))("with %s", (name) => {
    const { hidesContacts, changes } = HAVOKS[name];
    beforeEach(() => {
        world.dispose();
        world = new World({ hidesContacts });
        changeHavok(pluginOf(world), changes);
    });

    test("the scenes of joints and mechanisms have no fault", async () => {
        const sources = new Set();
        const CreateFoleyAsync = (scene, options) => {
            changeHavok(pluginOf({ scene }), changes);
            sources.add(
                EventFilter.of(pluginOf({ scene }), scene.getPhysicsEngine().getBodies()) ? "direct" : "observed",
            );
            return library.CreateFoleyAsync(scene, options);
        };
        const score = await scoreContacts({ CreateFoleyAsync }, [...JOINT_SCENES, ...MECHANISM_SCENES], {
            variants: 2,
            hidesContacts,
        });
        expect([...sources]).toEqual([hidesContacts ? "observed" : "direct"]);
        expect(
            Object.entries(score.scenes).flatMap(([scene, { notes }]) => notes.map((note) => `${scene}: ${note}`)),
        ).toEqual([]);
        expect(score.levelErrorP95).toBeLessThan(1);
        expect(score.stateShare).toBeGreaterThan(0.999);
    });

    describe.each(RATES.flatMap((rate) => ORDERS.map((order) => [rate, order])))(
        "at %i Hz, made %s Foley",
        (rate, order) => {
            test.each([0.25, 0.8])("a drawer that is dragged for %d s knocks once at each stop", async (seconds) => {
                const { drawer } = await build(order, addDrawer);
                const places = [];
                foley.onEventObservable.add(({ kind }) => kind === "hit" && places.push(positionOf(drawer).x));
                for (const [from, to] of [
                    [0, 0.8],
                    [0.5, -0.3],
                ]) {
                    const start = world.time;
                    const reach = () => from + (to - from) * Math.min(1, (world.time - start) / seconds);
                    run(2, rate, () => pull(drawer, vector(0.25, 0.1, 0.1), vector(0.25 + reach(), 0.3, 0)));
                    expect(story().at(-1)).toBe("stop slider");
                }
                expect(places).toEqual([expect.closeTo(0.5, 1), expect.closeTo(0, 1)]);
                expect(hits().every(({ state, other }) => state === "slider" && other === null)).toBe(true);
            });

            test.each([0.3, 1])("a door that is dragged for %d s knocks once at each stop", async (seconds) => {
                const door = await build(order, addDoor);
                const angles = [];
                const angle = () => door.transformNode.rotationQuaternion.toEulerAngles().y;
                foley.onEventObservable.add(({ kind }) => kind === "hit" && angles.push(angle()));
                for (const [from, to] of [
                    [0, 1.4],
                    [1, -1.4],
                ]) {
                    const start = world.time;
                    run(2.5, rate, () => {
                        const aim = from + (to - from) * Math.min(1, (world.time - start) / seconds);
                        pull(door, vector(0.35, 0.1, 0), vector(0.85 * Math.cos(aim), 0.2, -0.85 * Math.sin(aim)));
                    });
                    expect(story().at(-1)).toBe("stop hinge");
                }
                expect(angles.map((one) => Math.round(4 * one) / 4)).toEqual([1, -1]);
                expect(hits().every(({ state, other }) => state === "hinge" && other === null)).toBe(true);
            });

            test.each(["cylinder", "sphere"])("a car on %s wheels rolls, knocks on a kerb and skids", async (shape) => {
                world.addFloor({ friction: 1 });
                const car = await build(order, () => addCar(world, shape));
                const tyresThat = (kind) =>
                    new Set(events.filter((event) => event.kind === kind).map(({ node }) => node));
                const tyres = new Set(car.wheels.map((wheel) => wheel.transformNode));
                const drive = (seconds, steer) => {
                    events = [];
                    run(seconds, rate, steer);
                    expect(events.filter(({ state, node }) => state || !tyres.has(node)).length).toBe(0);
                };
                drive(0.5);
                expect(story()).toEqual([]);
                car.drive(6);
                drive(10, () =>
                    car.steer(world.time > 6 && world.time < 9 ? 0.08 * Math.sin(2.1 * (world.time - 6)) : 0),
                );
                expect(events.map(({ kind, phase }) => `${kind} ${phase}`)).toEqual(Array(4).fill("roll start"));
                expect(tyresThat("roll").size).toBe(4);

                const { x, z } = positionOf(car.chassis);
                world.addBox("kerb", vector(60, 0.12, 60), vector(x + 34, 0.06, z), { motion: STATIC, friction: 1 });
                drive(2.5);
                expect(tyresThat("hit").size).toBe(4);
                expect(hits()[0].other.name).toBe("kerb");

                car.drive(0, 100_000);
                drive(2);
                expect(tyresThat("slide").size).toBe(4);
            });
        },
    );
});

describe.each(ORDERS)("made %s Foley", (order) => {
    test("a drawer in a lorry that drives round a bend is heard only when it moves in its cabinet", async () => {
        const lorry = { motion: ANIMATED, velocity: vector(0, 0, 12), spin: vector(0, 1, 0) };
        const { drawer } = await build(order, () => addDrawer(0, lorry));
        drawer.setLinearVelocity(lorry.velocity);
        drawer.setAngularVelocity(lorry.spin);
        run(1);
        expect(story()).toEqual([]);
        drawer.applyImpulse(
            vector(4).applyRotationQuaternion(drawer.transformNode.rotationQuaternion),
            positionOf(drawer),
        );
        run(0.6);
        expect(story().slice(0, 2)).toEqual(["start slider", "hit slider"]);
        expect(hits()[0].speed).toBeCloseTo(1.1, 1);
    });

    test("a car's door creaks and knocks, though its suspension does not", async () => {
        world.addFloor();
        const door = await build(order, () => {
            const { chassis } = addCar(world, "cylinder");
            const body = world.addBox("door", vector(1, 0.6, 0.05), positionOf(chassis).add(vector(0.5, 0.8, 0)), {
                mass: 20,
            });
            const anchors = { pivotA: vector(0, 0.8, 0), pivotB: vector(-0.5, 0, 0) };
            world.addJoint(chassis, body, { freeAxis: "ANGULAR_Y", min: -1, max: 1, ...anchors });
            return body;
        });
        run(1);
        door.applyImpulse(vector(0, 0, 30), positionOf(door));
        run(0.7);
        expect(story().slice(0, 2)).toEqual(["start hinge", "hit hinge"]);
        expect([...new Set(events.map(({ node }) => node.name))]).toEqual(["door"]);
    });

    test("a door that drags on the floor knocks at its limit", async () => {
        world.addFloor({ friction: 0.02 });
        const door = await build(order, () => addDoor(0.9995));
        door.applyImpulse(vector(0, 0, 40), positionOf(door));
        run(0.6);
        expect(hits().filter(({ state }) => state === "hinge").length).toBe(1);
    });

    test("a door on two hinges makes one loop", async () => {
        const door = await build(order, () => {
            const post = world.addBox("post", cube(0.1), vector(), { motion: STATIC });
            const body = world.addBox("door", vector(1, 2, 0.07), vector(0.5, 0, 0));
            const up = vector(0, 1, 0);
            for (const y of [-0.8, 0.8]) {
                post.addConstraint(body, new HingeConstraint(vector(0, y, 0), vector(-0.5, y, 0), up, up, world.scene));
            }
            return body;
        });
        door.applyImpulse(vector(0, 0, 1), positionOf(door));
        run(1);
        expect(story()).toEqual(["start hinge"]);
    });

    test("a ball on a rope is silent", async () => {
        const ball = await build(order, () => {
            const hook = world.addBox("hook", cube(0.1), vector(), { motion: STATIC });
            const body = world.addBall("ball", 0.1, vector(1, 0, 0));
            hook.addConstraint(body, new DistanceConstraint(1, world.scene));
            return body;
        });
        run(0.6);
        expect(positionOf(ball).y).toBeCloseTo(-1, 1);
        expect(story()).toEqual([]);
    });

    test.each([
        ["disposed", ({ rail }) => rail.dispose()],
        ["disabled", ({ rail }) => (rail.isEnabled = false)],
        [
            "locked",
            ({ rail }) => rail.setAxisMode(PhysicsConstraintAxis.LINEAR_X, PhysicsConstraintAxisLimitMode.LOCKED),
        ],
        ["left without its cabinet", ({ cabinet }) => cabinet.dispose()],
        ["left without its drawer", ({ drawer }) => drawer.dispose()],
        [
            "muted",
            ({ drawer }) =>
                drawer.transformNode.addBehavior(new library.MovableSoundBehavior({ enabled: false }), true),
        ],
    ])("a rail that is %s falls silent", async (_, change) => {
        const parts = await build(order, () => addDrawer(0.5));
        run(0.3);
        change(parts);
        run(1);
        expect(story()).toEqual(["start slider", "stop slider"]);
    });

    test("a rail that starts disabled is heard once it is enabled", async () => {
        const { rail } = await build(order, () => {
            const parts = addDrawer(0.5);
            parts.drawer.setGravityFactor(0.001);
            parts.rail.isEnabled = false;
            return parts;
        });
        run(0.3);
        expect(story()).toEqual([]);
        rail.isEnabled = true;
        run(0.8);
        expect(story().slice(0, 2)).toEqual(["start slider", "hit slider"]);
    });

    test.each(["rail", "drawer"])("a new body does not take over a joint whose %s was disposed", async (name) => {
        const falling = await build(order, () => {
            const parts = addDrawer();
            parts[name].dispose();
            return name === "rail" ? parts.drawer : world.addBox("crate", cube(0.5), vector(3, 0, 0));
        });
        falling.setLinearVelocity(vector(3, 0, 0));
        positionOf(falling).x = 3;
        falling.disablePreStep = false;
        run(1);
        expect(positionOf(falling).y).toBeLessThan(-4);
        expect(story()).toEqual([]);
    });
});

test.each(RATES)(
    "at %i Hz a carried crate, and a ball that falls under the plugin's gravity, are silent",
    async (rate) => {
        const [crate, ball] = await build("before", () => [
            world.addBox("crate", cube(0.4), vector()),
            world.addBall("ball", 0.2, vector(5, 0, 0)),
        ]);
        pluginOf(world).setGravity(vector(0, -3, 0));
        run(2, rate, () =>
            crate.setTargetTransform(vector(Math.sin(2 * world.time), 0, 0), crate.transformNode.rotationQuaternion),
        );
        expect(positionOf(ball).y).toBeCloseTo(-6, 0);
        expect(story()).toEqual([]);
    },
);

test("without the plugin's list of constraints, those made after Foley are still heard", async () => {
    const plugin = pluginOf(world);
    const list = plugin._constraintToBodyIdPair;
    delete plugin._constraintToBodyIdPair;
    await build("after", () => {
        plugin._constraintToBodyIdPair = list;
        addDrawer(1);
    });
    run(0.6);
    expect(story().slice(0, 2)).toEqual(["start slider", "hit slider"]);
});

test("a car ends in the same place with and without Foley, which leaves the plugin's methods as they were", async () => {
    const silent = new World();
    const { initConstraint } = pluginOf(world);
    const cars = [silent, world].map((one) => {
        one.addFloor();
        addCar(one, "sphere").chassis.setLinearVelocity(vector(-2, 0, 0));
        const car = addCar(one, "cylinder");
        car.drive(5);
        car.steer(0.2);
        return car;
    });
    await build("before", () => {});
    run(3, 60, () => silent.step(1 / 60));
    const [without, heard] = cars.map(({ chassis }) => positionOf(chassis).asArray());
    silent.dispose();
    foley.dispose();
    expect(events.length).toBeGreaterThan(3);
    expect(heard).toEqual(without);
    expect(pluginOf(world).initConstraint).toBe(initConstraint);
});
