import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { jest } from "@jest/globals";
import fc from "fast-check";
import ts from "typescript";

import { diagnosticsOf } from "../../src/diagnostics/create-diagnostics.js";
import * as library from "../../src/index.js";
import { addressOf, findAt } from "../../src/inspector/properties/address.js";
import { applyTuning, readTuning } from "../../src/inspector/properties/tuning.js";
import { History } from "../../src/inspector/history.js";
import { writeCode } from "../../src/inspector/properties/code.js";
import { ContactSamples, MOST_SAMPLES } from "../../src/diagnostics/contact-samples.js";
import { FootfallEditor } from "../../src/inspector/properties/footfall-editor.js";
import { MOVER_LINES, WALKER_LINES, ZONE_LINES } from "../../src/inspector/properties/options.js";
import { behaviorsOf, ownerOf, surfaceOf } from "../../src/inspector/properties/selection.js";
import { clipsUnder } from "../../src/features/levels/rig-options.js";
import { contactProbe } from "../../src/features/props/hits.js";
import { createStage } from "../steps/stage.js";
import { animateByEngineTime, createRig, WALK } from "../support/rigs.js";
import { between, levelAt } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector } from "../support/world.js";

const { FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior, SetSurface } = library;
const NASTY = "a\"b'c`${d}\\\n*/ </script>\u2028$&é😀";

const codeOf = ({ scene }) => writeCode(diagnosticsOf(scene));

function run(code, scene) {
    const { outputText, diagnostics } = ts.transpileModule(code, {
        compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
        reportDiagnostics: true,
    });
    expect(diagnostics).toEqual([]);
    const exports = {};
    new Function("exports", "require", outputText)(exports, () => library);
    exports.applyFoleyTuning(scene);
}

async function createCharacter() {
    const stage = await createStage();
    animateByEngineTime(stage.scene);
    // NullEngine warns of its uniforms when it draws a skeleton.
    stage.world.camera.layerMask = 0;
    const rig = createRig(stage.scene);
    const walker = new FootstepBehavior({ animationGroups: rig.groups });
    rig.root.addBehavior(walker, true);
    const history = new History();
    return { stage, rig, walker, history, editor: new FootfallEditor(walker, rig.walk, history) };
}

test("edits to marks and to a database are undone in one order, past one that the game has overwritten", async () => {
    const { editor, history } = await createCharacter();
    const database = new library.FoleyDatabase({});
    const frames = () => editor.marks.map(({ frame }) => frame);
    const detected = frames();
    editor.change(0, { frame: detected[0] + 1 });
    const moved = frames();
    history.apply(database, { version: 1 });
    editor.remove(0);
    history.undo();
    expect([frames(), database.json]).toEqual([moved, { version: 1 }]);
    database.update({ steps: [] });
    expect(() => history.undo()).toThrow("The game has changed");
    history.undo();
    expect([frames(), editor.isEdited, history.canUndo]).toEqual([detected, false, false]);
    history.redo();
    expect(frames()).toEqual(moved);
});

describe("copied code", () => {
    test("tunes the right one of two namesakes, whatever the names hold", async () => {
        const [tuned, fresh] = [await createStage(), await createStage()];
        const text = fc.string({ unit: "binary" });
        const property = fc.property(text, text, (name, word) => {
            const [from, to] = [tuned, fresh].map(({ world }) => [0, 1].map(() => world.addNode(name, vector())));
            const mover = { surface: word, group: 3, slideAngle: 20, volume: 0.3, databases: [word], enabled: false };
            const zone = { condition: word, priority: -2, nearest: true, reverb: { decay: 4, volume: 0.5 } };
            from[1].addBehavior(new MovableSoundBehavior(mover), true);
            from[1].addBehavior(new FoleyZoneBehavior(zone), true);
            SetSurface(from[1], `s${word}s`);
            run(codeOf(tuned), fresh.scene);
            expect(behaviorsOf(to[1]).mover).toMatchObject(mover);
            expect(behaviorsOf(to[1]).zone).toMatchObject(zone);
            expect(fresh.foley.surfaces.find(to[0], 0)?.name).not.toBe(`s${word}s`);
            expect(to[1].serialize().metadata.foleySurface).toBe(`s${word}s`);
            expect(to[0].behaviors).toEqual([]);
            [...from, ...to].forEach((node) => node.dispose());
        });
        fc.assert(property, { seed: 1, numRuns: 20, examples: [[NASTY, NASTY]] });
    });

    test("keeps what only the game's code can give, and undoes what was set back to its default", async () => {
        const stages = [await createStage(), await createStage()];
        const options = { slideAngle: () => 5, volume: 0.2, databases: [{ version: 1 }] };
        const [from, to] = stages.map(({ world }) => world.addNode("door", vector()));
        [from, to].forEach((node) => node.addBehavior(new MovableSoundBehavior(options), true));
        behaviorsOf(from).mover.volume = 1;
        run(codeOf(stages[0]), stages[1].scene);
        expect(to.behaviors).toHaveLength(1);
        expect(behaviorsOf(to).mover).toMatchObject({ ...options, volume: 1 });
    });

    test("gives a fresh character the same steps at the same times", async () => {
        const [from, to] = [await createCharacter(), await createCharacter()];
        for (const { rig, walker } of [from, to]) {
            rig.walk.name = walker.feet[0].name = NASTY;
        }
        to.rig.root.removeBehavior(to.walker);
        from.walker.striker = "boot";
        from.editor.add(20);
        run(codeOf(from.stage), to.stage.scene);
        const [expected, actual] = [from, to].map(({ stage, rig }) => {
            rig.walk.start(true);
            return stage.run(2 * WALK.seconds).map(({ time, striker }) => [time, striker]);
        });
        expect(expected.length).toBeGreaterThan(4);
        expect(actual).toEqual(expected);
    });

    test.each([null, 4])("and kept tuning leave runSpeed to Foley unless it was given: %s", async (given) => {
        const [from, coded, restored] = [await createCharacter(), await createCharacter(), await createCharacter()];
        from.walker.runSpeed = given;
        run(codeOf(from.stage), coded.stage.scene);
        applyTuning(restored.rig.root, readTuning(from.rig.root));
        expect([coded, restored].map(({ walker }) => walker.givenRunSpeed)).toEqual([given, given]);
    });

    test("goes on past a node that the fresh scene lacks, with a warning", async () => {
        const stages = [await createStage(), await createStage()];
        SetSurface(stages[0].world.addNode("thrown bottle", vector()), "glass");
        const [from, to] = stages.map(({ world }) => world.addNode("door", vector()));
        from.addBehavior(new MovableSoundBehavior({ volume: 0.5 }), true);
        const warn = jest.spyOn(console, "warn").mockImplementation(() => {});
        run(codeOf(stages[0]), stages[1].scene);
        expect(warn.mock.calls).toEqual([["applyFoleyTuning finds no", "thrown bottle"]]);
        warn.mockRestore();
        expect(behaviorsOf(to).mover.volume).toBe(0.5);
    });

    test("names a material's surface, and is absent while nothing is tuned", async () => {
        const stages = [await createStage(), await createStage()];
        const [from, to] = stages.map(({ scene }) => new StandardMaterial(NASTY, scene));
        expect(codeOf(stages[0])).toBeNull();
        SetSurface(from, "snow");
        run(codeOf(stages[0]), stages[1].scene);
        expect(surfaceOf(diagnosticsOf(stages[1].scene), to)).toEqual({
            name: "snow",
            origin: "SetSurface on this material",
        });
    });
});

describe("a namesake is found after a reload, by kept tuning and by copied code alike", () => {
    const destroyFirst = ({ crates }) => crates[0].dispose();
    const moveTuned = ({ crates }) => (crates[1].position.y = 3);
    const spawn = ({ world }) => [world.addNode("other", vector()), world.addNode("crate", vector(9, 0, 0))];
    const nudgeTuned = ({ crates }) => (crates[1].position.y = 0.005);
    const swap = ({ crates }) => ([crates[1].position.x, crates[2].position.x] = [2, 1]);
    const rename = ({ crates }) => (crates[1].name = "keg");
    test.each([
        ["after it has settled a little, and one was destroyed", [nudgeTuned, destroyFirst], 1],
        ["by its place, after it has changed places with another", [swap], 2],
        ["or none is, after it was renamed", [rename], -1],
        ["after an earlier one was destroyed", [destroyFirst], 1],
        ["after it has moved", [moveTuned], 1],
        ["after another was made", [spawn], 1],
        ["or none is, after it has moved and one was destroyed", [moveTuned, destroyFirst], -1],
        ["or none is, after it has moved and one was replaced", [moveTuned, destroyFirst, spawn], -1],
    ])("%s", async (_, events, expected) => {
        const [played, fresh] = [await createStage(), await createStage()].map((stage) => ({
            ...stage,
            crates: [0, 1, 2].map((x) => stage.world.addNode("crate", vector(x, 0, 0))),
        }));
        events.forEach((event) => event(played));
        SetSurface(played.crates[1], "glass");
        expect(fresh.crates.indexOf(findAt(addressOf(played.crates[1], played.scene), fresh.scene))).toBe(expected);
        const warn = jest.spyOn(console, "warn").mockImplementation(() => {});
        run(codeOf(played), fresh.scene);
        expect(warn).toHaveBeenCalledTimes(expected < 0 ? 1 : 0);
        warn.mockRestore();
        expect(fresh.crates.findIndex((crate) => readTuning(crate).surface === "glass")).toBe(expected);
    });
});

test("a character gets its own clips and feet back, though one with the same names was destroyed", async () => {
    const [from, ...others] = [await createCharacter(), await createCharacter(), await createCharacter()];
    const [rig, ...freshRigs] = [from, ...others].map(({ stage }) => createRig(stage.scene));
    [rig, ...freshRigs].forEach(({ root }) => (root.position.x = 5));
    [from.rig.root, ...from.rig.groups].forEach((item) => item.dispose());
    const walker = new FootstepBehavior({ animationGroups: rig.groups, striker: "boot" });
    rig.root.addBehavior(walker, true);
    new FootfallEditor(walker, rig.walk, from.history).add(20);

    expect(applyTuning(freshRigs[0].root, structuredClone(readTuning(rig.root)))).toBe(true);
    run(codeOf(from.stage), others[1].stage.scene);
    const summary = ({ root, walk, groups }) => {
        const { striker, mode, groups: used, marks, feet } = behaviorsOf(root).walker;
        const footfalls = marks.get(walk).map(({ frame, foot }) => [frame, feet.indexOf(foot)]);
        return [striker, mode, used.map((group) => groups.indexOf(group)), footfalls];
    };
    expect(freshRigs.map(summary)).toEqual([summary(rig), summary(rig)]);
});

test("every property of a behavior has a control", () => {
    const internals = [
        "node",
        "givenRunSpeed",
        "groups",
        "namedFeet",
        "marks",
        "knownGait",
        "scale",
        "descendantsTried",
        "indexed",
    ];
    const elsewhere = ["name", "attachedNode", "databases", ...internals];
    for (const [behavior, options] of [
        [new MovableSoundBehavior(), MOVER_LINES],
        [new FootstepBehavior(), WALKER_LINES],
        [new FoleyZoneBehavior({}), ZONE_LINES],
    ]) {
        const members = Object.entries(Object.getOwnPropertyDescriptors(behavior.constructor.prototype));
        const setters = members.filter(([, { set }]) => set).map(([key]) => key);
        const keys = [...Object.keys(behavior), ...setters].filter((key) => !elsewhere.includes(key));
        expect(options.map(({ key }) => key).sort()).toEqual(keys.sort());
    }
});

test("a part of a character leads to the character, which finds its clips", async () => {
    const { rig, walker } = await createCharacter();
    expect(ownerOf(walker.feet[0])).toBe(rig.root);
    expect(ownerOf(rig.root)).toBeNull();
    expect(clipsUnder(rig.root)).toEqual(rig.groups);
});

test("a walker steps by the clips and feet that setRig gives it", async () => {
    const { stage, rig, walker, editor } = await createCharacter();
    const [foot] = walker.feet;
    editor.add(20);
    rig.walk.start(true);
    walker.setRig({ animationGroups: [] });
    expect(stage.run(2 * WALK.seconds)).toEqual([]);
    walker.setRig({ animationGroups: [rig.walk], feet: [foot.name] });
    const steps = stage.run(2 * WALK.seconds);
    expect(steps.map((step) => step.foot.name)).toEqual([foot.name, foot.name]);
});

test("moving a mark moves the step, and a reset brings it back", async () => {
    const { stage, rig, editor } = await createCharacter();
    const detected = editor.marks;
    const firstStepFrame = () => {
        rig.walk.start(true);
        const count = stage.events.length;
        while (stage.events.length === count && stage.world.time < 10) {
            stage.run(1 / 60);
        }
        const frame = rig.walk.getCurrentFrame();
        rig.walk.stop();
        stage.run(1);
        return frame;
    };
    const before = firstStepFrame();
    editor.change(0, { frame: detected[0].frame + 8 });
    expect(Math.abs(firstStepFrame() - before - 8)).toBeLessThanOrEqual(1);
    editor.reset();
    expect(editor.marks).toEqual(detected);
});

test("a mark keeps its foot past another and stays in the clip; a new one gets the planted foot", async () => {
    const { rig, editor } = await createCharacter();
    const [first, second] = editor.marks;
    expect(editor.change(0, { frame: 1e6 })).toBe(1);
    expect(editor.marks[1].frame).toBe(rig.walk.to);
    expect(editor.marks[1].foot).toBe(first.foot);
    const added = editor.add(second.frame + (rig.walk.to - rig.walk.from) / 4);
    expect(editor.marks[added].foot).toBe(second.foot);
    [2, 1, 0].forEach((index) => editor.remove(index));
    expect(editor.marks).toEqual([]);
});

test("a drop plots as a head-on hit and a slide as flat, for the watched body alone", async () => {
    const { world, run: runFor } = await createStage();
    world.addFloor();
    const box = world.addBox("box", cube(0.5), vector(0, 1.25, 0), { friction: 0.05 });
    world.addBox("other", cube(0.5), vector(0, 4, 5));
    const samples = new ContactSamples(box.transformNode);
    samples.start();
    runFor(1.5);
    expect(samples.hits[0].angle).toBeGreaterThan(85);
    expect(Math.max(...samples.hits.map(({ speed }) => speed))).toBeCloseTo(Math.sqrt(2 * 9.81), 0);
    box.setLinearVelocity(vector(4, 0, 0));
    runFor(3);
    expect(samples.others).toHaveLength(MOST_SAMPLES);
    expect(samples.others.every(({ angle, speed }) => angle < 3 && speed > 2)).toBe(true);
    samples.stop();
    expect(contactProbe.watch).toBeUndefined();
});

test("the modes that are shown for a body are the peaks of its hit", async () => {
    const { world, foley, finishAsync } = await openStudioAsync({ seconds: 1 });
    const node = world.addCylinder("rod", 0.015, 0.6, vector(0, 1, 0), { mass: 3.3 }).transformNode;
    const diagnostics = diagnosticsOf(world.scene);
    const unnamed = diagnostics.ringingOf(node);
    SetSurface(node, "metal");
    const { form, modes } = diagnostics.ringingOf(node);
    expect(modes[0]).not.toBeCloseTo(unnamed.modes[0], 0);
    foley.trigger({ kind: "hit", node, surface: "metal", position: node.position, speed: 3 });
    const ring = between((await finishAsync()).mono, 0.05, 0.45);
    expect(form).toBe("bar");
    for (const hertz of [modes[0], modes[2]]) {
        expect(levelAt(ring, hertz)).toBeGreaterThan(
            5 * Math.max(levelAt(ring, 0.96 * hertz), levelAt(ring, 1.04 * hertz)),
        );
    }
});
