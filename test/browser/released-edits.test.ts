// The Inspector's kept edits, as 783153e left them in a designer's browser. Never change what `keepAsync` writes.
import { writeFileSync } from "node:fs";
import { join } from "node:path";

import { knock, toWav } from "../support/signals.js";
import { buildGameAsync, openGameAsync, showInspectorAsync } from "./harness/inspector.js";

const FILE = { version: 1, hits: [] };
const EDITED_FILE = { version: 1, hits: [{ surface: "keg", clips: ["dropped/knock.wav"] }] };
const CODE = { version: 1, states: { sneak: { volume: 0.5, fallback: false } } };
const EDITED_CODE = { version: 1, states: { sneak: { volume: 0.2, fallback: false } } };
/** A layer that was made in code is known by its content, with sorted keys. */
const CODE_ID = '{"states":{"sneak":{"fallback":false,"volume":0.5}},"version":1}';

/** Runs in the page. */
function keepAsync(id, original, edited, clips) {
    const draft = {
        id,
        original,
        edited,
        clips: new Map(clips.map(([path, bytes]) => [path, Uint8Array.from(bytes)])),
    };
    return new Promise((resolve) => {
        const opening = indexedDB.open("babylon-foley-inspector", 1);
        opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
        opening.onsuccess = () => {
            const transaction = opening.result.transaction("drafts", "readwrite");
            transaction.objectStore("drafts").put(draft, [location.pathname, id]);
            transaction.oncomplete = () => resolve(true);
            opening.result.close();
        };
    });
}

let visit;
afterAll(() => visit.close());

test("the kept edits of a file and of a layer made in code come back, with a dropped recording", async () => {
    const folder = await buildGameAsync();
    writeFileSync(join(folder, "level.json"), JSON.stringify(FILE));
    visit = await openGameAsync(folder, "&bare");
    const url = new URL("level.json", visit.page.url()).href;
    await visit.evaluate(keepAsync, url, FILE, EDITED_FILE, [["dropped/knock.wav", [...toWav(knock())]]]);
    await visit.evaluate(keepAsync, CODE_ID, CODE, EDITED_CODE, []);
    for (const source of [CODE, `${url}?v=2`]) {
        await visit.evaluate(async (source) => void (await window.game.foley.loadDatabaseAsync(source)), source);
    }

    await showInspectorAsync(visit);
    const offers = visit.page.getByRole("button", { name: "Bring them back" });
    await offers.nth(1).click();
    await offers.nth(1).waitFor({ state: "detached" });
    await offers.click();
    await offers.waitFor({ state: "detached" });

    const [layers, sound] = await visit.evaluate(async () => {
        const { foley, hero } = window.game;
        await foley.whenReadyAsync();
        const { sounds } = foley.trigger({ kind: "hit", surface: "keg", position: hero.position });
        return [foley.databases.slice(0, 2).map(({ json }) => json), sounds[0]];
    });
    expect(layers).toEqual([EDITED_FILE, EDITED_CODE]);
    expect(sound).toMatchObject({ clip: expect.stringContaining("dropped/knock.wav"), outcome: "played" });
    expect(visit.takeProblems()).toEqual([]);
});
