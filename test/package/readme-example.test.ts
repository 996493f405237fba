import { execFileSync } from "node:child_process";
import { copyFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const INSTALL_TIMEOUT_MS = 400_000;

let project;
let events;

const run = (cwd, command, ...parameters) => execFileSync(command, parameters, { cwd, encoding: "utf8" });

function installTarball() {
    run(".", "npm", "pack", "--loglevel=error", "--pack-destination", project);
    const [tarball] = readdirSync(project);
    const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
    const babylon = ["@babylonjs/core", "@babylonjs/havok", "@babylonjs/loaders", "babylonjs-gltf2interface"].map(
        (name) => `${name}@${devDependencies[name]}`,
    );
    writeFileSync(join(project, "package.json"), JSON.stringify({ private: true, type: "module" }));
    run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`, ...babylon);
}

function runFirstExample() {
    const [, example] = /```ts\n(.*?)```/s.exec(readFileSync("README.md", "utf8"));
    copyFileSync("test/package/game.js", join(project, "game.js"));
    copyFileSync("assets/character.glb", join(project, "character.glb"));
    writeFileSync(
        join(project, "main.js"),
        `import { writeFileSync } from "node:fs";
        import { animationGroups, controller, crate, hero, play, scene } from "./game.js";
        ${example}
        writeFileSync("events.json", JSON.stringify(play(foley, 4.25)));`,
    );
    run(project, process.execPath, "main.js");
    return JSON.parse(readFileSync(join(project, "events.json"), "utf8"));
}

beforeAll(() => {
    project = mkdtempSync(join(tmpdir(), "babylon-foley-"));
    installTarball();
    events = runFirstExample();
}, INSTALL_TIMEOUT_MS);

afterAll(() => rmSync(project, { recursive: true, force: true }));

describe("the README's first example, on the packed tarball in an empty project", () => {
    test("a crate dropped from 2 m hits once, as wood, at the speed of its fall", () => {
        const hits = events.filter(({ kind }) => kind === "hit");
        expect(hits).toMatchObject([{ node: "prop", surface: "wood" }]);
        expect(hits[0].speed).toBeCloseTo(Math.sqrt(2 * 9.81 * 2), 0);
    });

    test("the hero steps twice a second on the floor's stone", () => {
        const steps = events.filter(({ kind }) => kind === "step");
        // The clip starts on a footfall, which may or may not count.
        expect([8, 9]).toContain(steps.length);
        expect(steps).toMatchObject(steps.map(() => ({ node: "hero", surface: "stone" })));
    });
});
