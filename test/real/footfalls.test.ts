// Feet and footfalls of public rigs, against model-labelled answers. FOLEY_DATA names the folder that holds both.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { AnimatedGait } from "../../src/footsteps/animation/animated-gait.js";
import { loadModel, Stage } from "../support/rigs.js";

const folder = process.env.FOLEY_DATA;
if (!folder) {
    throw new Error("Set FOLEY_DATA to the folder that holds footfalls.json and characters/.");
}
const { models } = JSON.parse(readFileSync(join(folder, "footfalls.json"), "utf8"));

describe.each([false, true])("in a scene whose useRightHandedSystem is %s", (rightHanded) => {
    const stage = new Stage({ rightHanded });
    const rigs = [];
    beforeAll(async () => {
        for (const model of models) {
            const { root, groups } = await loadModel(stage.scene, join(folder, "characters", model.file));
            const group = (name) => groups.find((candidate) => candidate.name === name);
            const labelOf = (node) => model.feet.find(({ accept }) => accept.includes(node.name))?.node ?? node.name;
            rigs.push({ model, group, labelOf, gait: new AnimatedGait(root, groups) });
        }
    });
    afterAll(() => stage.dispose());

    test("every rig has its feet, each on its side", () => {
        for (const { model, gait, labelOf } of rigs) {
            const labels = model.feet.map((foot) => foot.node).sort();
            expect(gait.feet.map((foot) => labelOf(foot.node)).sort()).toEqual(labels);
            const left = gait.feet.filter((foot) => foot.isLeft).map((foot) => labelOf(foot.node));
            expect(left.sort()).toEqual(labels.filter((label) => /left|[._]l$/i.test(label)));
        }
    });

    test("95% of strikes fall inside their windows, and no locomotion clip has an extra one", () => {
        const missed = [];
        const extra = [];
        let total = 0;
        for (const { model, gait, group, labelOf } of rigs) {
            for (const { clip, duration, strikes } of model.locomotion) {
                for (const [label, expected] of Object.entries(strikes)) {
                    const footfalls = gait.footfallsOf(group(clip)).filter(({ foot }) => labelOf(foot) === label);
                    const times = footfalls.map(({ frame }) => frame / 60);
                    const report = `${model.file} ${clip} ${label}: ${times.map((time) => time.toFixed(3))}`;
                    const isHit = ({ window: [start, end] }) =>
                        times.some((time) => (time - start + duration) % duration <= end - start);
                    total += expected.length;
                    missed.push(...expected.filter((one) => !isHit(one)).map((one) => `${report}, not ${one.window}`));
                    extra.push(...(times.length > expected.length ? [report] : []));
                }
            }
        }
        process.stdout.write(
            [`${total - missed.length} of ${total} strikes in their windows`, ...missed, ""].join("\n"),
        );
        expect(extra).toEqual([]);
        expect(missed.length / total).toBeLessThanOrEqual(0.05);
    });

    test("at most one clip that does not step has footfalls", () => {
        const sounding = rigs.flatMap(({ model, gait, group }) =>
            model.noFootfalls.filter(({ clip }) => gait.footfallsOf(group(clip)).length > 0).map(({ clip }) => clip),
        );
        process.stdout.write(`Clips that sound and should not: ${sounding.join(", ") || "none"}\n`);
        expect(sounding.length).toBeLessThanOrEqual(1);
    });

    test("playing a locomotion clip five times gives each of its footfalls five times", () => {
        for (const { model, gait, group } of rigs) {
            for (const { clip } of model.locomotion) {
                const playing = group(clip).start(true);
                stage.play(gait, 0.1, 30);
                const steps = stage.play(gait, 5 * playing.getLength(), 29 / playing.getLength()).strikes;
                expect([clip, steps.length]).toEqual([clip, 5 * gait.footfallsOf(playing).length]);
                playing.stop();
                stage.play(gait, 2, 1);
            }
        }
    });
});
