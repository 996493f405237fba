import { ANIMATED, euler, STATIC, vector } from "../support/world.js";
import { testController } from "./controller-cases.js";
import { createStage, distinct } from "./stage.js";

testController([60]);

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
