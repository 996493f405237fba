// What must hold of the package, however it was installed.
import { existsSync } from "node:fs";

import { Visit } from "../browser/harness/visit.js";
import { Project } from "./project.js";

const INSTALL_TIMEOUT_MS = 600_000;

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

/** The game's events, once its sounds have been made by the worker. */
const eventsOf = (site) =>
    inChromium(site, { isRecorded: false }, async (visit) => {
        const events = await visit.until(() => window.gameEvents);
        expect(await visit.evaluate(() => window.takesFromWorker)).toBeGreaterThan(0);
        return events;
    });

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
        ["Node", () => project.runInNode()],
        ["webpack", () => eventsOf(project.buildWithWebpack())],
        ["Vite's build", () => eventsOf(project.buildWithVite())],
        ["Vite's development server", async () => eventsOf(await project.serveWithViteAsync())],
    ])("under %s, the README's first example gives a crate's hit and a hero's steps", async (_, play) => {
        const events = await play();

        const hits = events.filter(({ kind }) => kind === "hit");
        expect(hits).toMatchObject([{ node: "prop", surface: "wood" }]);
        expect(hits[0].speed).toBeCloseTo(Math.sqrt(2 * 9.81 * 2), 0);

        const steps = events.filter(({ kind }) => kind === "step");
        // Two a second. The clip starts on a footfall, which may or may not count.
        expect([8, 9]).toContain(steps.length);
        expect(steps).toMatchObject(steps.map(() => ({ node: "hero", surface: "stone" })));
    });

    test.each([
        { module: "nodenext", moduleResolution: "nodenext" },
        { module: "esnext", moduleResolution: "bundler" },
    ])("under $moduleResolution, both entries' types accept the example and refuse mistakes", (options) => {
        expect(project.typeErrors([TYPED_GAME, project.example, MISTAKES].join("\n"), options)).toEqual([]);
    });

    test("from a script tag, a hit sounds and raises dust, and a step leaves a print", () =>
        inChromium(project.buildWithScriptTags(), {}, async (visit) => {
            await visit.until(() => Boolean(window.game));
            expect(await visit.evaluate(() => window.takesFromWorker)).toBeGreaterThan(0);
            await visit.page.mouse.click(10, 10);
            await visit.until(() => window.audioTap.context.state === "running" && window.audioTap.recordedUntil);

            await visit.evaluate(() => window.game.drop());
            const hit = await visit.until(() => window.game.events[0]);
            expect(hit).toMatchObject({ kind: "hit", surface: "wood" });
            await visit.until(() => window.audioTap.lastSoundAt > 0);
            await visit.until(() => window.game.scene.particleSystems.some(({ name }) => name.startsWith("foley")));

            await visit.evaluate(() => window.game.step());
            await visit.until(() => window.game.scene.getMeshByName("foley decal")?.isReady(true));
        }));
}
