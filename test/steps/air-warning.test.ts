import { Logger } from "@babylonjs/core/Misc/logger.js";

import { vector } from "../support/world.js";
import { createStage } from "./stage.js";

// The stage fails a test in which anything reaches `onErrorObservable`.
const realWarn = Logger.Warn;
let warnings;
beforeEach(() => {
    warnings = [];
    Logger.Warn = (message) => warnings.push(message);
});
afterEach(() => {
    Logger.Warn = realWarn;
});

test("a walker whose origin is its middle gets one warning, whose advice works", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    const { walk, behavior } = stage.addWalker({}, vector(0, 0.9, 0));
    expect(walk(10, 1.4)).toEqual([]);
    expect(warnings).toEqual([
        expect.stringMatching(/"walker" is always in the air.* 0.90 m above "block".*footOffset/),
    ]);
    behavior.footOffset = 0.9;
    expect(walk(3, 1.4).length).toBeGreaterThan(3);
});

test("a controller whose filter refuses its ground is told so", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    stage.addCharacter({ groundFilter: () => false }).walk(5, 1.4);
    expect(warnings).toEqual([expect.stringMatching(/"hero" is always in the air.*no ground.*groundFilter/)]);
});

test("a long fall from a spawn, a flight after a walk, and a disabled walker get none", async () => {
    const stage = await createStage();
    stage.addGround("wood");
    const diver = stage.addWalker({}, vector(0, 30, 0)).node;
    const flier = stage.addWalker({}, vector(5, 0, 0)).node;
    const hovering = stage.addWalker({ enabled: false }, vector(9, 5, 0)).behavior;
    stage.run(0.1);
    stage.run(8, (seconds) => {
        diver.position.y = Math.max(0, diver.position.y - 5 * seconds);
        flier.position.y = Math.min(3, flier.position.y + 2 * seconds);
    });
    expect(warnings).toEqual([]);
    hovering.enabled = true;
    stage.run(4);
    expect(warnings).toHaveLength(1);
});
