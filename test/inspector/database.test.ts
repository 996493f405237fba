import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";

import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { Bank } from "../../src/sound/database/bank.js";
import { idOfKeys } from "../../src/sound/database/tables.js";
import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FoleyDatabase } from "../../src/index.js";
import { Editor } from "../../src/inspector/database/editor.js";
import { exportLayerAsync } from "../../src/inspector/database/export.js";
import { findHider } from "../../src/inspector/database/hiding.js";
import { LayerDrop } from "../../src/inspector/database/layer-drop.js";
import { overrideRow } from "../../src/inspector/database/override.js";
import { findRowId, summaryOf } from "../../src/inspector/database/rows.js";
import { ViewState } from "../../src/inspector/database/view-state.js";
import { toWav } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";

const tone = (hertz) => Float32Array.from({ length: 4800 }, (_, at) => 0.5 * Math.sin((at * hertz) / 7639));
const dropped = (path, bytes = toWav(tone(440))) => ({ path, file: new File([bytes], path.split("/").at(-1)) });
const placeOf = (database, keys) => ({ database, list: "steps", id: idOfKeys(keys) });
const withVolume = (volume) => (row) => ({ ...row, volume });

test("an edit to a built-in row changes the lookups that it won, and no others", () => {
    const builtIn = createBuiltInDatabase();
    const maybe = (...names) => fc.constantFrom(undefined, undefined, ...names);
    const keys = {
        state: maybe("hinge", "hinge.door", "run"),
        surface: maybe("metal", "wood", "lava"),
        condition: maybe("wet"),
    };
    const rows = fc.uniqueArray(fc.tuple(fc.record(keys), fc.constantFrom("clips", "tags", "silent")), {
        maxLength: 3,
        selector: ([row]) => idOfKeys(row),
    });
    const queries = [undefined, "hinge", "hinge.door.old", "slider", "run", "odd"].flatMap((state) =>
        [undefined, "metal", "metal.thin", "wood", "snow", "lava", "odd"].flatMap((surface) =>
            [undefined, "wet"].map((condition) => ({ state, surface, condition })),
        ),
    );
    const targets = [
        ["steps", {}],
        ["steps", { surface: "wood" }],
        ["slides", {}],
        ["slides", { surface: "metal" }],
        ["slides", { state: "hinge" }],
    ];
    let edits = 0;
    fc.assert(
        fc.property(
            rows,
            fc.constantFrom(...targets),
            fc.boolean(),
            fc.boolean(),
            (own, [table, target], hasFallback, isReordered) => {
                const json = JSON.parse(
                    JSON.stringify({
                        order: isReordered ? ["surface", "condition", "state", "striker"] : undefined,
                        surfaces: { lava: { fallback: hasFallback } },
                        [table]: own.map(([row, field], at) => ({
                            ...row,
                            [field]: field === "silent" || [`own${at}.wav`],
                        })),
                    }),
                );
                const original = builtIn.json[table].find((row) => idOfKeys(row) === idOfKeys(target));
                const before = new Bank([new FoleyDatabase(json), builtIn]);
                const asked = queries.map((query) => ({ ...query, kind: table.slice(0, -1) }));
                const place = { database: builtIn, list: table, id: idOfKeys(target) };
                const hider = findHider(place, before.databases);
                const edit = () => overrideRow(json, place, withVolume(0.123), hider);
                if (!asked.some((query) => before.resolve(query).soundRow === original)) {
                    expect(edit).toThrow("never plays");
                    return;
                }
                edits++;
                expect(edit()[table]).toHaveLength(own.length + 1);
                const after = new Bank([new FoleyDatabase(edit()), builtIn]);
                const heard = ({ row, soundRow }, volume = soundRow.volume) =>
                    JSON.stringify([row.tags, row.particle, soundRow.clips, soundRow.silent, soundRow.pitch, volume]);
                const wanted = asked
                    .map((query) => before.resolve(query))
                    .map((was) => heard(was, was.soundRow === original ? 0.123 : undefined));
                expect(asked.map((query) => heard(after.resolve(query)))).toEqual(wanted);
            },
        ),
        { seed: 7, numRuns: 80 },
    );
    expect(edits).toBeGreaterThan(40);
});

test("the first edit of a built-in row makes a layer for it, and a drag is undone at once", async () => {
    const { foley } = await openStudioAsync();
    const editor = Editor.of(diagnosticsOf(foley.scene));
    const place = placeOf(foley.databases[0], { surface: "wood" });
    const volume = () => foley.resolve({ kind: "step", surface: "wood" }).soundRow.volume;
    const first = volume();
    expect(() => editor.changeRow(place, withVolume(-1))).toThrow("volume");
    expect(foley.databases).toHaveLength(1);

    editor.history.beginGesture();
    [0.5, 0.4, 0.3].forEach((value) => editor.changeRow(place, withVolume(value)));
    editor.history.endGesture();
    expect(foley.databases[0].json.steps).toMatchObject([{ surface: "wood", volume: 0.3 }]);
    editor.history.undo();
    expect([volume(), editor.history.canUndo]).toEqual([first, false]);
    editor.history.redo();
    expect(volume()).toBe(0.3);
});

test("a row is found again after an edit has replaced it", async () => {
    const { foley, database } = await openStudioAsync({
        database: { steps: [{ tags: ["a"] }, { surface: "Wood", tags: ["b"] }] },
    });
    const old = database.json.steps[1];
    const place = Editor.of(diagnosticsOf(foley.scene)).changeRow(placeOf(database, old), withVolume(2));
    expect(findRowId(database.json, "steps", old)).toBe(place.id);
});

test("dropped audio plays at the next step, and exports as a zip that gives the same sound", async () => {
    const text = `{ // Kept.\n "steps": [{ "clips": [{ "synth": { "model": "step" } }] }], "hits": [{ "clips": ["old.wav"] }] }`;
    const studio = await openStudioAsync({ database: text, files: { "old.wav": tone(200) } });
    const editor = Editor.of(diagnosticsOf(studio.foley.scene));
    await editor.dropOnRowAsync(placeOf(studio.database, {}), [dropped("my step #1 é.wav")]);
    expect(studio.step().sounds[0].clip).toBe("clips/my step #1 é.wav");
    const { bytes, leftOut } = await exportLayerAsync(editor, studio.database);
    const { mono } = await studio.finishAsync();
    expect(mono.some((sample) => Math.abs(sample) > 0.05)).toBe(true);

    const { "sounds.foley.json": json, ...files } = unzipSync(bytes);
    expect([Object.keys(files), leftOut]).toEqual([["clips/my step #1 é.wav", "old.wav"], []]);
    expect(strFromU8(json)).toContain("// Kept.");
    const reloaded = await openStudioAsync({ database: strFromU8(json), files });
    reloaded.step();
    const again = (await reloaded.finishAsync()).mono;
    expect(again.every((sample, at) => sample === mono[at])).toBe(true);
});

test("a file that does not decode is refused, and two recordings by one name are both kept", async () => {
    const { foley, database } = await openStudioAsync({ database: { steps: [{}] } });
    const editor = Editor.of(diagnosticsOf(foley.scene));
    const place = placeOf(database, {});
    await expect(editor.dropOnRowAsync(place, [dropped("a.wav"), dropped("bad.wav", "words")])).rejects.toThrow(
        "bad.wav",
    );
    expect(database.json.steps).toEqual([{}]);
    for (const hertz of [440, 440, 880]) {
        await editor.dropOnRowAsync(place, [dropped("a.wav", toWav(tone(hertz)))]);
    }
    expect(database.json.steps[0].clips).toEqual(["clips/a.wav", "clips/2/a.wav"]);
});

test("a name that differs from a sound's only in letter case is that sound, typed or dropped", async () => {
    const { foley, database } = await openStudioAsync({ database: { sounds: { Lever: { volume: 0.5 } } } });
    const editor = Editor.of(diagnosticsOf(foley.scene));
    expect(editor.addRow(database, "sounds", "LEVER").id).toBe("Lever");
    await (await LayerDrop.readAsync(editor, database, [dropped("lever.wav")])).applyAsync();
    expect(database.json.sounds).toEqual({ Lever: { volume: 0.5, clips: ["clips/lever.wav"] } });
});

test("a new row with a fifth key is refused, not cut short", async () => {
    const { foley, database } = await openStudioAsync({ database: {} });
    expect(() => Editor.of(diagnosticsOf(foley.scene)).addRow(database, "steps", "run/wood/wet/boot/left")).toThrow(
        "at most 4 keys",
    );
    expect(database.json).toEqual({});
});

test("a layer is shown and exported under its file's name, without the escapes of its URL", async () => {
    const { foley } = await openStudioAsync();
    const database = new FoleyDatabase({}, "https://example.com/sounds/for%C3%AAt%20noire.json?v=2");
    expect(Editor.of(diagnosticsOf(foley.scene)).nameOf(database)).toBe("forêt noire.json");
    expect((await exportLayerAsync(Editor.of(diagnosticsOf(foley.scene)), database)).name).toBe("forêt noire.json");
});

test("a row's summary counts its clips and names its effects", () => {
    expect(summaryOf({ clips: ["a{1..4}.wav"], particle: "dust", decal: { name: "footprint" } })).toBe(
        "4 clips · dust · footprint",
    );
});

test.each(["steps", "slides"])("an audition of dropped audio in %s is heard with no frame between", async (list) => {
    const { foley, database, renderAsync } = await openStudioAsync({ seconds: 0.5, database: { [list]: [{}] } });
    await Editor.of(diagnosticsOf(foley.scene)).dropOnRowAsync({ database, list, id: idOfKeys({}) }, [
        dropped("a.wav"),
    ]);
    const diagnostics = diagnosticsOf(foley.scene);
    await diagnostics.auditionAsync(database, database.json[list][0], list === "slides");
    const { mono } = await renderAsync();
    diagnostics.stopAudition();
    expect(mono.some((sample) => Math.abs(sample) > 0.05)).toBe(true);
});

test("auditioning a row changes nothing that its hits, or named sounds, get", async () => {
    const row = { clips: [{ synth: { model: "hit" }, variants: 3 }], volume: [0.5, 1], pitch: [0.8, 1.2] };
    const playAsync = async (isAuditioned) => {
        const { foley, database, step } = await openStudioAsync({
            database: {
                concurrencies: { single: { max: 1, steal: "none", priority: 5 } },
                hits: [{ ...row, concurrency: "single" }],
                sounds: { bell: row },
            },
        });
        const diagnostics = diagnosticsOf(foley.scene);
        if (isAuditioned) {
            await diagnostics.auditionAsync(database, database.json.hits[0], false);
        }
        const { sounds } = step({ kind: "hit" });
        foley.play("bell");
        const voices = diagnostics.mixer().sounding;
        expect(voices.map(({ kind }) => kind)).toEqual([...(isAuditioned ? ["sound"] : []), "hit", "sound"]);
        return [sounds, voices.slice(-2).map((voice) => ({ ...voice, id: 0 }))];
    };
    expect(await playAsync(true)).toEqual(await playAsync(false));
});

test("a walking loop is auditioned as a loop, and its lift and a plain step once", async () => {
    const clips = [{ synth: { model: "step" } }];
    const steps = [
        { surface: "tall", clips, loop: true, lift: { clips } },
        { surface: "short", clips },
    ];
    const { foley, database } = await openStudioAsync({ database: { steps } });
    const view = new ViewState(diagnosticsOf(foley.scene));
    const loops = (surface, part) => {
        view.play(placeOf(database, { surface }), part);
        return foley.voices.map(({ isLoop }) => isLoop);
    };
    expect([loops("tall"), loops("tall", { isLift: true }), loops("short")]).toEqual([[true], [false], [false]]);
});
