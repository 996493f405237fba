// What must hold of the package, however it was installed.
import { existsSync } from "node:fs";

import { Visit } from "../browser/harness/visit.js";
import { WebKitVisit } from "../browser/harness/webkit.js";
import { CHARACTER, Project } from "./project.js";

const INSTALL_TIMEOUT_MS = 600_000;
const WALK_CYCLES = 3.25;

const TYPED_GAME = `
    import { ShowFoleyInspector } from "babylon-foley/inspector";
    declare const scene: import("@babylonjs/core/scene.js").Scene;
    declare const crate: import("@babylonjs/core/Meshes/mesh.js").Mesh;
    declare const hero: import("@babylonjs/core/Meshes/transformNode.js").TransformNode;
    declare const controller: import("@babylonjs/core/Physics/v2/characterController.js").PhysicsCharacterController;
    declare const animationGroups: import("@babylonjs/core/Animations/animationGroup.js").AnimationGroup[];`;
const MISTAKES = `
    // @ts-expect-error
    foley.volume = "loud";
    // @ts-expect-error
    ShowFoleyInspector(crate);`;

async function inChromium(site, options, use) {
    const visit = await Visit.open(site, options);
    try {
        const result = await use(visit);
        expect([...visit.errors, ...visit.foreignRequests]).toEqual([]);
        return result;
    } finally {
        await visit.close();
    }
}

async function unlockAsync(visit) {
    await visit.until(() => Boolean(window.game));
    expect(await visit.evaluate(() => window.takesFromWorker)).toBeGreaterThan(0);
    await visit.click(10, 10);
    await visit.until(() => window.audioTap.context.state === "running" && window.audioTap.recordedUntil);
}

/** Returns the events of the drop and of the walk. Each must reach the speakers, after silence. */
async function hearAsync(visit) {
    await unlockAsync(visit);
    expect(await visit.evaluate(() => window.audioTap.lastSoundAt)).toBe(0);
    const drop = await visit.evaluate(() => window.game.dropAsync());
    const dropEnd = await visit.until(() => {
        const { recordedUntil, lastSoundAt } = window.audioTap;
        return recordedUntil > lastSoundAt + 0.5 && lastSoundAt;
    });
    const walk = await visit.evaluate((...act) => window.game.walkAsync(...act), CHARACTER.clip, WALK_CYCLES);
    await visit.until((since) => window.audioTap.lastSoundAt > since, dropEnd);
    return [drop, walk];
}

const hearInChromium = (site) => inChromium(site, { isRecorded: false }, hearAsync);

async function hearInWebKit(site) {
    const visit = await WebKitVisit.open(site);
    return hearAsync(visit).finally(() => visit.close());
}

/** `getSource` takes the project's folder, and returns what to give `npm install`. */
export function testInstalled(getSource) {
    let project;

    beforeAll(() => {
        project = new Project();
        project.install(getSource(project.folder));
    }, INSTALL_TIMEOUT_MS);

    afterAll(() => project.remove());

    test("it brings neither React nor the Inspector", () => {
        const names = ["babylon-foley", "react", "@babylonjs/inspector", "@fluentui"];
        expect(names.filter((name) => existsSync(project.path("node_modules", name)))).toEqual(["babylon-foley"]);
    });

    test.each([
        ["Node", () => project.runInNode(WALK_CYCLES)],
        ["esbuild, in one file", async () => hearInChromium(await project.buildWithEsbuildAsync({ splitting: false }))],
        ["esbuild, in chunks", async () => hearInChromium(await project.buildWithEsbuildAsync({ splitting: true }))],
        ["webpack", () => hearInChromium(project.buildWithWebpack())],
        ["Vite's build", () => hearInChromium(project.buildWithVite())],
        ["Vite's development server", async () => hearInChromium(await project.serveWithViteAsync())],
        ["script tags", () => hearInChromium(project.buildWithScriptTags())],
        ["WebKit", async () => hearInWebKit(await project.buildWithEsbuildAsync({ splitting: true }))],
    ])("under %s, the README's first example gives a crate's hit and a hero's steps", async (_, play) => {
        const [drop, walk] = await play();

        expect(drop).toMatchObject([{ kind: "hit", node: "prop", surface: "wood" }]);
        expect(drop[0].speed).toBeCloseTo(Math.sqrt(2 * 9.81 * 2), 0);

        // Two a cycle. The clip starts on a footfall, which may or may not count.
        expect([6, 7]).toContain(walk.length);
        expect(walk).toMatchObject(walk.map(() => ({ kind: "step", node: "hero", surface: "stone" })));
    });

    test.each([
        { module: "nodenext", moduleResolution: "nodenext" },
        { module: "esnext", moduleResolution: "bundler" },
    ])("under $moduleResolution, both entries' types accept the example and refuse mistakes", (options) => {
        expect(project.typeErrors([TYPED_GAME, project.example, MISTAKES].join("\n"), options)).toEqual([]);
    });

    test("from a script tag, a hit sounds and raises dust, and a step leaves a print", () =>
        inChromium(project.buildWithScriptTags(), { query: "effects.html" }, async (visit) => {
            await unlockAsync(visit);

            await visit.evaluate(() => window.game.drop());
            const hit = await visit.until(() => window.game.events[0]);
            expect(hit).toMatchObject({ kind: "hit", surface: "wood" });
            await visit.until(() => window.audioTap.lastSoundAt > 0);
            await visit.until(() => window.game.scene.particleSystems.some(({ name }) => name.startsWith("foley")));

            await visit.evaluate(() => window.game.step());
            await visit.until(() => window.game.scene.getMeshByName("foley decal")?.isReady(true));
        }));
}
