import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { idOfKeys } from "../../src/sound/database/tables.js";
import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import { FoleyDatabase } from "../../src/index.js";
import { Editor } from "../../src/inspector/database/editor.js";
import { RowsFromRecordings } from "../../src/inspector/database/file-names.js";
import { LayerDrop } from "../../src/inspector/database/layer-drop.js";
import { titleOf } from "../../src/inspector/words.js";
import { knock, noise, toWav } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";

const dropped = (path, samples = knock()) => ({ path, file: new File([toWav(samples)], path.split("/").at(-1)) });

async function openAsync(json = {}) {
    const { foley, database } = await openStudioAsync({ database: json, builtInSounds: true });
    const editor = Editor.of(diagnosticsOf(foley.scene));
    const dropAsync = (...names) =>
        LayerDrop.readAsync(
            editor,
            database,
            names.map((name) => dropped(name)),
        );
    return { foley, database, editor, dropAsync };
}

test.each([
    ["Footsteps/Grass/01.wav", "steps", "grass"],
    ["Footsteps/Tiles/01.wav", "steps", "ceramic"],
    ["bottle_hit.wav", "hits", "glass"],
    ["Plastic/bottle_hit.wav", "hits", "plastic"],
    ["Plastic/steel_hit.wav", "hits", "metal"],
    ["Car game/impact_bell.wav", "hits", "bell"],
    ["metal_hit_soft.wav", "hits", "metal"],
    ["impactSoft_heavy.wav", "hits", "soft"],
    ["door_open.wav", "sounds", undefined],
])("%s goes to %s, for the surface %s", (path, list, surface) => {
    const layers = [new FoleyDatabase({ hits: [{ surface: "soft", clips: ["a.wav"] }] }), createBuiltInDatabase()];
    const rows = RowsFromRecordings([{ path, seconds: 1 }], layers);
    expect(rows.map(({ list, row }) => [list, row.surface])).toEqual([[list, surface]]);
});

test("a folder becomes rows only when it is accepted, in one step of the history", async () => {
    const { database, editor, dropAsync } = await openAsync();
    const names = "step_plank_1.wav step_plank_2.wav SteelHit_soft.wav SteelHit_hard.wav lever.wav License.txt";
    const drop = await dropAsync(...names.split(" "));
    expect(database.json).toEqual({});
    await drop.applyAsync();
    expect(database.json).toEqual({
        steps: [{ surface: "wood", clips: ["clips/step_plank_1.wav", "clips/step_plank_2.wav"] }],
        hits: [
            {
                surface: "metal",
                clips: [
                    { url: "clips/SteelHit_hard.wav", speed: [2, 1000] },
                    { url: "clips/SteelHit_soft.wav", speed: [0, 2] },
                ],
            },
        ],
        sounds: { lever: { clips: ["clips/lever.wav"] } },
    });
    editor.history.undo();
    expect(database.json).toEqual({});
});

test("the rows that a drop is said to hide are those that stop playing", async () => {
    const { foley, dropAsync } = await openAsync({ hits: [{ surface: "snow", clips: [{ synth: { model: "hit" } }] }] });
    const drop = await dropAsync("impactBell.wav", "impactGeneric.wav", "impactMetal.wav");
    expect([...drop.chosen].map(({ row }) => row.surface)).toEqual(["bell", "metal"]);
    const effects = drop.effects();
    const [bell, generic, metal] = effects.map(({ hides }) => hides.map(titleOf));
    expect(bell).toEqual([]);
    expect(metal).toEqual(expect.arrayContaining(["metal", "metal.grate"]));
    expect(generic).toContain("stone");
    expect(generic.filter((title) => /^(metal|snow)/.test(title))).toEqual([]);

    const playing = () =>
        foley.databases.at(-1).json.hits.filter((row) => foley.resolve({ ...row, kind: "hit" }).soundRow === row);
    const before = playing();
    drop.chosen.add(drop.rows[1]);
    await drop.applyAsync();
    const after = playing();
    expect(new Set(effects.flatMap(({ hides }) => hides))).toEqual(
        new Set(before.filter((row) => !after.includes(row))),
    );
});

test("a drop names the rows that it hides only for its own surface", async () => {
    const { dropAsync } = await openAsync();
    const [slide, step] = (await dropAsync("slide_rubber.wav", "step_water.wav")).effects();
    expect(slide.hidesInPart.map(titleOf).join()).toContain("slider");
    expect(step.hides.map(titleOf)).toContain("water");
    expect([...step.hides, ...step.hidesInPart].map(titleOf).join()).not.toContain("wade");
});

test("files that name no kind go to the list that is chosen", async () => {
    const { dropAsync } = await openAsync();
    const drop = await dropAsync("Grass/01.wav", "Quux/01.wav", "hit_wood.wav");
    drop.sortInto("steps");
    const rows = [...drop.chosen].map(({ list, row }) => `${list} ${row.surface}`);
    expect([drop.needsKind, rows]).toEqual([true, ["steps grass", "hits wood", "steps quux"]]);
    expect((await dropAsync("hit_wood.wav")).needsKind).toBe(false);
});

test("a drop tells of a row that it joins, and of one that an earlier layer would beat", async () => {
    const { foley, database, dropAsync } = await openAsync({ steps: [{ surface: "wood", volume: 0.5 }] });
    await foley.loadDatabaseAsync({ steps: [{ surface: "snow", silent: true }] });
    expect((await dropAsync("step_snow.wav", "step_wood.wav")).effects()).toMatchObject([
        { joins: undefined, hides: [], isHeard: false },
        { joins: database.json.steps[0], isHeard: true },
    ]);
});

test.each([
    ["steps", {}, { url: "clips/long.wav", slice: "auto" }],
    ["steps", { loop: true }, { url: "clips/long.wav" }],
    ["slides", {}, "clips/long.wav"],
])("a long recording dropped on a row of %s with %j is written as %j", async (list, row, clip) => {
    const { database, editor } = await openAsync({ [list]: [row] });
    await editor.dropOnRowAsync({ database, list, id: idOfKeys({}) }, [dropped("long.wav", noise(4))]);
    expect(database.json[list][0].clips).toEqual([clip]);
});
