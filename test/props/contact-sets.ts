import { Logger } from "@babylonjs/core/Misc/logger.js";
import { jest } from "@jest/globals";

import * as library from "../../src/index.js";
import { BASIC_SCENES } from "./basic-scenes.js";
import { GAME_SCENES } from "./game-scenes.js";
import { JOINT_SCENES } from "./joint-scenes.js";
import { MECHANISM_SCENES } from "./mechanism-scenes.js";
import { ROUGH_SCENES } from "./rough-scenes.js";
import { scoreContacts } from "./score-contacts.js";
import { SHAPE_SCENES } from "./shape-scenes.js";
import { TOY_SCENES } from "./toy-scenes.js";

/** Each has a name, its scenes, and how many variants of each the matrix plays. */
export const SETS = [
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

/** `options` are those of `scoreContacts`. */
export async function expectRightContacts(scenes, options) {
    const score = await scoreContacts(library, scenes, options);
    expect(Logger.Warn.mock.calls.length > 0).toBe(!!options.hidesContacts);
    const notes = Object.entries(score.scenes).flatMap(([name, scene]) =>
        scene.notes.map((note) => `${name}: ${note}`),
    );
    const isWithinLimits = score.missed === 0 && score.falseHits <= 1 && score.loopRestarts <= 1;
    expect(isWithinLimits && score.errors + score.mislabelled + score.loopsLeftRunning === 0 ? [] : notes).toEqual([]);
    expect(score.trueHits).toBeGreaterThan(options.rates ? 3 : 10);
    expect(score.levelErrorP95).toBeLessThan(0.5);
    expect(score.stateShare).toBeGreaterThan(0.997);
    const poor = Object.entries(score.scenes).filter(
        ([, scene]) => scene.levelErrorP95 > 4.5 || (scene.stateShare ?? 1) < 0.9,
    );
    expect(poor).toEqual([]);
}
