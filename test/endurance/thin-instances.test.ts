import { SetSurface } from "../../src/index.js";
import { createStage } from "../steps/stage.js";
import { STATIC, vector } from "../support/world.js";

test("a walker steps through thin-instanced bodies that its filter refuses", async () => {
    const stage = await createStage();
    const ground = stage.addGround("wood");
    const tufts = [0.5, 1, 1.5, 2, 2.5].map((x) => vector(x, 0, 0));
    SetSurface(stage.world.addInstancedCubes("tufts", 0.5, tufts, { motion: STATIC }).transformNode, "grass");
    const steps = stage.addWalker({ groundFilter: (node) => node === ground }).walk(2, 1.4);
    expect(steps.length).toBeGreaterThan(2);
    expect(new Set(steps.map((step) => step.surface))).toEqual(new Set(["wood"]));
});
