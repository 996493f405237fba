import { surfaceAndConditionAt } from "../../src/scene/precedence.js";
import { vector } from "../support/world.js";

const ZONE = { surface: { name: "mud" }, condition: "icy" };
const spot = { node: {}, point: vector() };

test.each([
    ["ground outside zones", null, spot, null, "wood", "wet"],
    ["ground in a zone", ZONE, spot, null, "mud", "icy"],
    ["ground in a zone with only a condition", { condition: "icy" }, spot, null, "wood", "icy"],
    ["ground in a zone with only a surface", { surface: ZONE.surface }, spot, null, "mud", "wet"],
    ["nothing in a zone", ZONE, { ...spot, node: null }, null, "mud", "icy"],
    ["a prop in a zone", ZONE, { ...spot, isMover: true }, null, "wood", "icy"],
    ["a node with no point", ZONE, { node: {} }, null, "wood", "wet"],
    ["ground under a walker with its own condition", ZONE, spot, "dry", "mud", "dry"],
])("the surface and condition of %s", (_, zone, touched, ownCondition, name, condition) => {
    const world = { surfaces: { zonesAt: () => zone, find: () => ({ name: "wood" }) }, condition: () => "wet" };
    expect(surfaceAndConditionAt(world, touched, ownCondition)).toEqual({ surface: { name }, condition });
});
