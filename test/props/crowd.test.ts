// What holds for one prop while so many move that each gets less care. The contact scenes are scored in a crowd too.
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { RowFinder } from "../../src/babylon/havok/row-finder.js";
import { CreateFoleyAsync, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { cube, STATIC, vector, World } from "../support/world.js";
import { addCrowd } from "./pile.js";

let world;
let events;
let rate;

beforeEach(async () => {
    world = new World();
    events = [];
    rate = 60;
    addCrowd(world);
    (await CreateFoleyAsync(world.scene)).onEventObservable.add((event) => events.push(event));
});
afterEach(() => world.dispose());

function run(seconds) {
    for (let frame = 0; frame < seconds * rate; frame++) {
        world.step(1 / rate);
    }
}

/** Tosses a body that lies on the floor, and returns the surface that its landing names. */
function toss(body) {
    events.length = 0;
    body.setLinearVelocity(vector(0, 1, 0));
    run(0.3);
    return events.find(({ kind }) => kind === "hit").surface;
}

function addCrate() {
    world.addFloor();
    const crate = world.addBox("crate", cube(0.4), vector(0, 0.2, 0));
    run(0.1);
    return crate;
}

test.each([30, 60, 144])("at %i Hz a slide stops within 200 ms of rest", (hertz) => {
    rate = hertz;
    world.addFloor();
    // One for each step at which a pause may have begun.
    const boxes = Array.from({ length: 8 }, (_, index) =>
        world.addBox("box", cube(0.4), vector(0, 0.2, index), { velocity: vector(3, 0, 0), friction: 0 }),
    );
    run(0.5);
    const haltedAt = boxes.map((box) => {
        run(0.5 / rate);
        box.setLinearVelocity(vector());
        return world.time;
    });
    run(0.5);
    const delays = boxes.map(
        (box, index) =>
            events.find(({ node, phase }) => node === box.transformNode && phase === "stop").time - haltedAt[index],
    );
    expect(Math.min(...delays)).toBeGreaterThan(0);
    expect(Math.max(...delays)).toBeLessThan(0.2);
});

test("a roll takes up a new floor within 0.4 s", () => {
    SetSurface(world.addFloor().transformNode, (point) => (point.x < 2 ? "wood" : "carpet"));
    world.addBall("ball", 0.2, vector(0, 0.2, 0), { velocity: vector(2, 0, 0), spin: vector(0, 0, -10) });
    run(2);
    const starts = events.filter(({ phase }) => phase === "start");
    expect(starts.map(({ striker }) => striker)).toEqual(["wood", "carpet"]);
    expect(starts[1].position.x).toBeLessThan(2 + 2 * 0.4);
});

test("SetSurface counts at once, and a new name within two seconds", () => {
    const crate = addCrate();
    expect(toss(crate)).toBe("wood");
    SetSurface(crate.transformNode, "ice");
    expect(toss(crate)).toBe("ice");
    SetSurface(crate.transformNode, null);
    expect(toss(crate)).toBe("wood");
    crate.transformNode.name = "steel block";
    run(1.8);
    expect(toss(crate)).toBe("metal");
});

test("a behavior's surface counts at once", () => {
    const crate = addCrate();
    const behavior = new MovableSoundBehavior({ surface: "glass" });
    expect(toss(crate)).toBe("wood");
    crate.transformNode.addBehavior(behavior, true);
    expect(toss(crate)).toBe("glass");
    behavior.surface = "ice";
    expect(toss(crate)).toBe("ice");
});

test("a surface function is asked at every hit", () => {
    const crate = addCrate();
    const answers = ["glass", "stone"];
    SetSurface(crate.transformNode, () => answers[0]);
    expect(toss(crate)).toBe("glass");
    answers.shift();
    expect(toss(crate)).toBe("stone");
});

test("a body of two materials names the one that is struck", () => {
    const hammer = world.addBox("tool", cube(0.4), vector(0, 1, 0), { restitution: 1 });
    hammer.setGravityFactor(0);
    for (const [side, name] of [
        [-1, "wood"],
        [1, "steel"],
    ]) {
        const half = CreateBox("half", { width: 0.2, height: 0.4, depth: 0.4 }, world.scene);
        half.material = new StandardMaterial(name, world.scene);
        half.parent = hammer.transformNode;
        half.position.x = 0.1 * side;
        world.addBox("stop", cube(1), vector(side, 1, 0), { motion: STATIC });
    }
    const surfaces = [3, -3].map((speed) => {
        events.length = 0;
        hammer.setLinearVelocity(vector(speed, 0, 0));
        run(0.22);
        return events.find(({ kind }) => kind === "hit").surface;
    });
    expect(surfaces).toEqual(["metal", "wood"]);
});

test("bodies whose ids share a slot keep their own rows", () => {
    const rows = new RowFinder();
    const words = [0x4200, 0x4210, 0x4200 + 2 ** 21, -0x4200];
    words.forEach((word, row) => rows.set(word, row));
    expect(words.map((word) => rows.find(word))).toEqual([0, 1, 2, 3]);
    rows.delete(words[2]);
    expect([...words, 0x4220].map((word) => rows.find(word))).toEqual([0, 1, -1, 3, -1]);
});
