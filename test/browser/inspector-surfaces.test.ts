import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { knock, toWav } from "../support/signals.js";
import { openDatabaseTabAsync } from "./harness/inspector.js";

let visit;
afterAll(() => visit?.close());

test("a level is named with the mouse, and a wall leads to its surface's settings", async () => {
    visit = await openDatabaseTabAsync();
    const { page } = visit;
    const find = (name) => page.locator(`[data-foley=${name}]`);
    const button = (name) => page.getByRole("button", { name, exact: true });
    const readSurfaces = () =>
        visit.evaluate(() => window.game.scene.meshes.slice(0, 2).map((mesh) => window.game.foley.getSurface(mesh)));
    /** The share of the picture that is yellow. */
    const readYellow = () =>
        visit.evaluate(async () => {
            const engine = window.game.scene.getEngine();
            window.game.scene.render();
            window.game.scene.render();
            const pixels = await engine.readPixels(0, 0, engine.getRenderWidth(), engine.getRenderHeight());
            const isYellow = (at) => at % 4 === 0 && Math.min(pixels[at], pixels[at + 1]) > pixels[at + 2] + 60;
            return (4 * pixels.filter((_, at) => isYellow(at)).length) / pixels.length;
        });

    const plain = await readYellow();
    await page.getByRole("tab", { name: "Surfaces" }).click();
    expect(await find("surface-item").first().innerText()).toMatch(
        /Wood_Planks\s+wood\?\s+1920 m².*name of the material/s,
    );
    // The highlight's shader compiles in the background.
    for (let tries = 0; tries < 50 && (await readYellow()) < plain + 0.3; tries++) {
        await page.waitForTimeout(100);
    }
    expect(await readYellow()).toBeGreaterThan(plain + 0.3);

    await button("gravel").click();
    await button("stone").click();
    expect(await readSurfaces()).toEqual(["gravel", "stone"]);
    expect(await readYellow()).toBeLessThan(plain + 0.1);
    await page.keyboard.press("Control+z");
    // The list follows at once, and not at its next survey.
    expect(await find("surface-item").nth(1).innerText()).toContain("none");
    await button("Redo").click();
    await button("Undo").click();
    expect(await readSurfaces()).toEqual(["gravel", null]);

    mkdirSync("out", { recursive: true });
    writeFileSync("out/strike.wav", toWav(knock()));
    const { x, y } = await button("metal").boundingBox();
    await visit.dropAt({ x: x + 8, y: y + 8 }, resolve("out/strike.wav"));
    await find("database-notice").waitFor();
    expect(await visit.evaluate(() => window.game.foley.databases[0].json)).toMatchObject({
        materials: { Wood_Planks: "gravel" },
        surfaces: { metal: { recording: "clips/strike.wav" } },
    });
    await find("surface-item").nth(1).getByRole("button").click();
    await readYellow();
    await page.screenshot({ path: "out/surfaces.png" });

    await page.getByRole("tab", { name: "Database" }).click();
    await page.getByLabel("Filter rows").fill("transmission");
    await page.locator("[data-foley=settings][data-title=glass]").waitFor();
    await page.locator("[role=treeitem]", { hasText: "Nodes" }).press("ArrowRight");
    await page.locator("[role=treeitem]").getByText("floor", { exact: true }).click();
    await page.locator("button[value=Properties]").click();
    await find("go-to-surface").getByText("Edit gravel").click();
    await page.locator("[data-foley=settings][data-title=gravel]").getByText("Transmission loss").waitFor();
    expect(visit.takeProblems()).toEqual([]);
});
