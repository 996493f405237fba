import { findHider } from "../../src/inspector/database/hiding.js";
import { findRowId } from "../../src/inspector/database/rows.js";
import { clipSetsOf } from "../../src/sound/database/clip-sets.js";
import { FoleyDatabase } from "../../src/sound/database/database.js";
import { Bank } from "../../src/sound/database/bank.js";

const stackOf = (...files) => new Bank(files.map((json) => new FoleyDatabase(json)));
const row = (clip, keys = {}) => ({ ...keys, clips: [clip] });
const heard = (stack, query) => stack.lookup({ kind: "step", ...query }).soundRows.map(({ set }) => set.clips[0]?.url);
const overlays = (stack, query) => stack.lookup({ kind: "step", ...query }).overlays.map(({ set }) => set.clips[0].url);

test("the first key of `order` is settled first, and the search backs up from a dead end", () => {
    const steps = [
        row("run", { state: "run" }),
        row("mud", { surface: "mud" }),
        row("x", { state: "hop", surface: "ice" }),
    ];
    expect(heard(stackOf({ steps }), { state: "run", surface: "mud" })).toEqual(["run", "mud"]);
    expect(heard(stackOf({ steps }), { state: "hop", surface: "mud" })).toEqual(["mud"]);
    const order = ["surface", "state", "condition", "striker"];
    expect(heard(stackOf({ order, steps }), { state: "run", surface: "mud" })).toEqual(["mud", "run"]);
});

test("matchParentStates switches off the parents of states alone", () => {
    const steps = [row("move", { state: "move" }), row("mud", { surface: "mud" })];
    const query = { state: "Move.Run", surface: "MUD.swamp" };
    expect(heard(stackOf({ steps }), query)).toEqual(["move", "mud"]);
    expect(heard(stackOf({ steps, matchParentStates: false }), query)).toEqual(["mud"]);
});

test("a fallback name serves steps, with or without the key, and never hits", () => {
    const rows = [row("boot", { striker: "boot" })];
    const stack = stackOf({ strikers: { Boot: { fallback: true } }, steps: rows, hits: rows });
    expect(heard(stack, { striker: "hoof" })).toEqual(["boot"]);
    expect(heard(stack, {})).toEqual(["boot"]);
    expect(heard(stack, { kind: "hit" })).toEqual([]);
});

test("an effects row wins, an empty one is passed over, and a silent one ends the search", () => {
    const stack = stackOf(
        {
            steps: [
                { state: "run", clips: [], volume: 2 },
                { surface: "mud", decal: "print", tags: ["soft"] },
            ],
        },
        { surfaces: { mud: { tags: ["wet", "soft"] } }, steps: [row("mud", { surface: "mud" }), { silent: true }] },
        { steps: [row("never")] },
    );
    const query = { kind: "step", state: "run", surface: "mud" };
    expect(stack.resolve(query).row).toBe(stack.layers[0].json.steps[1]);
    expect(stack.resolve(query).soundRow).toBe(stack.layers[1].json.steps[0]);
    expect(heard(stack, query)).toEqual(["mud", undefined]);
    expect(stack.lookup(query).tags).toEqual(["soft", "wet"]);
});

test("overlays of every layer play once each, and never win", () => {
    const wet = { condition: "wet", overlay: true };
    const first = new FoleyDatabase({ steps: [row("drip", wet), row("any"), row("drop", wet)] });
    const stack = new Bank([first, first, new FoleyDatabase({ steps: [row("spray", wet)] })]);
    expect(heard(stack, { condition: "wet" })).toEqual(["any"]);
    expect(overlays(stack, { condition: "wet" })).toEqual(["drip", "drop", "spray"]);
    expect(overlays(stack, {})).toEqual([]);
});

test("a fallback name's overlay plays only when that name stands in", () => {
    const steps = [row("boot", { striker: "boot" }), row("paw", { striker: "paw" })];
    steps.push(row("spur", { striker: "boot", overlay: true }));
    const stack = stackOf({ strikers: { boot: { fallback: true } }, steps });
    expect(overlays(stack, {})).toEqual(["spur"]);
    expect(overlays(stack, { striker: "paw" })).toEqual([]);
});

test("a field comes from the first layer that has it for the name, before any parent's", () => {
    const stack = stackOf(
        { surfaces: { mud: { hardness: 0.2, roughness: 0.9 }, "mud.bog": { tags: ["mine"] } } },
        { surfaces: { "Mud.Bog": { hardness: 0.1, tags: ["theirs"] } } },
    );
    const lookup = stack.lookup({ kind: "hit", surface: "mud.bog", striker: "mud.bog", state: "unknown" });
    expect(lookup).toMatchObject({ strikerHardness: 0.1, strikerRoughness: 0.9, tags: ["mine"] });
    expect(stack.lookup({ kind: "hit", striker: "mud" })).toMatchObject({
        strikerHardness: 0.2,
        strikerRoughness: 0.9,
    });
    expect([lookup.state, lookup.striker]).toEqual([{}, {}]);
});

test("names that objects have by birth are only names", () => {
    const text = `{ "surfaces": { "__proto__": { "hardness": 0.3 } }, "sounds": { "constructor": { "clips": ["c"] } },
        "steps": [{ "surface": "__proto__", "clips": ["p"] }] }`;
    for (const stack of [stackOf(text), stackOf(JSON.parse(text))]) {
        expect(heard(stack, { surface: "__proto__" })).toEqual(["p"]);
        expect(stack.lookup({ kind: "hit", striker: "__proto__" }).strikerHardness).toBe(0.3);
        expect(stack.sound("Constructor").set.clips).toEqual([{ url: "c" }]);
        expect(stack.sound("toString")).toBeNull();
    }
});

test("an accent matches whether it is composed or not", () => {
    expect(heard(stackOf({ steps: [row("a", { surface: "Be\u0301ton" })] }), { surface: "b\u00e9ton" })).toEqual(["a"]);
});

test("no-break spaces and full-width letters match plain ones", () => {
    const stack = stackOf({ steps: [row("a", { surface: " \uff37et\u00a0sand" })] });
    expect(heard(stack, { surface: "wet sand" })).toEqual(["a"]);
});

test("presets come from the first layer that names them", () => {
    const stack = stackOf(
        { attenuations: { Near: { maxDistance: 5 } }, sounds: { a: { attenuation: "NEAR", concurrency: "Few" } } },
        { attenuations: { near: { maxDistance: 9 } }, concurrencies: { few: { max: 2 } } },
    );
    expect(stack.sound("a").rules).toMatchObject({ attenuation: { maxDistance: 5 }, concurrency: { max: 2 } });
});

test("a lookup is kept until the bank is full of them, and an edit leaves the bank stale but unchanged", () => {
    const stack = stackOf({}, { steps: [row("old")] });
    const first = stack.lookup({ kind: "step" });
    expect(stack.lookup({ kind: "step" })).toBe(first);
    for (let index = 0; index < 17_000; index++) {
        stack.lookup({ kind: "hit", striker: `name${index}` });
    }
    expect(stack.lookup({ kind: "step" })).not.toBe(first);
    expect(stack.isStale).toBe(false);
    stack.databases[1].update({ steps: [row("new")] });
    expect([stack.isStale, heard(stack, { surface: "unasked" })]).toEqual([true, ["old"]]);
    expect(heard(new Bank(stack.databases), {})).toEqual(["new"]);
});

test("the trace tells each rule tried", () => {
    const stack = stackOf({ steps: [{ surface: "mud", decal: "print" }] }, { steps: [row("any")] });
    expect(stack.resolve({ kind: "step", surface: "mud.bog" }).trace).toEqual([
        'Looking in steps for surface "mud.bog".',
        "Layer 1:",
        '  No rows for surface "mud.bog".',
        '  Trying rows for the parent surface "mud".',
        '  steps[0] (surface "mud") wins, but has no clips: the search goes on for a sound.',
        "  No rows for any surface.",
        "  Nothing in this layer gives a sound.",
        "Layer 2:",
        '  No rows for surface "mud.bog".',
        '  No rows for the parent surface "mud".',
        "  Trying rows for any surface.",
        "  steps[0] (no keys) gives the sound.",
    ]);
});

test.each([
    ["a{008..010}.ogg", ["a008.ogg", "a009.ogg", "a010.ogg"]],
    ["{0..10}", ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10"]],
    ["{2..1}/{01..02}", ["2/01", "2/02", "1/01", "1/02"]],
    ["{loud}.ogg", ["{loud}.ogg"]],
])("the path %s expands, and each clip keeps its settings", (url, urls) => {
    const { clips } = stackOf({ sounds: { a: { clips: [{ url, weight: 2 }] } } }).sound("a").set;
    expect(clips).toEqual(urls.map((url) => ({ url, weight: 2 })));
});

test("preloading sees rows, lifts and sounds", () => {
    const stack = stackOf({ steps: [{ clips: ["a"], lift: row("b") }], rolls: [row("c")], sounds: { d: row("d") } });
    const [database] = stack.databases;
    const sets = clipSetsOf(database);
    expect(sets.map(({ set, table }) => `${table} ${set.clips[0].url}`)).toEqual([
        "steps a",
        "steps b",
        "rolls c",
        "sounds d",
    ]);
});

describe.each([
    ["hit", { striker: "bullet" }, { striker: "Bullet.Rifle" }],
    ["hit", { state: "break" }, { state: "break" }],
    ["hit", { state: "splash" }, { state: "splash" }],
    ["step", { state: "wade" }, { state: "wade" }],
    ["step", { state: "swim" }, { state: "swim.fast" }],
])("a %s row that names %j", (kind, keys, asked) => {
    const layer = (...rows) => ({ [`${kind}s`]: rows });
    const plain = row("plain", { surface: "wood" });
    const query = { kind, surface: "wood", ...asked };

    test("wins over an earlier layer's plain row, which stands in for it and keeps its other events", () => {
        const stack = stackOf(layer(plain, row("top", { overlay: true })), layer(row("named", keys)));
        expect(heard(stack, query)).toEqual(["named", "plain"]);
        expect(overlays(stack, query)).toEqual(["top"]);
        expect(heard(stack, { kind, surface: "wood" })).toEqual(["plain"]);
        expect(stack.resolve(query).trace.join("\n")).toMatch(
            /"wood"\) yields to any row that names[^]*Layer 2[^]*wins/,
        );
    });

    test("wins within its layer and over a silent row, and yields to an earlier row that names it too", () => {
        expect(heard(stackOf(layer(plain, row("named", keys))), query)[0]).toBe("named");
        expect(heard(stackOf(layer({ silent: true }), layer(row("named", keys))), query)[0]).toBe("named");
        const later = layer(row("later", { ...keys, surface: "wood" }));
        expect(heard(stackOf(layer(row("own", keys)), later), query)).toEqual(["own", "later"]);
    });

    test("is not needed: without one, the plain row wins", () => {
        const { soundRow, trace } = stackOf(layer(plain)).resolve(query);
        expect(soundRow.clips).toEqual(["plain"]);
        expect(trace.slice(-2).join("\n")).toMatch(/^Back to layer 1:\n.*wins, and gives the sound/);
    });

    test("is marked in the Inspector as hidden only by a row that names it too", () => {
        const database = new FoleyDatabase(layer(row("named", keys)));
        const list = `${kind}s`;
        const place = { database, list, id: findRowId(database.json, list, database.json[list][0]) };
        const hiderIn = (above) => findHider(place, [new FoleyDatabase(layer(above)), database]);
        expect(hiderIn(row("any"))).toBeNull();
        expect(hiderIn(row("own", keys)).takesSound).toBe(true);
    });
});
