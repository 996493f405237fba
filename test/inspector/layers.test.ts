import { Bank } from "../../src/sound/database/bank.js";
import { idOfKeys, TABLES } from "../../src/sound/database/tables.js";
import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FoleyDatabase } from "../../src/index.js";
import { coverageOf } from "../../src/inspector/coverage/grid.js";
import { Editor } from "../../src/inspector/database/editor.js";
import { kindOf, rowAt, rowsIn } from "../../src/inspector/database/rows.js";
import { titleOf } from "../../src/inspector/words.js";
import { knock, toWav } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";

const clips = [{ synth: { model: "step" }, variants: 1 }];
const KNOCK = `data:audio/wav;base64,${Buffer.from(toWav(knock())).toString("base64")}`;
const withVolume = (volume) => (row) => ({ ...row, volume });

async function openAsync(...files) {
    const databases = files.map((json) => new FoleyDatabase(json));
    const { foley } = await openStudioAsync({ databases, builtInSounds: true });
    const diagnostics = diagnosticsOf(foley.scene);
    const builtIn = (list, keys) => ({
        database: diagnostics.builtIn,
        list,
        id: list === "sounds" ? keys : idOfKeys(keys),
    });
    return { foley, databases, diagnostics, builtIn, editor: Editor.of(diagnostics) };
}

describe("a row that Coverage adds", () => {
    test.each([
        ["lava", "step", [], ["anything else"]],
        ["lava", "hit", [], ["anything else"]],
        ["concrete", "step", [], ["stone"]],
        ["wood.oak", "slide", [], ["wood", "hinge", "slider"]],
        [
            "lava",
            "step",
            [{ steps: [{ clips }, { condition: "wet", clips, volume: 0.3 }] }, {}],
            ["anything else", "wet"],
        ],
        ["lava", "step", [{ steps: [{ replaces: true, clips }] }], ["anything else"]],
        ["lava", "hit", [{ surfaces: { lava: { recording: KNOCK } } }], ["anything else"]],
        ["concrete", "hit", [{ surfaces: { slab: { match: ["concrete"] } } }], ["anything else"]],
    ])(
        "for %s (%s, case %#) is the only new row, and names those that it beats",
        async (surface, kind, files, beaten) => {
            const { foley, editor, diagnostics } = await openAsync(...files);
            const others = [
                { state: "wade" },
                { state: "break" },
                { state: "hinge" },
                { state: "slider" },
                { condition: "wet" },
                { striker: "bullet" },
            ];
            const queries = ["step", "hit", "slide", "roll"].flatMap((kind) =>
                [surface, "odd", "stone"].flatMap((surface) =>
                    [{}, ...others].map((keys) => ({ kind, surface, ...keys })),
                ),
            );
            const hear = (query) => {
                const { winner, soundRows, surface } = foley.sound.banks.project.lookup(query);
                const [{ set, recording }] = soundRows;
                const { clips, volume } = set.row;
                return JSON.stringify([
                    clips,
                    volume,
                    recording,
                    winner.row.particle,
                    surface.hardness,
                    surface.density,
                ]);
            };
            const countRows = () =>
                foley.databases.flatMap(({ json }) => TABLES.flatMap((list) => json[list] ?? [])).length;
            const before = queries.map(hear);
            const changed = () => queries.filter((query, at) => hear(query) !== before[at]);
            const servers = new Map(queries.map((query) => [query, titleOf(foley.resolve(query).soundRow)]));
            const rowCount = countRows();

            const [place, losers] = editor.addSurfaceRow({ kind, surface });
            expect(countRows()).toBe(rowCount + 1);
            expect(losers.map(titleOf)).toEqual(expect.arrayContaining(beaten));
            expect(changed().filter((query) => !beaten.slice(1).includes(servers.get(query)))).toEqual([]);
            const { cells } = coverageOf(diagnostics, [surface]).lines.find((line) => line.surface === surface);
            expect(cells.find((cell) => cell.kind === kind).fit).toBe("own");

            editor.changeRow(place, withVolume(0.123));
            expect(changed()).toContainEqual({ kind, surface });
            expect(changed().filter((query) => query.kind !== kind || query.surface !== surface)).toEqual([]);
        },
    );

    test("for a name that sounds as another joins the surface that an earlier one made", async () => {
        const { databases, editor } = await openAsync({});
        ["step", "hit"].forEach((kind) => editor.addSurfaceRow({ kind, surface: "concrete" }));
        const { surfaces, steps, hits } = databases[0].json;
        expect(surfaces).toEqual({ "stone.concrete": { match: ["concrete"] } });
        expect([...steps, ...hits].map(({ surface }) => surface)).toEqual(["stone.concrete", "stone.concrete"]);
    });

    test("is refused if it would not be heard", async () => {
        const { databases, editor } = await openAsync({ surfaces: { slab: { match: ["concrete"] } } }, {});
        expect(() => editor.addSurfaceRow({ kind: "step", surface: "concrete" })).toThrow("would not be heard");
        expect(databases[1].json).toEqual({});
    });
});

test("an edit to a built-in row, sound or surface goes to the layer that is heard", async () => {
    const { foley, databases, editor, builtIn, diagnostics } = await openAsync(
        { steps: [{ surface: "Wood", clips }], sounds: { Cloth: { clips } }, surfaces: { wood: { hardness: 0.1 } } },
        {},
    );
    editor.changeRow(builtIn("steps", { surface: "wood" }), withVolume(0.2));
    editor.changeRow(builtIn("sounds", "cloth"), withVolume(0.3));
    editor.changeSettings(diagnostics.builtIn, "surfaces", "wood", { hardness: 0.4 });
    expect(databases[1].json).toEqual({});
    editor.changeRow(builtIn("sounds", "armor"), withVolume(0.5));
    const { soundRows, surface } = foley.sound.banks.project.lookup({ kind: "step", surface: "wood" });
    const volumes = ["cloth", "armor"].map((name) => foley.sound.banks.project.sound(name).set.row.volume);
    expect([soundRows[0].set.row.volume, surface.hardness, volumes]).toEqual([0.2, 0.4, [0.3, 0.5]]);
});

test.each([
    ["sound", { clips }, { volume: 0.2 }],
    ["particle", { surface: "wood", particle: "dust" }, { particle: "sparks" }],
])("an edit to a built-in %s that another row hides is refused, and that row is named", async (part, row, changes) => {
    const { databases, editor, builtIn } = await openAsync({ steps: [row] }, {});
    const place = builtIn("steps", { surface: "wood" });
    expect(() => editor.changeRow(place, (old) => ({ ...old, ...changes }))).toThrow("never plays");
    expect(databases[1].json).toEqual({});
    expect(editor.hiderOf(place)).toMatchObject({ id: idOfKeys(row), takesSound: part === "sound" });
});

test("built-in rows that are edited in turn are all heard, and each adds one row", async () => {
    const { foley, databases, editor, diagnostics } = await openAsync({});
    const places = ["steps", "hits", "slides"].flatMap((list) =>
        [...rowsIn(diagnostics.builtIn.json, list).keys()].map((id) => ({ database: diagnostics.builtIn, list, id })),
    );
    const heard = (place) => {
        const row = rowAt(place);
        const { soundRow, overlays } = foley.resolve({ ...row, kind: kindOf(place.list) });
        return (row.overlay ? overlays.map(({ volume }) => volume) : [soundRow.volume]).join();
    };
    const edited = places.filter((place, at) => rowAt(place).clips && (place.list === "steps" || at % 8 === 0));
    edited.forEach((place, at) => editor.changeRow(place, withVolume(at / 1000)));
    expect(edited.map(heard)).toEqual(edited.map((_, at) => String(at / 1000)));
    expect(Object.values(databases[0].json).flat()).toHaveLength(edited.length);
    expect(edited.map((place) => editor.hiderOf(editor.effectivePlace(place))).filter(Boolean)).toEqual([]);
});

test("an edited built-in row keeps its surface's recording and words, and plays with no built-in layer", async () => {
    const { foley, databases, editor, builtIn } = await openAsync({});
    const guesses = () =>
        ["Metal_Wood", "Wood_Metal"].map((name) => foley.sound.banks.project.matchSurface(name).surface);
    const before = guesses();
    editor.changeRow(builtIn("hits", { surface: "wood" }), withVolume(0.2));
    expect(guesses()).toEqual(before);
    const query = { kind: "hit", surface: "wood" };
    const recorded = new FoleyDatabase({ surfaces: { wood: { recording: "knock.wav" } } });
    expect(new Bank([recorded, ...foley.databases]).lookup(query).soundRows[0].recording.url).toContain("knock.wav");
    expect(new Bank(databases).resolve(query).soundRow.volume).toBe(0.2);
});

test("a row with no keys is added only when it is asked for with a star", async () => {
    const { databases, editor } = await openAsync({});
    ["", " / "].forEach((text) => expect(() => editor.addRow(databases[0], "steps", text)).toThrow("Type a surface"));
    editor.addRow(databases[0], "steps", "*");
    expect(databases[0].json).toEqual({ steps: [{}] });
});

test("a named sound is listed by its name, and a row's own category beside the built-in ones", async () => {
    const { foley, diagnostics } = await openAsync({ sounds: { bell: { clips, category: "UI" } } });
    await foley.whenReadyAsync();
    foley.play("bell");
    expect(diagnostics.mixer().sounding).toMatchObject([{ kind: "sound", name: "bell" }]);
    expect(diagnostics.categories().map(({ name }) => name)).toEqual(["steps", "props", "sounds", "ui"]);
});
