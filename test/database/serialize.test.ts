import fc from "fast-check";

import { FoleyDatabase } from "../../src/sound/database/database.js";

const TEXT = `// Forest
{
  "steps": [
    // Soft
    { "surface": "mud", "volume": 0.50 }, // too loud, maybe
    // Hard
    { "surface": "rock", /* studio */ "clips": ["a", "b"] } // last
  ]
}
`;

function edited(change, text = TEXT) {
    const database = new FoleyDatabase(text);
    database.update({ ...database.json, ...change(database.json.steps) });
    return database.serialize();
}

test("an update that changes nothing gives the text back", () => {
    expect(edited(() => ({}))).toBe(TEXT);
});

test("a changed value is all that changes", () => {
    expect(edited(([mud, rock]) => ({ steps: [mud, { ...rock, clips: ["a", "c"] }] }))).toBe(
        TEXT.replace('"b"', '"c"'),
    );
});

test("an inserted row gets a line of its own, while a renamed one keeps its comments", () => {
    const text = edited(([mud, rock]) => ({ steps: [{ surface: "ice" }, { ...mud, surface: "bog" }, rock] }));
    expect(text).toBe(TEXT.replace("// Soft", '{ "surface": "ice" },\n    // Soft').replace("mud", "bog"));
});

test("moved rows take their comments along", () => {
    expect(edited(([mud, rock]) => ({ steps: [rock, mud] }))).toContain(`[
    // Hard
    { "surface": "rock", /* studio */ "clips": ["a", "b"] }, // last
    // Soft
    { "surface": "mud", "volume": 0.50 } // too loud, maybe
  ]`);
});

test("a removed row leaves its comments where it stood", () => {
    expect(edited(([, rock]) => ({ steps: [rock] }))).toBe(TEXT.replace('{ "surface": "mud", "volume": 0.50 }, ', ""));
});

test("fields come and go within a line", () => {
    const text = edited(([, rock]) => ({ steps: [{ volume: 0.5, tags: ["x"] }, rock] }));
    expect(text).toContain('{ "volume": 0.50, "tags": ["x"] }, // too loud');
});

test("a new table follows the file's indentation and line breaks", () => {
    const text = edited(() => ({ hits: [{ silent: true }] }), TEXT.replaceAll("\n", "\r\n"));
    expect(text).toContain('  ],\r\n  "hits": [\r\n    { "silent": true }\r\n  ]\r\n}');
});

test("undoing an edit restores the text", () => {
    const database = new FoleyDatabase(TEXT);
    const before = database.json;
    database.update({});
    database.update(before);
    expect(database.serialize()).toBe(TEXT);
});

test("a database made from JSON serializes to that JSON", () => {
    expect(JSON.parse(new FoleyDatabase({ hits: [{ clips: ["é"] }] }).serialize())).toEqual({
        hits: [{ clips: ["é"] }],
    });
});

test("in any layout, any edit loads to the same result and keeps the comments between rows", () => {
    const clips = fc.array(fc.constantFrom("a", "//b", { url: "a", volume: [0, 1] }), { maxLength: 3 });
    const row = fc.record({ surface: fc.constantFrom(..."abcde"), volume: fc.nat(2), clips }, { requiredKeys: [] });
    const rows = fc.uniqueArray(row, { selector: ({ surface }) => surface, maxLength: 5 });
    const sounds = fc.dictionary(fc.constantFrom("__proto__", "7", 'q"'), fc.record({ clips }));
    const file = fc.record({ steps: rows, hits: rows, sounds }, { requiredKeys: ["steps"] });
    const gaps = fc.infiniteStream(
        fc.constantFrom("", "", " ", "\n  ", "\r\n", " // #, ]\n", "/* #,\n */", "/* # // */"),
    );

    const property = fc.property(file, file, gaps, fc.boolean(), (before, after, gaps, hasTrailingCommas) => {
        const mustStay = [];
        let count = 0;
        const gap = (stays) =>
            gaps.next().value.replace("#", () => {
                const mark = `<${count++}>`;
                mustStay.push(...(stays ? [mark] : []));
                return mark;
            });
        const write = (value, stays) => {
            if (typeof value !== "object") {
                return JSON.stringify(value);
            }
            const isList = Array.isArray(value);
            const items = Object.entries(value).map(([key, item]) => {
                const label = isList ? "" : `${JSON.stringify(key)}${gap()}:${gap()}`;
                return gap(stays) + label + write(item, key === "steps") + gap(stays);
            });
            const body = items.join(",") + (hasTrailingCommas && items.length ? "," : "") + gap(stays);
            return isList ? `[${body}]` : `{${body}}`;
        };
        const database = new FoleyDatabase(gap(true) + write(before, true) + gap(true));
        database.update(after);
        const text = database.serialize();
        expect(new FoleyDatabase(text).json).toEqual(database.json);
        expect(mustStay.filter((mark) => text.split(mark).length !== 2)).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 250 });
});
