import { OfflineAudioContext } from "node-web-audio-api";

// The Inspector's entry needs a browser.
import { RowsFromRecordings } from "../../src/inspector/database/file-names.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";
import { RATE } from "../support/signals.js";
import { World } from "../support/world.js";
import { playAsync } from "./game-783153e.js";

const world = new World();
let seen;
let main;
let bells;

beforeAll(async () => {
    animateByEngineTime(world.scene);
    const rig = createRig(world.scene, { skin: "rigid" });
    rig.root.name = "hero";
    rig.feet.forEach((foot, index) => (foot.name = `foot${index}`));
    // Each of the game's two nodes plays into a channel of its own.
    const context = new OfflineAudioContext(2, Math.round(2.8 * RATE), RATE);
    const merger = context.createChannelMerger(2);
    merger.connect(context.destination);
    const nodes = [context.createGain(), context.createGain()];
    nodes.forEach((node, channel) => node.connect(merger, 0, channel));
    seen = await playAsync({
        scene: world.scene,
        character: { root: rig.root, groups: [rig.walk], feet: ["foot0", "foot1"] },
        audio: { main: nodes[0], bells: nodes[1] },
        rowsFromRecordings: RowsFromRecordings,
        async runAsync(seconds, eachFrame) {
            for (let frame = 0; frame < seconds * 60; frame++) {
                eachFrame?.();
                world.step(1 / 60);
                await new Promise(setImmediate);
            }
        },
    });
    const rendered = await context.startRendering();
    [main, bells] = [0, 1].map((channel) => rendered.getChannelData(channel).slice());
});
afterAll(() => world.dispose());

describe("a game written for 783153e", () => {
    test("runs without an error, and reads back what it set", () => {
        expect(seen).toMatchObject({
            errors: [],
            hasAcoustics: [false, true],
            listeners: [["player 1", "player 2"], ["player 1"]],
            pool: [true, { decay: 2, volume: 0.5 }],
            forms: ["bar", "plate", "solid", "hollow", null],
            feet: ["foot0", "foot1"],
            outfits: ["cloth", "cloth", "leather", "chainmail", "armor", null],
            unnamed: [["Cube.014", "Material.001"]],
            acoustics: { strengths: [1, 0.5, 0] },
            categories: [[0.5, true], ...Array(3).fill([1, false])],
            rows: expect.arrayContaining([
                ["step", "gravel", 1],
                ["sound", "fanfare", 1],
            ]),
        });
    });

    test.each(["hit pewter daub", "hit splash water stone", "step walk daub"])("hears %s", (keys) => {
        const played = seen.events.filter(({ outcome }) => outcome === "played");
        expect(played.map((event) => event.keys)).toContain(keys);
    });

    test("strikes what a raycast and a pick met, and nothing for a miss", () => {
        expect(seen.strikes).toMatchObject([
            { keys: "hit daub bullet", nodes: [undefined, "side"], speed: 350 },
            { keys: "hit break daub metal", nodes: ["hero", "end"], speed: 5 },
            null,
        ]);
    });

    test("triggers hits by mass and instance, and pauses their category", () => {
        const [heavy, light, whilePaused] = seen.triggered;
        expect(heavy).toMatchObject({ instances: [2, 3], outcome: "played" });
        expect(light.intensity).toBeLessThan(heavy.intensity);
        expect(whilePaused.outcome).toBe("silent");
    });

    test("measures its room, and hears less through a wall", () => {
        const { decay, throughWall, withoutWall, asked } = seen.acoustics;
        expect(Math.min(...decay)).toBeGreaterThan(0.5);
        expect(throughWall).toBeGreaterThan(0);
        expect(throughWall).toBeLessThan(withoutWall / 3);
        expect(asked).toContain("side");
    });

    test("gets the bell, which it plays last, in one node and the rest in the other", () => {
        const onsetOf = (samples) => samples.findIndex((sample) => Math.abs(sample) > 1e-3) / RATE;
        expect(onsetOf(main)).toBeGreaterThanOrEqual(0);
        expect(onsetOf(main)).toBeLessThan(1);
        expect(onsetOf(bells)).toBeCloseTo(2.5, 1);
    });
});
