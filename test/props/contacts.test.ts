import { Logger } from "@babylonjs/core/Misc/logger.js";
import { jest } from "@jest/globals";

import * as library from "../../src/index.js";
import { BASIC_SCENES } from "./basic-scenes.js";
import { GAME_SCENES } from "./game-scenes.js";
import { JOINT_SCENES } from "./joint-scenes.js";
import { MECHANISM_SCENES } from "./mechanism-scenes.js";
import { createPile } from "./pile.js";
import { ROUGH_SCENES } from "./rough-scenes.js";
import { scoreContacts } from "./score-contacts.js";
import { SHAPE_SCENES } from "./shape-scenes.js";
import { TOY_SCENES } from "./toy-scenes.js";

const SETS = [
    ["everyday contacts", BASIC_SCENES, 3],
    ["every kind of shape", SHAPE_SCENES, 1],
    ["what games do to bodies and clocks", GAME_SCENES, 1],
    ["joints", JOINT_SCENES, 1],
    ["motors, dampers and ragdolls", MECHANISM_SCENES, 1],
    ["stacks, facets and slow frames", ROUGH_SCENES, 1],
    ["kerbs, corners and carts", TOY_SCENES, 1],
];

// The public observable's source warns, once for each scene.
beforeEach(() => jest.spyOn(Logger, "Warn").mockImplementation(() => {}));
afterEach(() => jest.restoreAllMocks());

test.each(
    SETS.flatMap(([name, scenes, variants]) => [
        [name, "in place", scenes, { variants }],
        [name, "from the public observable", scenes, { variants, hidesContacts: true }],
    ]),
)("hits and loops are right at 30, 60 and 144 Hz for %s, read %s", async (_, __, scenes, options) => {
    const score = await scoreContacts(library, scenes, options);
    expect(Logger.Warn.mock.calls.length > 0).toBe(!!options.hidesContacts);
    const notes = Object.entries(score.scenes).flatMap(([name, scene]) =>
        scene.notes.map((note) => `${name}: ${note}`),
    );
    const isWithinLimits = score.missed === 0 && score.falseHits <= 1 && score.loopRestarts <= 1;
    expect(isWithinLimits && score.errors + score.mislabelled + score.loopsLeftRunning === 0 ? [] : notes).toEqual([]);
    expect(score.trueHits).toBeGreaterThan(10);
    expect(score.levelErrorP95).toBeLessThan(0.5);
    expect(score.stateShare).toBeGreaterThan(0.997);
    const poor = Object.entries(score.scenes).filter(
        ([, scene]) => scene.levelErrorP95 > 4.5 || (scene.stateShare ?? 1) < 0.9,
    );
    expect(poor).toEqual([]);
});

test("a pile ends in the same place with and without Foley, and none of its bodies is taken for a joint", async () => {
    const [silent, heard] = [createPile(60), createPile(60)];
    const foley = await library.CreateFoleyAsync(heard.world.scene);
    const events = [];
    foley.onEventObservable.add((event) => events.push(event));
    for (const pile of [silent, heard]) {
        for (let frame = 0; frame < 180; frame++) {
            if (frame % 12 === 0) {
                pile.stir();
            }
            pile.world.step(1 / 60);
        }
    }
    expect(events.length).toBeGreaterThan(100);
    expect(events.filter((event) => event.state).length).toBe(0);
    expect(heard.checksum()).toBe(silent.checksum());
    silent.world.dispose();
    heard.world.dispose();
});
