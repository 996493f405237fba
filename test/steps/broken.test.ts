// One walker is broken, at a seeded frame, beside a clone of its model that must step as if nothing had happened.
import { Logger } from "@babylonjs/core/Misc/logger.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { Random } from "../../src/core/random.js";
import { FootstepBehavior } from "../../src/index.js";
import { animateByEngineTime, loadModel } from "../support/rigs.js";
import { between, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { vector } from "../support/world.js";
import { createStage } from "./stage.js";

const fail = () => {
    throw new Error("broken");
};

const BREAKS = {
    "its node disposed": ({ node }) => node.dispose(),
    "its meshes disposed": ({ node }) => node.getChildMeshes().forEach((mesh) => mesh.dispose(true)),
    "its model disposed": ({ model }) => model.rootNodes[0].dispose(),
    "its skeleton disposed": ({ model }) => model.skeletons.forEach((skeleton) => skeleton.dispose()),
    "its clips disposed": ({ model }) => model.animationGroups.forEach((group) => group.dispose()),
    "its controller disposed": ({ node, behavior }) => {
        const shape = { capsuleHeight: 1.8, capsuleRadius: 0.4 };
        behavior.controller = new PhysicsCharacterController(
            node.position.add(vector(0, 0.95)),
            shape,
            node.getScene(),
        );
        node.getScene().onAfterRenderObservable.addOnce(() => behavior.controller.dispose());
    },
    "a position of NaN": ({ node }) => node.position.setAll(NaN),
    "a position of infinity": ({ node }) => (node.position.y = Infinity),
    "a scale of NaN": ({ node }) => node.scaling.setAll(NaN),
    "a filter that throws": ({ behavior }) => (behavior.groundFilter = fail),
};

/** The bystander's steps and the scene's late loudness. The victim is first in line, for the shared search too. */
async function walkAsync(breakVictim, frameOfBreak) {
    const { world, events, finishAsync } = await openStudioAsync({ seconds: 1.5, seed: 1 });
    animateByEngineTime(world.scene);
    world.engine.getCaps().maxVertexUniformVectors = 1024;
    world.addFloor();
    const { container } = await loadModel(world.scene, "assets/character.glb");
    container.removeAllFromScene();
    const [victim, bystander] = [-1, 1].map((x) => {
        const model = container.instantiateModelsToScene();
        const node = world.addNode("walker", vector(x, 0, 0));
        model.rootNodes[0].parent = node;
        model.animationGroups.find(({ name }) => name.endsWith("walk")).start(true);
        const behavior = new FootstepBehavior({
            animationGroups: model.animationGroups,
            outfit: x < 0 ? "cloth" : null,
        });
        node.addBehavior(behavior, true);
        return { model, node, behavior };
    });
    let frame = 0;
    const { mono } = await finishAsync(() => {
        [victim, bystander].forEach(({ node }) => (node.position.z += 1.4 / 60));
        if (frame++ === frameOfBreak) {
            breakVictim(victim);
        }
        if (frame === 45) {
            victim.behavior.step();
        }
    });
    expect(events.filter(({ position }) => !Number.isFinite(position.length()))).toHaveLength(0);
    const own = events.filter(({ node }) => node === bystander.node);
    const steps = own.map(({ time, foot, other, sounds }) => ({
        time,
        foot: foot?.name,
        on: other?.name,
        sounds: sounds.length,
    }));
    return { steps, loudness: rms(between(mono, 1)) };
}

let unbroken;
beforeAll(async () => (unbroken = (await walkAsync(() => {}, 0)).steps));

const random = new Random(1);
test.each(Object.keys(BREAKS))("a walker with %s takes no other down", async (name) => {
    expect(unbroken.length).toBeGreaterThan(2);
    // While the feet are sought, and after.
    for (const frame of [1, Math.round(random.between(10, 40))]) {
        const { steps, loudness } = await walkAsync(BREAKS[name], frame);
        // The bystander may have had to start the search afresh, which delays a first step.
        const untimed = (list) => list.map(({ time, ...step }) => ({ ...step, time: Math.max(time, 0.17) }));
        expect(untimed(steps)).toEqual(untimed(unbroken));
        expect(loudness).toBeGreaterThan(0.001);
    }
});

describe("the warning of a walker in the air", () => {
    // The stage fails a test in which anything reaches `onErrorObservable`.
    const realWarn = Logger.Warn;
    let warnings;
    beforeEach(() => {
        warnings = [];
        Logger.Warn = (message) => warnings.push(message);
    });
    afterEach(() => {
        Logger.Warn = realWarn;
    });

    test("a walker whose origin is its middle gets one warning, whose advice works", async () => {
        const stage = await createStage();
        stage.addGround("wood");
        const { walk, behavior } = stage.addWalker({}, vector(0, 0.9, 0));
        expect(walk(10, 1.4)).toEqual([]);
        expect(warnings).toEqual([
            expect.stringMatching(/"walker" is always in the air.* 0.90 m above "block".*footOffset/),
        ]);
        behavior.footOffset = 0.9;
        expect(walk(3, 1.4).length).toBeGreaterThan(3);
    });

    test("a controller whose filter refuses its ground is told so", async () => {
        const stage = await createStage();
        stage.addGround("wood");
        stage.addCharacter({ groundFilter: () => false }).walk(5, 1.4);
        expect(warnings).toEqual([expect.stringMatching(/"hero" is always in the air.*no ground.*groundFilter/)]);
    });

    test("a long fall from a spawn, a flight after a walk, and a disabled walker get none", async () => {
        const stage = await createStage();
        stage.addGround("wood");
        const diver = stage.addWalker({}, vector(0, 30, 0)).node;
        const flier = stage.addWalker({}, vector(5, 0, 0)).node;
        const hovering = stage.addWalker({ enabled: false }, vector(9, 5, 0)).behavior;
        stage.run(0.1);
        stage.run(8, (seconds) => {
            diver.position.y = Math.max(0, diver.position.y - 5 * seconds);
            flier.position.y = Math.min(3, flier.position.y + 2 * seconds);
        });
        expect(warnings).toEqual([]);
        hovering.enabled = true;
        stage.run(4);
        expect(warnings).toHaveLength(1);
    });
});
