import { readdirSync } from "node:fs";
import { resolve } from "node:path";

import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { clipOf } from "../../src/sound/database/written-clips.js";
import { RowsFromRecordings } from "../../src/inspector/database/file-names.js";

const layers = [createBuiltInDatabase()];

/** Each row's clips, by "list surface". */
function importPack(pack) {
    const files = readdirSync(resolve(process.env.FOLEY_DATA, "recordings", pack), { recursive: true });
    const paths = files.filter((file) => /\.(wav|ogg)$/.test(file)).map((file) => `${pack}/${file}`);
    const rows = RowsFromRecordings(
        paths.map((path) => ({ path, seconds: 1 })),
        layers,
    );
    expect(rows.flatMap(({ row }) => row.clips.map((clip) => clipOf(clip).url)).sort()).toEqual(paths.sort());
    return Object.fromEntries(
        rows.map(({ list, name, row }) => [`${list} ${name ?? row.surface ?? "any"}`, row.clips.map(clipOf)]),
    );
}
const namesIn = (rows, list) =>
    Object.keys(rows)
        .filter((name) => name.startsWith(list))
        .map((name) => name.split(" ")[1])
        .sort()
        .join(" ");
const speedOf = (clips, part) => clips.find(({ url }) => url.includes(part)).speed;

test("Kenney's impacts become steps and hits, with light, medium and heavy as speeds", () => {
    const rows = importPack("kenney_impact-sounds");
    expect(namesIn(rows, "steps")).toBe("carpet grass snow stone wood");
    expect(namesIn(rows, "hits")).toBe("any bell ceramic glass metal mining punch soft wood");
    expect(rows["steps grass"]).toHaveLength(5);
    expect(["light", "medium", "heavy"].map((part) => speedOf(rows["hits glass"], part))).toEqual([
        [0, 1.5],
        [1.5, 3.5],
        [3.5, 1000],
    ]);
    expect(speedOf(rows["hits bell"], "heavy")).toBeUndefined();
});

test("PhysSound becomes hits and slides, with soft and hard as speeds", () => {
    const rows = importPack("PhysSound");
    expect(namesIn(rows, "hits")).toBe("metal plastic rubber stone");
    expect(namesIn(rows, "slides")).toBe("metal plastic");
    expect(["soft", "hard"].map((part) => speedOf(rows["hits plastic"], part))).toEqual([
        [0, 2],
        [2, 1000],
    ]);
});

test("Minetest's footsteps become rows, and its other files named sounds", () => {
    const rows = importPack("minetest_game");
    expect(namesIn(rows, "steps")).toBe("hard ice metal sand snow water");
    expect(namesIn(rows, "sounds")).toContain("default-dig-choppy");
});
