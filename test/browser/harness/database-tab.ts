// What the tests of drops do to the Inspector's page.
import { buildPage } from "./site.js";
import { Visit } from "./visit.js";

/** With sound on, and the render loop stopped so that a software renderer has time for the panels. */
export async function openDatabaseTabAsync() {
    const site = await buildPage("test/browser/pages/inspector.ts");
    const viewport = { width: 1000, height: 900 };
    const visit = await Visit.open(site, { query: "?coarseness=20", viewport, isRecorded: false });
    await visit.until(() => !!window.game);
    await visit.evaluate(() => window.game.scene.getEngine().stopRenderLoop());
    await visit.page.mouse.click(500, 450);
    await visit.until(() => !window.game.foley.sound.mixer.output.isLocked);
    await visit.evaluate(() => window.game.openInspector());
    await visit.page.getByRole("tab", { name: "Database" }).click();
    return visit;
}

/** Drops a folder on the first layer's header, and returns the preview. */
export async function dropOnLayerAsync(visit, folder) {
    const { x, y } = await visit.page.locator("[data-foley=layer]").first().boundingBox();
    await visit.dropAt({ x: x + 60, y: y + 12 }, folder);
    const preview = visit.page.locator("[data-foley=drop-preview]");
    await preview.waitFor();
    return preview;
}
