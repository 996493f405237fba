import { GRAVITY, vector } from "../support/world.js";
import { createStage, distinct } from "./stage.js";

export function testController(rates) {
    describe.each(rates)("a character controller at %i fps", (fps) => {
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
        test.each(fps < 30 ? [1.5, 3] : [1.5, 3, 4.5, 6])(
            "goes down stairs at %d m/s with no landing",
            async (speed) => {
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
            },
        );
    });
}
