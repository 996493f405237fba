import { FoleyDatabase } from "../../src/sound/database/database.js";

const clip = (fields) => ({ hits: [{ clips: [fields] }] });

test.each(["\n", "\r\n"])("one error lists each fault with its line, its path and its mend (%j)", (lineBreak) => {
    const text = `\uFEFF{
        "steps": [
            { "surface": "mud", "clip": ["a.ogg"], "Volume": 1 },
            { "surface": "MUD",
              "pitch": [2, 1] },
        ],
        "concurrencies": { "a.b": { "steal": "quitest" } }
    }`.replaceAll("\n", lineBreak);
    expect(() => new FoleyDatabase(text, "game.json")).toThrow(
        new Error(`Cannot use the Foley database game.json: it has 5 faults.
  line 3, steps[0].clip: unknown field "clip": did you mean "clips"?
  line 3, steps[0].Volume: unknown field "Volume": did you mean "volume"?
  line 4, steps[1]: duplicate row, with the same keys as steps[0]: merge the two, or make one an overlay.
  line 5, steps[1].pitch: the lower number comes first: swap the two.
  line 7, concurrencies["a.b"].steal: unknown value "quitest": did you mean "quietest"?`),
    );
});

const circular = { steps: [] };
circular.steps.push(circular);

test.each([
    ["a missing comma", '{\n"steps": []\n"hits": []}', /line 3.*needs a comma/],
    ["a cut-off file", '{ "steps": [', /end of the file/],
    ["curly quotes", "{ “steps”: [] }", /straight double quotes/],
    ["a single backslash", '{ "hits": [{ "clips": ["a\\grass.ogg"] }] }', /single backslash/],
    ["a single backslash that reads as a tab", '{ "hits": [{ "clips": ["a\\tap.ogg"] }] }', /single backslash/],
    ["a control character in a path", clip("a.ogg\0"), /control character/],
    ...["000-004", "1...4", "1…4", "1 .. 4", " 1..4", "1,4"].map((range) => [
        `the range {${range}}`,
        clip(`a_{${range}}.ogg`),
        /as in \{000\.\.004\}/,
    ]),
    ["a path on a drive", clip("C:\\a.ogg"), /drive/],
    ["a key written twice", '{ "hits": [],\n"hits": [] }', /line 2, hits: "hits" is written twice/],
    ["an empty file", " \n", /empty/],
    ["a file of comments alone", "// to do", /a value should/],
    ["UTF-16", "\uFFFD\uFFFD{\0}\0", /UTF-16/],
    ["a legacy encoding", clip("b\uFFFDton.ogg"), /UTF-8/],
    ["a file's name for its text", "sounds/game.foley.json", /loadDatabaseAsync/],
    ["a list for a file", "[]", /line 1: expected an object/],
    ["a promise for a file", Promise.resolve({}), /found a Promise/],
    ["nothing at all", undefined, /expected an object/],
    ["a newer version", { version: 2, future: true }, /version 2, and this babylon-foley reads version 1/],
    ["one clip for a list", { hits: [{ clips: "a.ogg" }] }, /put it in \[ \]/],
    ["a quoted number", { hits: [{ volume: "0.5" }] }, /Remove the quotes/],
    ["NaN", { hits: [{ volume: NaN }] }, /found NaN/],
    ["an infinite number", '{ "hits": [{ "volume": [0, 1e999] }] }', /volume\[1\].*Infinity/],
    ["a clip with no source", clip({ volume: 1 }), /either "url" or "synth"/],
    ["a clip with two sources", clip({ url: "a", synth: { model: "hit" } }), /either "url" or "synth"/],
    ["a clip that ends before it starts", clip({ url: "a", start: 2, end: 1 }), /after "start"/],
    ["a recipe with no model", clip({ synth: {} }), /synth.model: this field is missing/],
    ["a recipe out of bounds", clip({ synth: { model: "hit", frequency: -1 } }), /frequency: expected a number from/],
    ["a key twice in `order`", { order: ["state", "state", "surface", "striker"] }, /each key once/],
    ["one name in two cases", { states: { run: {}, Run: {} } }, /same name as "run"/],
    ["two fallbacks", { states: { a: { fallback: true }, b: { fallback: true } } }, /"a" is the fallback already/],
    ["a fault under __proto__", '{ "surfaces": { "__proto__": { "hardness": 7 } } }', /__proto__.hardness/],
    ["__proto__ as a field", '{ "hits": [{ "__proto__": {} }] }', /unknown field "__proto__"/],
    ["1,001 names", clip("{0..1000}"), /more than 1,000 names/],
    ["1,001 names from two ranges", clip("{1..7}{1..143}"), /more than 1,000 names/],
    ["a range past counting", clip(`{${"9".repeat(400)}..${"9".repeat(400)}}`), /more than 1,000 names/],
    ["too many ranges", { hits: [{ clips: Array(1001).fill("{1..1000}") }] }, /1,000,000 names/],
    ["50,001 rows", { steps: Array(50_000).fill({}), hits: [{}] }, /50,001 rows/],
    ["over 8 MB", `{} //${"é".repeat(4_200_000)}`, /8 MB/],
    ["deep text", "[".repeat(100_000), /nested/],
    ["deep text with stray brackets", "[},".repeat(100_000), /line 1/],
    ["a circle", circular, /contains itself/],
    ["hundreds of faults", { hits: Array(150).fill(1) }, /150 faults[^]*and 50 more/],
])("%s is refused with its cause", (_, source, message) => {
    expect(() => new FoleyDatabase(source)).toThrow(message);
});

test("a file at the limits loads", () => {
    const steps = Array.from({ length: 49_999 }, (_, index) => ({ surface: `s${index}` }));
    expect(new FoleyDatabase({ steps, ...clip("{000..999}") }).json.steps).toHaveLength(49_999);
});

test("`json` is a frozen copy in the user's own shape", () => {
    const source = { surfaces: { Mud: {} }, steps: [{ surface: "MUD", state: undefined, clips: ["A.ogg"] }] };
    const { json } = new FoleyDatabase(source);
    source.steps[0].clips.push("later.ogg");
    const expected = { surfaces: { Mud: {} }, steps: [{ surface: "MUD", clips: ["A.ogg"] }] };
    for (const copy of [json, new FoleyDatabase(JSON.stringify(expected)).json]) {
        expect(copy).toStrictEqual(expected);
        expect([copy, copy.steps[0], copy.steps[0].clips].map(Object.isFrozen)).toEqual([true, true, true]);
    }
});

test("an invalid update changes nothing and tells no one; a valid one tells once", () => {
    const database = new FoleyDatabase("{} // mine");
    const told = [];
    database.onChangedObservable.add(({ json }) => told.push(json));
    expect(() => database.update({ steps: [{}], hit: [] })).toThrow('did you mean "hits"?');
    expect([database.json, database.serialize(), told]).toEqual([{}, "{} // mine", []]);
    database.update({ hits: [] });
    expect(told).toEqual([{ hits: [] }]);
});

test.each([
    ["as indentation", '{\n\u00A0\u00A0"hits": [] }', /line 2: there is a no-break space \(U\+00A0\)/],
    ["after a colon", '{ "version":\u00A01 }', /line 1, version: there is a no-break space/],
    ["after a value", '{ "matchParentStates": true\u202F}', /no-break space \(U\+202F\)/],
    ["after the last bracket", "{}\u00A0", /no-break space/],
    ["in a field's name", '{ "hits\u00A0": [] }', /unknown field .*no-break space/],
    ["of no width", '{\u200B"hits": [] }', /an invisible character \(U\+200B\)/],
    ["that is not the fault", '{ "hits": [] "a\u00A0b": [] }', /needs a comma/],
])("an unusual space %s gets the right cause", (_, text, message) => {
    expect(() => new FoleyDatabase(text)).toThrow(message);
});
