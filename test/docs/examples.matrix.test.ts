import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { blocksOf, PAGES } from "./pages.js";

const FOLDER = "out/examples";

/** What the examples take the game to have already. */
const GAME = `
import type * as B from "@babylonjs/core/index.js";
import type * as F from "babylon-foley";
declare global {
    const CreateFoleyAsync: typeof F.CreateFoleyAsync, SetSurface: typeof F.SetSurface;
    const FootstepBehavior: typeof F.FootstepBehavior, FoleyZoneBehavior: typeof F.FoleyZoneBehavior;
    const foley: F.Foley, footsteps: F.FootstepBehavior, database: F.FoleyDatabase;
    const ParticleSystem: typeof B.ParticleSystem;
    const scene: B.Scene, camera: B.FreeCamera, audioEngine: B.AudioEngineV2, controller: B.PhysicsCharacterController;
    const crate: B.Mesh, floor: B.Mesh, door: B.Mesh, barrel: B.Mesh, terrain: B.Mesh, puddle: B.Mesh, underRoof: B.Mesh;
    const hero: B.TransformNode, leftFoot: B.TransformNode, tower: B.TransformNode, car: B.TransformNode;
    const animationGroups: B.AnimationGroup[], walk: B.AnimationGroup, swim: B.AnimationGroup;
    const leafTexture: B.Texture, bootMaterial: B.StandardMaterial, hashedUrls: Record<string, string>;
}`;

const run = (...parameters) => {
    try {
        return execFileSync(process.execPath, parameters, { encoding: "utf8" });
    } catch (error) {
        throw new Error(error.stdout + error.stderr, { cause: error });
    }
};

beforeAll(() => {
    rmSync(FOLDER, { recursive: true, force: true });
    mkdirSync(FOLDER, { recursive: true });
});

test("every TypeScript example compiles", () => {
    const examples = PAGES.flatMap((page) =>
        blocksOf(page, "ts").map((code, index) => [`${page.replace(/\W/g, "-")}-${index + 1}.ts`, code]),
    );
    examples.forEach(([name, code]) => writeFileSync(join(FOLDER, name), `${code}\nexport {};`));
    writeFileSync(join(FOLDER, "game.ts"), GAME);
    const config = { extends: "../../tsconfig.json", include: [".", "../../src/inspector/**/*.d.ts"] };
    writeFileSync(join(FOLDER, "tsconfig.json"), JSON.stringify(config));
    expect(examples.length).toBeGreaterThan(20);
    expect(run("node_modules/typescript/bin/tsc", "--noEmit", "-p", FOLDER)).toBe("");
});

test("the example of offline rendering prints what it says it does", () => {
    const [example] = blocksOf("docs/testing.md", "ts");
    writeFileSync(join(FOLDER, "offline.mts"), example);
    const printed = run("--import", "tsx", join(FOLDER, "offline.mts")).trim().split("\n").at(-1);
    expect(example).toContain(`// ${printed}\n`);
});
