import { ANIMATED, euler, GRAVITY, STATIC, vector } from "../support/world.js";
import { createStage, distinct } from "./stage.js";

describe.each([15, 30, 60, 144])("a character controller at %i fps", (fps) => {
    test("walks and runs by speed, on the surface under it", async () => {
        const stage = await createStage({ fps });
        stage.addGround("wood", { to: 3 });
        stage.addGround("gravel", { from: 3 });
        const hero = stage.addCharacter({ stride: 1 });
        const walked = hero.walk(4, 1.5);
        expect(walked.map((step) => step.surface)).toEqual(["wood", "wood", "wood", "gravel", "gravel", "gravel"]);
        expect(distinct(walked, "state")).toEqual(["walk"]);
        for (const step of walked) {
            expect(step.position.y).toBeCloseTo(0, 2);
            expect(step.speed).toBeCloseTo(1.5, 1);
            expect(step.node).toBe(hero.node);
        }
        expect(distinct(hero.walk(2, 5).slice(1), "state")).toEqual(["run"]);
        hero.behavior.state = "sneak";
        expect(distinct(hero.walk(2, 1), "state")).toEqual(["sneak"]);
        expect(hero.walk(1, 0)).toEqual([]);
    });

    test("jumps once, is silent in the air, and lands at the speed of its fall", async () => {
        const stage = await createStage({ fps });
        stage.addGround("stone");
        const hero = stage.addCharacter();
        hero.walk(1, 3);
        hero.jump(5);
        const [jump, land, next] = hero.walk(2, 3);
        expect([jump.state, land.state, next.state]).toEqual(["jump", "land", "run"]);
        expect([jump.surface, land.surface]).toEqual(["stone", "stone"]);
        expect(land.time - jump.time).toBeGreaterThan(0.9);
        expect(Math.abs(land.speed - 5)).toBeLessThan(0.7);
    });

    test("keeps the ledge's surface up to the edge, then lands below without a jump", async () => {
        const stage = await createStage({ fps });
        stage.addGround("metal", { to: 2, top: 2 });
        stage.addGround("gravel");
        const hero = stage.addCharacter({ stride: 0.1 }, vector(0, 2, 0));
        const events = hero.walk(4, 1);
        const landing = events.findIndex((event) => event.state === "land");
        expect(distinct(events.slice(0, landing), "surface")).toEqual(["metal"]);
        expect(distinct(events.slice(landing), "surface")).toEqual(["gravel"]);
        expect(stage.states().filter((state) => state !== "walk")).toEqual(["land"]);
        expect(Math.abs(events[landing].speed - Math.sqrt(2 * GRAVITY * 2))).toBeLessThan(1);
    });

    test.each([1, 4])("lands from a drop of 0.6 m at %d m/s", async (speed) => {
        const stage = await createStage({ fps });
        stage.addGround("metal", { to: 1, top: 0.6 });
        stage.addGround("gravel");
        stage.addCharacter({ runSpeed: 9 }, vector(0, 0.6, 0)).walk(3, speed);
        expect(stage.states().filter((state) => state !== "walk")).toEqual(["land"]);
    });

    test("lands from a ledge of 1 m, also beyond a kerb at its foot", async () => {
        const stage = await createStage({ fps });
        stage.addGround("metal", { to: 1, top: 1 });
        stage.addGround("stone", { to: 2, top: 0.15 });
        stage.addGround("gravel");
        stage.addCharacter({ runSpeed: 9 }, vector(0, 1, 0)).walk(2, 4);
        expect(stage.states().filter((state) => state !== "walk")).toEqual(["land"]);
    });

    // At 15 fps a sprint passes over stairs between frames, and ends in a landing.
    test.each(fps < 30 ? [1.5, 3] : [1.5, 3, 4.5, 6])("goes down stairs at %d m/s with no landing", async (speed) => {
        const stage = await createStage({ fps });
        stage.addGround("wood", { to: 1 });
        for (let stair = 1; stair <= 12; stair++) {
            const from = 0.7 + 0.3 * stair;
            stage.addGround("wood", { from, to: stair < 12 ? from + 0.3 : 50, top: -0.18 * stair });
        }
        const hero = stage.addCharacter({ stride: 0.75, runSpeed: 9 });
        const events = hero.walk(9 / speed, speed);
        expect(distinct(events, "state")).toEqual(["walk"]);
        expect(events.length).toBeGreaterThanOrEqual(11);
        expect(hero.node.position.y).toBeLessThan(-2);
    });
});

test("a controller climbs stairs with no jump", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    for (let stair = 1; stair <= 10; stair++) {
        stage.addGround("wood", { from: 1 + 0.3 * stair, top: 0.18 * stair });
    }
    const hero = stage.addCharacter({ runSpeed: 99 });
    hero.controller.maxStepHeight = 0.3;
    expect(distinct(hero.walk(4, 2), "state")).toEqual(["walk"]);
    expect(hero.node.position.y).toBeGreaterThan(1.7);
});

test("a controller steps on a slope, with the slope's normal", async () => {
    const stage = await createStage();
    stage.world.addBox("slope", vector(60, 0.01, 20), vector(), { motion: STATIC, rotation: euler(0, 0, 0.6) });
    const hero = stage.addCharacter({}, vector(0, 0.1, 0));
    const events = hero.walk(3, 2);
    expect(distinct(events, "state")).toEqual(["walk"]);
    expect(events.at(-1).normal.y).toBeCloseTo(Math.cos(0.6), 2);
});

test("a controller is silent riding a platform, and keeps its rhythm walking on it", async () => {
    const stage = await createStage();
    const platform = stage.addGround("metal", { motion: ANIMATED });
    platform.physicsBody.setLinearVelocity(vector(2, 0.5, 0));
    const hero = stage.addCharacter({ stride: 1 });
    expect(hero.walk(3, 0)).toEqual([]);
    expect(hero.node.position.x).toBeGreaterThan(5);
    const steps = hero.walk(4, 1.5);
    expect(steps).toHaveLength(6);
    expect(steps.at(-1).speed).toBeCloseTo(1.5, 1);
});

test("a teleported controller neither steps nor lands", async () => {
    const stage = await createStage();
    stage.addGround("wood", { to: 10 });
    stage.addGround("stone", { from: 10, top: -20 });
    const hero = stage.addCharacter({ mode: "interval" });
    hero.walk(0.5, 0);
    hero.controller.setPosition(vector(30, -19.05, 0));
    expect(hero.walk(1, 0)).toEqual([]);
    expect(distinct(hero.walk(1, 1), "surface")).toEqual(["stone"]);
});

test("a controller pushing at a wall steps only with a desiredSpeed", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    stage.world.addBox("wall", vector(1, 5, 20), vector(0.95, 2, 0), { motion: STATIC });
    const hero = stage.addCharacter({ stride: 1 });
    expect(hero.walk(2, 2)).toEqual([]);
    hero.behavior.desiredSpeed = 2;
    expect(hero.walk(2, 2).map((step) => step.speed)).toEqual([2, 2, 2, 2]);
});

test("level walking casts far fewer rays than frames, and standing casts none", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    const hero = stage.addCharacter();
    hero.walk(1, 0);
    const engine = stage.scene.getPhysicsEngine();
    const cast = engine.raycastToRef.bind(engine);
    let rays = 0;
    engine.raycastToRef = (...args) => (rays++, cast(...args));
    hero.walk(2, 0);
    expect(rays).toBe(0);
    hero.walk(10, 1.4);
    expect(rays).toBeGreaterThan(0);
    expect(rays).toBeLessThan(60);
});
