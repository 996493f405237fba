import fc from "fast-check";

import { FoleyDatabase } from "../../src/sound/database/database.js";
import { Bank } from "../../src/sound/database/bank.js";

const stackOf = (...files) => new Bank(files.map((json) => new FoleyDatabase(json)));
const surfaces = {
    wood: { match: ["barrel"] },
    stone: { match: ["concrete", "mat01", "béton"] },
    grass: {},
    glass: {},
    sand: {},
    metal: {},
    "metal.sheet": {},
    Mud: { match: ["*bog*", "sw?mp"] },
};

test.each([
    ["Wood_Planks.001", "wood"],
    ["M_ConcreteFloor", "stone"],
    ["grass-large", "grass"],
    ["PBRWood", "wood"],
    ["WOOD02", "wood"],
    ["Sol_Be\u0301ton", "stone"],
    ["Mat01_floor", "stone"],
    ["peatbogs", "Mud"],
    ["Old_Swamp", "Mud"],
    ["MetalSheet_2", "metal.sheet"],
    ["Barrel_Metal", "metal"],
    ["Bog_Grass", "grass"],
    ["Sand_With_Grass", "sand"],
    ["Glasses_Case", undefined],
    ["Sandbox", undefined],
    ["Mat02", undefined],
    ["", undefined],
])("the name %j suggests %s", (name, surface) => {
    expect(stackOf({ surfaces }).matchSurface(name)?.surface).toBe(surface);
});

test("an earlier layer wins", () => {
    const stack = stackOf({}, { surfaces });
    expect(stack.matchSurface("Metal_Sheet").surface).toBe("metal.sheet");
    stack.databases[0].update({ surfaces: { cloth: { match: ["she*"] } } });
    expect(new Bank(stack.databases).matchSurface("Metal_Sheet")).toEqual({ surface: "cloth", pattern: "she*" });
});

test("a row introduces a new surface, but does not change what a declared one matches", () => {
    const stack = stackOf({ steps: [{ surface: "marble" }, { surface: "metal" }] }, { surfaces });
    expect(stack.matchSurface("Marble_01").surface).toBe("marble");
    expect(stack.matchSurface("Metal_Sheet").surface).toBe("metal.sheet");
});

test("patterns are not regular expressions, and many stars still give an answer", () => {
    const stack = stackOf({ surfaces: { x: { match: ["(q|r)*", `${"*a".repeat(40)}*b`] } } });
    expect(stack.matchSurface("qq")).toBeNull();
    expect(stack.matchSurface("a".repeat(2000))).toBeNull();
});

test("a glob matches what the equivalent regular expression does", () => {
    const text = (letters) => fc.string({ unit: fc.constantFrom(...letters), minLength: 1, maxLength: 6 });
    const property = fc.property(text("ab*?"), text("ab"), (glob, name) => {
        const expected = new RegExp(`^${glob.replaceAll("?", ".").replaceAll("*", ".*")}$`).test(name);
        expect(stackOf({ surfaces: { x: { match: [glob] } } }).matchSurface(name) !== null).toBe(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
});
