// A fresh world for each test of joints, and the tests that are run at several frame rates.
import { Logger } from "@babylonjs/core/Misc/logger.js";

import * as library from "../../src/index.js";
import { STATIC, World, cube, vector } from "../support/world.js";
import { addCar } from "./car.js";
import { positionOf } from "./scene-parts.js";

export const RATES = [30, 60, 144];
export const ORDERS = ["before", "after"];

export let world;
export let foley;
export let events;
let errors;

export const pluginOf = ({ scene }) => scene.getPhysicsEngine().getPhysicsPlugin();
export const story = () => events.map(({ kind, phase, state }) => [kind === "hit" ? kind : phase, state].join(" "));
export const hits = () => events.filter(({ kind }) => kind === "hit");

/** Builds a scene before or after Foley is created. */
export async function build(order, create) {
    const early = order === "before" ? create() : null;
    foley = await library.CreateFoleyAsync(world.scene);
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    return order === "before" ? early : create();
}

export function run(seconds, rate = 60, beforeFrame = () => {}) {
    for (let frame = 0; frame < seconds * rate; frame++) {
        beforeFrame();
        world.step(1 / rate);
    }
}

export function addDrawer(speed = 0, cabinetOptions = { motion: STATIC }) {
    const cabinet = world.addBox("cabinet", cube(0.5), vector(), cabinetOptions);
    const drawer = world.addBox("drawer", cube(0.5), vector(), { mass: 4, velocity: vector(speed, 0, 0) });
    // Without their rail, the two would collide.
    cabinet.shape.filterCollideMask = 0;
    return { cabinet, drawer, rail: world.addJoint(cabinet, drawer, { freeAxis: "LINEAR_X", min: 0, max: 0.5 }) };
}

/** Nothing has been heard so far, though a drawer that is then pushed is. */
export function expectSilenceUntilDrawer() {
    expect(story()).toEqual([]);
    addDrawer(0.5);
    run(0.3);
    expect(story()).toContain("start slider");
}

export function addDoor(height = 0) {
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

/** Each case is a frame rate, an order and whether Havok hides its contacts. */
export function testMechanisms(cases) {
    describe.each(cases)("at %i Hz, made %s Foley, with hidesContacts %s", (rate, order, hidesContacts) => {
        beforeEach(() => {
            world.dispose();
            world = new World({ hidesContacts });
        });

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
            const tyresThat = (kind) => new Set(events.filter((event) => event.kind === kind).map(({ node }) => node));
            const tyres = new Set(car.wheels.map((wheel) => wheel.transformNode));
            const drive = (seconds, steer) => {
                events = [];
                run(seconds, rate, steer);
                expect(
                    events.filter(
                        ({ kind, state, tags, node }) =>
                            state || tags.includes("tyre") === (kind === "hit") || !tyres.has(node),
                    ).length,
                ).toBe(0);
            };
            drive(0.5);
            expect(story()).toEqual([]);
            car.drive(6);
            drive(10, () => car.steer(world.time > 6 && world.time < 9 ? 0.08 * Math.sin(2.1 * (world.time - 6)) : 0));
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
    });
}
