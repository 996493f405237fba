import { POOL, roomAt } from "../../playground/kit/house/plan.js";
import { vector } from "../support/world.js";
import { openHouseAsync } from "./house.js";

let house;
beforeAll(async () => (house = await openHouseAsync()));
beforeEach(() => {
    house.press("R");
    house.wait(1);
    house.events.length = 0;
});
afterEach(() => expect(house.errors.splice(0)).toEqual([]));
afterAll(() => house.world.dispose());

const roomOf = (node) => roomAt(node.position).name;
const mood = () => /The guard is (\w+)/.exec(house.read("#status"))?.[1];
const stepsOf = (node) => house.events.filter((event) => event.kind === "step" && event.node === node);

function useDoor() {
    house.press("E");
    house.wait(0.8);
}

function enterHall() {
    house.go("tiptoe", [0, -1.5]);
    useDoor();
    house.go("tiptoe", [0, 1]);
}

test("a thief who times the guard's beat takes the key and the cup, and wins", () => {
    const { go, until, wait, send, lookAt, read, foley, thief, guard } = house;
    const untilHallIsClear = () => until(() => roomOf(guard) === "parlour" && guard.position.x < -3.5);
    enterHall();
    go("tiptoe", [3, 1]);
    go("walk", [9, 1], [9, 3]);
    go("walk", [5.5, 6]);
    useDoor();
    go("tiptoe", [3, 6], [-0.6, 6]);
    expect([roomOf(thief), read("#status")]).toEqual(["bedroom", expect.stringMatching(/^2 of 3/)]);
    const bedroomDecay = foley.acoustics.room.decay[1];

    go("tiptoe", [3, 6], [5, 6], [9, 3], [9, 1], [5, 1]);
    untilHallIsClear();
    go("walk", [1, 1], [1, 11]);
    useDoor();
    go("tiptoe", [3.7, 11]);
    useDoor();
    go("walk", [9, 11], [9, 9]);
    go("walk", [5, 2.5]);
    wait(1);
    const isHeadUnder = () => house.scene.activeCamera.target.y < POOL.level;
    expect([read("#status"), isHeadUnder()]).toEqual([expect.stringMatching(/^2 of 3/), false]);
    lookAt(5, POOL.bottom, 0.7);
    send("keydown", "KeyW");
    until(() => read("#status").startsWith("3 of 3"), 5);
    send("keyup", "KeyW");
    expect(isHeadUnder()).toBe(true);
    until(() => !isHeadUnder(), 5);
    expect(foley.acoustics.room.decay[1]).toBeGreaterThan(2 * bedroomDecay);

    go("walk", [9, 9], [9, 11]);
    go("tiptoe", [3.7, 11]);
    const steps = stepsOf(thief).map(({ state, surface, condition }) => `${state} ${surface} ${condition}`);
    expect(steps).toEqual(
        expect.arrayContaining([
            expect.stringMatching(/^wade water/),
            expect.stringMatching(/^swim water/),
            "walk stone wet",
        ]),
    );
    untilHallIsClear();
    useDoor();
    go("walk", [1, 11]);
    go("run", [0, 2], [0, -1]);
    expect(read("#banner")).toMatch(/^You got away/);
});

test("the front door is in reach from the start, and the porch leads out to a lawn, where no door is", () => {
    const { go, read, scene, thief } = house;
    const door = scene.getMeshByName("door");
    useDoor();
    expect([door.position.z > 0.5, read("#banner")]).toEqual([true, ""]);
    go("tiptoe", [0, -7]);
    useDoor();
    expect([stepsOf(thief).at(-1).surface, read("#banner")]).toEqual(["grass", "No door is in reach."]);
});

test("the arrow keys look round, and do not walk", () => {
    const { send, wait, scene, thief } = house;
    const start = thief.position.clone();
    ["ArrowRight", "ArrowUp"].forEach((code) => send("keydown", code));
    wait(0.5);
    ["ArrowRight", "ArrowUp"].forEach((code) => send("keyup", code));
    const { x, y } = scene.activeCamera.getDirection(vector(0, 0, 1));
    expect(Math.min(x, y)).toBeGreaterThan(0.3);
    expect(thief.position.subtract(start).length()).toBeLessThan(0.05);
});

test("a thief who runs to the locked cellar is heard, seen and caught, and cannot move until a restart", () => {
    const { go, until, wait, press, send, lookAt, read, thief } = house;
    enterHall();
    go("run", [-1, 9], [1, 11]);
    expect([mood(), read("#banner")]).toEqual(["investigating", "Locked. The key is upstairs."]);
    useDoor();
    lookAt(5, 1.6, 11);
    send("keydown", "KeyW");
    until(() => mood() === "chasing", 15);
    until(() => read("#banner").startsWith("The guard caught you"), 5);
    expect(roomOf(thief)).toBe("hall");

    lookAt(1, 1.6, 0);
    wait(0.5);
    const caughtAt = thief.position.clone();
    wait(1);
    send("keyup", "KeyW");
    expect(thief.position.subtract(caughtAt).length()).toBeLessThan(0.1);
    press("R");
    wait(0.1);
    expect([read("#banner"), roomOf(thief), mood()]).toEqual(["", "porch", "patrolling"]);
});

test("a thrown bottle breaks, and the guard goes to look and then returns to his beat", () => {
    const { until, press, lookAt, go, events, read, guard } = house;
    go("tiptoe", [0, -1.5]);
    useDoor();
    lookAt(0, 1.6, 9);
    press("F");
    until(() => events.some(({ state }) => state === "break"), 3);
    const smashes = events.filter(({ state }) => state === "break");
    expect(smashes.map(({ surface }) => surface)).toEqual(["glass"]);
    useDoor();
    expect(read("#status")).toContain("Bottles: 2. The guard is investigating");
    until(() => guard.position.subtract(smashes[0].position).length() < 1.5, 20);
    until(() => mood() === "patrolling", 10);
});

test("a shot breaks a bottle, and rings on the guard's armour", () => {
    const { until, press, lookAt, events, guard } = house;
    enterHall();
    lookAt(-1.65, 1, 5.6);
    press("Q");
    const hits = () => events.filter(({ kind }) => kind === "hit");
    expect(hits().map(({ surface, state, striker }) => [surface, state ?? striker])).toEqual(
        expect.arrayContaining([
            ["glass", "bullet"],
            ["glass", "break"],
        ]),
    );
    until(() => mood() === "chasing", 20);
    lookAt(guard.position.x, 1.2, guard.position.z);
    events.length = 0;
    press("Q");
    expect(hits().map(({ surface, other }) => [surface, other.name])).toEqual([["metal", "guard"]]);
});

test("walls take most of the guard's steps, and of the thief's, only while acoustics is on", () => {
    const { until, press, foley, guard, go, wait } = house;
    until(() => stepsOf(guard).length > 0);
    const [step] = stepsOf(guard);
    const inHall = vector(0, 1.6, 5.5);
    const withWalls = foley.audibility(step, inHall);
    go("run", [-1.2, -1], [1.2, -1], [-1.2, -1]);
    expect(mood()).toBe("patrolling");

    press("T");
    const without = foley.audibility(step, inHall);
    go("run", [1.2, -1], [-1.2, -1]);
    wait(0.1);
    const moodWithout = mood();
    press("T");
    expect(moodWithout).toBe("investigating");
    expect(withWalls).toBeGreaterThan(0);
    expect(20 * Math.log10(without / withWalls)).toBeGreaterThan(10);
});
