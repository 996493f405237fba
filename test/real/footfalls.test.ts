// Feet and footfalls of public rigs, against model-labelled answers. FOLEY_DATA names the folder that holds both.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { scoreRig } from "./score-rig.js";

if (!process.env.FOLEY_DATA) {
    throw new Error("Set FOLEY_DATA to the folder that holds footfalls.json, characters/ and more-characters/.");
}

describe.each([
    [".", false],
    [".", true],
    ["more-characters", false],
    ["more-characters", true],
])("the rigs in %s, with useRightHandedSystem %s,", (set, rightHanded) => {
    const folder = join(process.env.FOLEY_DATA, set);
    const { models } = JSON.parse(readFileSync(join(folder, "footfalls.json"), "utf8"));
    const scores = [];
    const all = (list) => scores.flatMap((score, index) => list(score).map((one) => `${models[index].file} ${one}`));
    beforeAll(async () => {
        for (const labels of models) {
            scores.push(await scoreRig(join(folder, "characters", labels.file), labels, rightHanded));
        }
    }, 300_000);

    test("have one foot on each leg, on its side", () => {
        for (const [index, { file, feet }] of models.entries()) {
            const expected = feet.map(({ node }) => `${file} ${node} ${/left|[._]l($|_)|^l-/i.test(node)}`);
            const found = scores[index].feet.map(({ leg, isLeft }) => `${file} ${leg} ${isLeft}`);
            expect(found.sort()).toEqual(expected.sort());
        }
    });

    test("strike inside 95% of their windows", () => {
        const total = all(({ strikes }) => strikes).length;
        const missed = all(({ strikes }) => strikes.filter(({ isFound }) => !isFound).map(({ report }) => report));
        process.stdout.write(
            [`${total - missed.length} of ${total} strikes in their windows`, ...missed, ""].join("\n"),
        );
        expect(missed.length / total).toBeLessThanOrEqual(0.05);
    });

    test("take no extra step", () => {
        expect(all(({ extra }) => extra)).toEqual([]);
    });

    test("walk in the clips that are named as walks, and run in those named as runs", () => {
        const named = (pattern) =>
            scores.flatMap(({ states }) => states).flatMap(({ clip, state }) => (pattern.test(clip) ? state : []));
        expect([...new Set(named(/walk/i))]).toEqual(["walk"]);
        expect([...new Set(named(/run|jog|sprint|gallop/i))]).toEqual(["run"]);
    });

    test("step in at most one clip that does not", () => {
        const noisy = all((score) => score.noisy);
        process.stdout.write(`Clips that sound and should not: ${noisy.join(", ") || "none"}\n`);
        expect(noisy.length).toBeLessThanOrEqual(1);
    });
});
