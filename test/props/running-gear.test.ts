import { looksLikeWheel } from "../../src/features/joints/running-gear.js";
import { vector } from "../support/world.js";

describe.each([
    ["metres", 1],
    ["centimetres", 100],
    ["millimetres", 1000],
])("in a scene in %s", (_, unitsPerMeter) => {
    test.each([
        ["a disc", true, [0.35, 0.08, 0.35]],
        ["a disc with facets", true, [0.04, 0.095, 0.1]],
        ["a plank", false, [0.02, 0.09, 0.3]],
        ["a rod", false, [0.5, 0.06, 0.06]],
    ])("%s looks like a wheel: %s", (__, isWheel, halfSides) => {
        const halfSize = vector(...halfSides).scale(unitsPerMeter);
        const hull = { body: { roundness: "unknown", motion: { halfSize } } };
        expect(looksLikeWheel(hull, { body: { isDynamic: true } })).toBe(isWheel);
    });
});
