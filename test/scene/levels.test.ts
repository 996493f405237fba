import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { FoleyZoneBehavior, SetSurface } from "../../src/index.js";
import { createStage, distinct } from "../steps/stage.js";
import { vector } from "../support/world.js";
import { testEachLevelAt } from "./two-surfaces.js";

testEachLevelAt(60);

test.each([true, false])("a surface changed under a walker is heard at once (physics: %s)", async (physics) => {
    const stage = await createStage({ physics });
    const ground = stage.addGround("snow");
    const { walk } = stage.addWalker({ stride: 1 });
    expect(distinct(walk(1, 2), "surface")).toEqual(["snow"]);
    SetSurface(ground, "mud");
    expect(distinct(walk(1, 2), "surface")).toEqual(["mud"]);
});

test("of two walkers, only the one that spawns or teleports under a roof is dry", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    stage.foley.condition = "wet";
    CreateBox("shelter", { size: 4 }, stage.scene).addBehavior(new FoleyZoneBehavior({ condition: "dry" }), true);
    const walkers = [0, 30].map((x) => stage.addWalker({ mode: "manual" }, vector(x, 0, 0)));
    walkers.forEach(({ behavior }) => behavior.step());
    walkers.forEach(({ node }) => (node.position.x = 30 - node.position.x));
    walkers.forEach(({ behavior }) => behavior.step());
    expect(stage.events.map((step) => step.condition)).toEqual(["dry", "wet", "wet", "dry"]);
});
