import {
    PhysicsConstraintAxis,
    PhysicsConstraintAxisLimitMode,
} from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { DistanceConstraint, HingeConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import * as library from "../../src/index.js";
import { ANIMATED, STATIC, World, cube, vector } from "../support/world.js";
import { addCar } from "./car.js";
import {
    addDoor,
    addDrawer,
    build,
    events,
    expectSilenceUntilDrawer,
    foley,
    hits,
    ORDERS,
    pluginOf,
    RATES,
    run,
    story,
    testMechanisms,
    world,
} from "./joint-stage.js";
import { positionOf } from "./scene-parts.js";

testMechanisms([
    [30, "before", false],
    [60, "after", true],
]);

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

    test("only a wheel of rubber, or of no surface, is a tyre, and the game's state wins", async () => {
        world.addFloor();
        const { car, ball } = await build(order, () => ({
            car: addCar(world, "cylinder"),
            ball: world.addBall("ball", 0.3, vector(0, 0.3, 4)),
        }));
        const nodes = [...car.wheels, ball].map(({ transformNode }) => transformNode);
        [null, "rubber", "wood", "rubber", "rubber"].forEach((surface, at) => library.SetSurface(nodes[at], surface));
        nodes[3].addBehavior(new library.MovableSoundBehavior({ state: "flat" }));
        car.drive(4);
        ball.setLinearVelocity(vector(2, 0, 0));
        run(2);
        const rolls = nodes.map((node) => events.find((event) => event.node === node && event.kind === "roll"));
        expect(rolls.map(({ state, tags }) => state ?? tags.find((tag) => tag === "tyre"))).toEqual([
            "tyre",
            "tyre",
            undefined,
            "flat",
            undefined,
        ]);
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
        expectSilenceUntilDrawer();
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
        expectSilenceUntilDrawer();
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
        expectSilenceUntilDrawer();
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
