import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FoleyDatabase, SetSurface } from "../../src/index.js";
import { coverageOf } from "../../src/inspector/coverage/grid.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";

const clips = [{ synth: { model: "step" }, variants: 1 }];
const layers = [
    new FoleyDatabase({ steps: [{ surface: "Wood", state: "run", clips }] }),
    new FoleyDatabase({
        surfaces: { stone: { fallback: true } },
        steps: [
            { surface: "wood", clips },
            { surface: "stone", clips },
        ],
        slides: [{ state: "hinge", clips }],
    }),
];

test.each([
    ["wood", "step", "run", 0, "own"],
    ["wood", "step", "walk", 1, "own"],
    ["wood.oak", "step", "run", 0, "fallback"],
    ["lava", "step", "walk", 1, "fallback"],
    [undefined, "step", "walk", 1, "fallback"],
    ["wood", "slide", "hinge", 1, "fallback"],
    ["wood", "hit", undefined, -1, "none"],
])("the cell of %s, %s, %s is served by layer %i as %s", async (surface, kind, state, layer, fit) => {
    const { world } = await openStudioAsync({ databases: layers, builtInSounds: false });
    const { lines } = coverageOf(diagnosticsOf(world.scene), ["Lava", "wood.oak"]);
    const { cells } = lines.find((line) => line.surface === surface);
    const cell = cells.find((each) => each.kind === kind && each.state === state);
    expect([layers.indexOf(cell.set?.database), cell.fit]).toEqual([layer, fit]);
});

test("solid colliders without a surface are listed until they get one, and a character's capsule is not", async () => {
    const { world, foley } = await openStudioAsync();
    const [wall, , sensor] = ["block", "crate", "sensor"].map((name) =>
        world.addBox(name, vector(1, 1, 1), vector(), {}),
    );
    sensor.shape.isTrigger = true;
    world.addNode("marker", vector());
    new PhysicsCharacterController(vector(0, 5, 0), { capsuleHeight: 1.8, capsuleRadius: 0.3 }, world.scene);
    const diagnostics = diagnosticsOf(world.scene);
    expect(foley.audit().map(({ node }) => node.name)).toEqual(["block"]);
    SetSurface(wall.transformNode, "Lava");
    expect([foley.audit(), diagnostics.surfacesInScene()]).toEqual([[], new Set(["lava", "wood"])]);
});
