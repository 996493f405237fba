import { FootstepBehavior } from "../../src/index.js";
import { between, levelAt, onset, tone } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { createStage, distinct } from "./stage.js";
import { testUnevenMoves } from "./uneven-cases.js";

const gaps = (events) => events.slice(1).map((event, index) => event.time - events[index].time);

test.each([false, true])("feet alternate, left first, a stride apart (right-handed: %s)", async (rightHanded) => {
    const stage = await createStage({ rightHanded });
    const steps = stage.addWalker({ stride: 0.8 }).walk(4, 1.2);
    const left = rightHanded ? -1 : 1;
    expect(steps.map((step) => Math.sign(step.position.z) * left)).toEqual([1, -1, 1, -1, 1, -1]);
    expect(steps[5].position.x - steps[0].position.x).toBeCloseTo(4, 1);
});

test("the default stride grows with speed, so that a sprint is not a rattle", async () => {
    const stage = await createStage();
    const walker = stage.addWalker();
    expect(walker.walk(10, 1.4)).toHaveLength(19);
    expect(walker.walk(10, 8).length).toBeLessThan(40);
});

test.each([15, 60, 144])("a change of pace does not upset an interval at %i fps", async (fps) => {
    const stage = await createStage({ fps });
    const walker = stage.addWalker({ mode: "interval", interval: 0.37 });
    const steps = [1, 6, -2, 0.8, 4].flatMap((speed) => walker.walk(2, speed));
    expect(steps).toHaveLength(27);
    for (const gap of gaps(steps)) {
        expect(Math.abs(gap - 0.37)).toBeLessThan(1 / fps);
    }
    walker.walk(0.4, 0);
    expect(walker.walk(2, 0)).toEqual([]);
});

test.each([30, 60, 144])("the first step from a stand has the pace's state at %i fps", async (fps) => {
    const stage = await createStage({ fps });
    const walker = stage.addWalker({ mode: "interval" });
    const firsts = [1.5, 3.5, 2.2, 6].map((speed) => (walker.walk(1, 0), walker.walk(1, speed)[0].state));
    expect(firsts).toEqual(["walk", "run", "walk", "run"]);
});

test("a triggered step takes its walker's striker, unless it has its own", async () => {
    const { foley, addWalker } = await createStage();
    const { node } = addWalker({ mode: "manual", striker: "boot" });
    const trigger = (more) => foley.trigger({ kind: "step", surface: "wood", position: vector(), node, ...more });
    expect([trigger({}).striker, trigger({ striker: "paw" }).striker]).toEqual(["boot", "paw"]);
    expect(trigger({}).sounds).toHaveLength(1);
});

describe("loop mode", () => {
    const clips = [{ synth: { model: "slide" } }];
    const databases = [{ version: 1, steps: ["wood", "gravel"].map((surface) => ({ surface, loop: true, clips })) }];
    const phases = (events) => events.map((event) => `${event.phase} ${event.surface}`);

    test("starts once, runs through turns and changes of pace, and stops with the walker", async () => {
        const stage = await createStage({ databases });
        stage.addGround("wood");
        const walker = stage.addWalker({ mode: "loop" });
        expect(phases([1, 5, -1].flatMap((speed) => walker.walk(1, speed)))).toEqual(["start wood"]);
        expect(phases(walker.walk(0.3, 0))).toEqual(["stop wood"]);
    });

    test.each([30, 60, 144])("takes the row of each pace, from the first stride on, at %i fps", async (fps) => {
        const steps = ["walk", "run"].map((state) => ({ state, loop: true, clips }));
        const stage = await createStage({ fps, databases: [{ version: 1, steps }] });
        const walker = stage.addWalker({ mode: "loop" });
        const events = [0, 5, 1, 0].flatMap((speed) => walker.walk(1, speed));
        const expected = ["start run", "stop run", "start walk", "stop walk"];
        expect(events.map((event) => `${event.phase} ${event.state}`)).toEqual(expected);
    });

    test("changes with a lasting surface, and repeats a row that is no loop", async () => {
        const stage = await createStage({ databases });
        stage.addGround("wood", { to: 2 });
        stage.addGround("gravel", { from: 2, to: 4 });
        stage.addGround("stone", { from: 4 });
        const events = stage.addWalker({ mode: "loop" }).walk(3, 2);
        const expected = ["start wood", "stop wood", "start gravel", "stop gravel", "once stone", "once stone"];
        expect(phases(events).sort()).toEqual(expected.sort());
    });

    test.each([
        ["disabled", ({ behavior }) => (behavior.enabled = false)],
        ["removed", ({ node, behavior }) => node.removeBehavior(behavior)],
        ["disposed", ({ node }) => node.dispose()],
    ])("stops when the walker is %s", async (_, end) => {
        const stage = await createStage({ databases });
        stage.addGround("wood");
        const walker = stage.addWalker({ mode: "loop" });
        walker.walk(1, 2);
        end(walker);
        walker.walk(1, 2);
        expect(phases(stage.events)).toEqual(["start wood", "stop wood"]);
    });
});

test("step() publishes at once, even before the first frame, and is all that manual mode does", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    const walker = stage.addWalker({ mode: "manual", striker: "boot" });
    const foot = stage.world.addNode("foot", vector(0.3, 0.1, 0.2));
    walker.behavior.step(foot);
    expect(stage.events.map((step) => [step.surface, step.striker, step.foot?.name])).toEqual([
        ["wood", "boot", "foot"],
    ]);
    expect(stage.events[0].position.equalsWithEpsilon(vector(0.3, 0, 0.2))).toBe(true);
    expect(walker.walk(2, 2)).toEqual([]);
});

test("step() sounds right after a teleport from the air to the ground", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    const walker = stage.addWalker({ mode: "manual" }, vector(0, 5, 0));
    walker.walk(0.5, 1);
    walker.node.position.y = 0;
    walker.behavior.step();
    expect(stage.states()).toEqual(["walk"]);
});

test("step() never doubles a detected step", async () => {
    const stage = await createStage();
    const walker = stage.addWalker({ stride: 1 });
    for (let stride = 0; stride < 6; stride++) {
        const lead = stride % 2 ? 0.2 : 0.4;
        walker.walk(lead, 2);
        walker.behavior.step();
        walker.walk(0.5 - lead, 2);
    }
    expect(stage.events).toHaveLength(6);
});

test("one walker's fault is told once and stops no other", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    const groundFilter = () => {
        throw new Error("bad filter");
    };
    stage.addWalker({ groundFilter });
    expect(stage.addWalker({ stride: 1 }).walk(2, 2)).toHaveLength(4);
    expect(stage.errors.splice(0).map((error) => error.message)).toEqual([expect.stringContaining("bad filter")]);
});

test("a row's lift sounds just after the other foot comes down, and makes no event", async () => {
    const studio = await openStudioAsync({
        seconds: 1,
        database: { steps: [{ clips: ["step.wav"], lift: { clips: ["lift.wav"] } }] },
        files: { "step.wav": tone(0.05, 400), "lift.wav": tone(0.05, 3000) },
    });
    const walker = studio.world.addNode("walker", vector());
    walker.addBehavior(new FootstepBehavior({ mode: "interval", interval: 0.6 }), true);
    const { mono } = await studio.finishAsync(() => (walker.position.x += 1 / 60));
    expect(studio.errors).toEqual([]);
    expect(studio.events).toHaveLength(2);
    const [first, second] = studio.events.map((event) => event.time);
    const afterSecond = between(mono, second + 0.08);
    expect(Math.abs(onset(afterSecond) - 0.03)).toBeLessThan(0.025);
    expect(levelAt(afterSecond, 3000)).toBeGreaterThan(10 * levelAt(afterSecond, 400));
    expect(levelAt(afterSecond, 3000)).toBeGreaterThan(10 * levelAt(between(mono, first, second), 3000));
});

testUnevenMoves([30]);

test.each(["interval", "loop"])("in %s mode, steps return after an infinite interval", async (mode) => {
    const stage = await createStage();
    const { behavior, walk } = stage.addWalker({ mode });
    behavior.interval = Infinity;
    walk(1, 1.4);
    expect(walk(2, 1.4)).toEqual([]);
    behavior.interval = 0.5;
    const steps = walk(2.2, 1.4);
    expect([steps.length, distinct(steps, "state")]).toEqual([4, ["walk"]]);
});
