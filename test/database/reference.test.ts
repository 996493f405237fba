import fc from "fast-check";

import { FoleyDatabase } from "../../src/sound/database/database.js";
import { Bank } from "../../src/sound/database/bank.js";

const KEYS = ["state", "surface", "condition", "striker"];
const name = fc.constantFrom("a", "A", "a.b", "A.b.c", "ab", "__proto__");
const keys = Object.fromEntries(KEYS.map((key) => [key, fc.oneof(fc.constant(undefined), name)]));
const content = fc.constantFrom(
    {},
    { clips: [] },
    { clips: ["x"] },
    { clips: ["y"] },
    { silent: true },
    { tags: ["t"] },
);
const table = fc.uniqueArray(
    fc
        .tuple(fc.record(keys), content, fc.nat(4))
        .map(([row, rest, draw]) => ({ ...row, ...rest, overlay: draw === 0 })),
    { maxLength: 25, size: "max", selector: (row) => KEYS.map((key) => row[key]?.toLowerCase()).join() },
);
const section = fc.option(
    name.map((name) => ({ [name]: { fallback: true } })),
    { nil: undefined, freq: 2 },
);
const file = fc.record({
    order: fc.shuffledSubarray(KEYS, { minLength: 4 }),
    matchParentStates: fc.boolean(),
    ...Object.fromEntries(KEYS.map((key) => [`${key}s`, section])),
    steps: table,
    hits: table,
});
const query = fc.record({ kind: fc.constantFrom("step", "hit"), ...keys });

const BY_FALLBACK = 9;

/** How well one key of a row fits, as one digit: lower is better, and null is not at all. */
function fit(json, row, query, key) {
    const [written, asked] = [row[key]?.toLowerCase(), query[key]?.toLowerCase() ?? ""];
    if (written === undefined) {
        return 8;
    }
    if (written === asked || (asked.startsWith(`${written}.`) && (key !== "state" || json.matchParentStates))) {
        return asked.split(".").length - written.split(".").length;
    }
    const fallback = Object.keys(json[`${key}s`] ?? {})[0]?.toLowerCase();
    return query.kind === "step" && written === fallback ? BY_FALLBACK : null;
}

/** The rules with no index and no cache: score every row, and sort. */
function reference(files, query) {
    const fitting = files.flatMap((json, layer) =>
        json[`${query.kind}s`]
            .map((row) => ({ row, layer, fits: json.order.map((key) => fit(json, row, query, key)) }))
            .filter(({ row, fits }) => !fits.includes(null) && (row.clips?.length || row.silent || row.tags)),
    );
    const score = ({ layer, fits }) => Number(layer + fits.join(""));
    const ranked = fitting.filter(({ row }) => !row.overlay).sort((a, b) => score(a) - score(b));
    const sounding = ranked.filter(({ row }) => row.clips?.length || row.silent);
    const standsIn = (layer, place) =>
        [ranked[0], sounding[0]].some((winner) => winner?.layer === layer && winner.fits[place] === BY_FALLBACK);
    const overlays = fitting.filter(
        ({ row, layer, fits }) =>
            row.overlay && fits.every((fit, place) => fit !== BY_FALLBACK || standsIn(layer, place)),
    );
    const end = sounding.findIndex(({ row }) => row.silent) + 1 || undefined;
    return { row: ranked.slice(0, 1), soundRows: sounding.slice(0, end), overlays };
}

test("cached lookups and `resolve` agree with a plain reference, before and after an update", () => {
    const seen = { rows: 0, standIns: 0, overlays: 0 };
    const layers = fc.array(file, { minLength: 1, maxLength: 3 });
    const property = fc.property(layers, file, fc.array(query, { minLength: 12 }), (files, edit, queries) => {
        let stack = new Bank(files.map((json) => new FoleyDatabase(json)));
        const check = (query) => {
            const jsons = stack.layers.map(({ json }) => json);
            const all = jsons.flatMap((json) => [...json.steps, ...json.hits]);
            const places = (...lists) =>
                lists.map((list) => list.flatMap((item) => (item?.row ? all.indexOf(item.row) : [])));
            const { row, soundRows, overlays } = reference(jsons, query);
            const [found, told] = [stack.lookup(query), stack.resolve(query)];
            expect([
                places([found.winner], ...[found.soundRows, found.overlays].map((rows) => rows.map(({ set }) => set))),
                places(
                    [told],
                    [{ row: told.soundRow }],
                    told.overlays.map((row) => ({ row })),
                ),
            ]).toEqual([places(row, soundRows, overlays), places(row, soundRows.slice(0, 1), overlays)]);
            seen.rows += row.length;
            seen.standIns += Number(soundRows.length > 1);
            seen.overlays += overlays.length;
        };
        [...queries, ...queries].forEach(check);
        stack.databases.at(-1).update(edit);
        stack = new Bank(stack.databases);
        queries.forEach(check);
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(500);
});
