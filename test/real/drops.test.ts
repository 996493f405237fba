// Drops other people's packs on the Inspector and on Bring your own, in Chromium. Screenshots go to out/.
import { resolve } from "node:path";

import { dropOnLayerAsync, openDatabaseTabAsync } from "../browser/harness/inspector.js";
import { drawFewPixels } from "../browser/harness/playground.js";
import { buildPlayground } from "../browser/harness/site.js";
import { Visit } from "../browser/harness/visit.js";

const FOLDER = resolve(process.env.FOLEY_DATA, "recordings");
const KENNEY = resolve(FOLDER, "kenney_impact-sounds");

let visit;
afterEach(() => visit?.close());

/** In the page: the surfaces whose hits the first layer gives, of a few. */
function recordedHits(name) {
    const { foley } = window[name];
    return ["wood", "metal", "glass", "stone", "rubber", "snow"].filter((surface) =>
        foley.databases[0].json.hits.includes(foley.resolve({ kind: "hit", surface }).soundRow),
    );
}

async function giveAsync(path) {
    await visit.evaluate(() => (document.querySelector("#report").ariaBusy = null));
    await visit.drop(path);
    await visit.until(() => document.querySelector("#report").ariaBusy === "false");
    return visit.page.locator("#report").innerText();
}

test("Kenney's pack takes only the surfaces that it names: in the Inspector, by its zip, and dropped itself", async () => {
    visit = await openDatabaseTabAsync();
    for (const [folder, picture] of [
        [KENNEY, "kenney"],
        [resolve(FOLDER, "long/usc-gravel"), "long"],
    ]) {
        const preview = await dropOnLayerAsync(visit, folder);
        await visit.page.screenshot({ path: `out/drop-preview-${picture}.png` });
        await preview.getByRole("button", { name: /^Add/ }).click();
        await preview.waitFor({ state: "detached" });
    }
    expect(await visit.evaluate(recordedHits, "game")).toEqual(["wood", "metal", "glass"]);
    const edited = await visit.evaluate(() => window.game.foley.databases[0].json);
    expect(edited.steps.at(-1)).toMatchObject({ surface: "gravel", clips: [{ slice: "auto" }] });
    const download = visit.page.waitForEvent("download");
    await visit.page.getByRole("button", { name: "Export" }).first().click();
    const zip = resolve("out/game.foley.zip");
    await (await download).saveAs(zip);
    expect(visit.takeProblems()).toEqual([]);
    await visit.close();

    const viewport = { width: 900, height: 640 };
    visit = await Visit.open(buildPlayground(), { query: "?demo=own&quality=low", isRecorded: false, viewport });
    await visit.until(() => !!window.playground);
    await drawFewPixels(visit);
    expect(await giveAsync(zip)).toBe("game.foley.json is now the first layer.");
    expect(await visit.evaluate(() => window.playground.foley.databases[0].json)).toEqual(edited);
    expect(await visit.evaluate(recordedHits, "playground")).toEqual(["wood", "metal", "glass"]);
    await visit.page.getByRole("button", { name: "Remove game.foley.json" }).click();
    expect(await giveAsync(KENNEY)).toContain("Left out: impactGeneric_light_000.ogg");
    expect(await visit.evaluate(recordedHits, "playground")).toEqual(["wood", "metal", "glass"]);
    await visit.page.screenshot({ path: "out/own-kenney.png" });
    expect(visit.takeProblems()).toEqual([]);
}, 600_000);
