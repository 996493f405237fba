// What the tests of the Inspector do to its page.
import ts from "typescript";

import { buildPage } from "./site.js";
import { Visit } from "./visit.js";

export const buildGameAsync = () => buildPage("test/browser/pages/inspector.ts");

/** Opens the page in `folder`, with the Inspector still closed. `options` is more of its query, such as "&bare". */
export async function openGameAsync(folder, options = "", { height = 900, coarseness = 20 } = {}) {
    const query = `?coarseness=${coarseness}${options}`;
    const visit = await Visit.open(folder, { query, viewport: { width: 1000, height }, isRecorded: false });
    await visit.page.emulateMedia({ reducedMotion: "reduce" });
    await prepareGameAsync(visit);
    return visit;
}

/** After a load: turns the sound on, and stops the render loop so that a software renderer has time for the panels. */
export async function prepareGameAsync(visit) {
    await visit.until(() => !!window.game);
    await visit.evaluate(() => window.game.scene.getEngine().stopRenderLoop());
    await visit.click(500, 450);
    await visit.until(() => !window.game.foley.sound.mixer.output.isLocked);
}

export async function showInspectorAsync(visit) {
    await visit.evaluate(() => {
        const { scene, openInspector } = window.game;
        // Babylon's Transform section throws on going from a node with a quaternion to one without.
        for (const node of [...scene.meshes, ...scene.transformNodes]) {
            node.rotationQuaternion ??= node.rotation.toQuaternion();
        }
        openInspector();
    });
    await visit.page.locator("[data-foley=pane]").waitFor();
}

export async function openDatabaseTabAsync() {
    const visit = await openGameAsync(await buildGameAsync());
    await showInspectorAsync(visit);
    await visit.page.getByRole("tab", { name: "Database" }).click();
    return visit;
}

/** Selects a node in the scene explorer, and waits for its properties to stand still. Their pane must be in front. */
export async function selectNodeAsync(visit, name) {
    const { page } = visit;
    const item = page.locator("[role=treeitem]").getByText(name, { exact: true }).first();
    if (!(await item.isVisible())) {
        await page.locator("[role=treeitem]", { hasText: "Nodes" }).press("ArrowRight");
    }
    await item.click();
    await page.getByRole("button", { name: "General", exact: true, expanded: true }).waitFor();
    await visit.until(() => document.getAnimations().every(({ playState }) => playState !== "running"));
}

/** Replaces the text of a field, and presses Enter. */
export async function typeAsync(input, text) {
    await input.click({ clickCount: 3 });
    await input.page().keyboard.type(`${text}\n`);
}

/** Runs what Copy as code gave on the page's scene. */
export function applyCodeAsync(visit, code) {
    return visit.evaluate(
        (script) => {
            const exports = {};
            new Function("exports", "require", script)(exports, () => window.game.library);
            exports.applyFoleyTuning(window.game.scene);
        },
        ts.transpile(code, { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 }),
    );
}

/** Drops a folder on the first layer's header, and returns the preview. */
export async function dropOnLayerAsync(visit, folder) {
    const { x, y } = await visit.page.locator("[data-foley=layer]").first().boundingBox();
    await visit.dropAt({ x: x + 60, y: y + 12 }, folder);
    const preview = visit.page.locator("[data-foley=drop-preview]");
    await preview.waitFor();
    return preview;
}
