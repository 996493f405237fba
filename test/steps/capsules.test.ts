import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";

import { FootstepBehavior } from "../../src/index.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";
import { GRAVITY, vector } from "../support/world.js";
import { addMesh, createStage, heardIn, solidify } from "./stage.js";

/** A hidden capsule that stands on y = 0, with its origin in its middle. */
function addCapsule(stage, scale = 1) {
    const capsule = CreateCapsule("player", { height: 1.8 * scale, radius: 0.25 * scale }, stage.scene);
    capsule.position.y = 0.9 * scale;
    capsule.visibility = 0;
    return capsule;
}

function makeDynamic(capsule) {
    const { body } = new PhysicsAggregate(capsule, PhysicsShapeType.CAPSULE, { mass: 70, restitution: 0 });
    body.setMassProperties({ mass: 70, inertia: vector() });
    return body;
}

describe("with no footOffset", () => {
    test.each(["a dynamic capsule", "a bare capsule", "an empty node", "the model"])(
        "a rig steps with the behavior on %s",
        async (on) => {
            const stage = await createStage();
            stage.addGround("stone");
            animateByEngineTime(stage.scene);
            const { root, groups, walk } = createRig(stage.scene);
            const holder =
                on === "an empty node" ? stage.world.addNode("player", vector(0, 0.9, 0)) : addCapsule(stage);
            const body = (on === "a dynamic capsule" || on === "the model") && makeDynamic(holder);
            root.parent = holder;
            root.position.y = -0.9;
            (on === "the model" ? root : holder).addBehavior(new FootstepBehavior({ animationGroups: groups }), true);
            walk.start(true);
            const steps = stage.run(3, (seconds) =>
                body ? body.setLinearVelocity(vector(1.4, 0, 0)) : (holder.position.x += 1.4 * seconds),
            );
            expect([steps.length > 4, heardIn(steps)]).toEqual([true, ["walk stone"]]);
        },
    );

    test.each([0.22, 1, 2])("a bare capsule at a scale of %d walks as a person does", async (scale) => {
        const stage = await createStage({ physics: false });
        stage.addGround("stone");
        const capsule = addCapsule(stage, scale);
        capsule.addBehavior(new FootstepBehavior(), true);
        const steps = stage.run(4, (seconds) => (capsule.position.x += 1.4 * scale * seconds));
        expect([steps.length, heardIn(steps)]).toEqual([7, ["walk stone"]]);
    });

    test("a small mesh stands on the bottom of its collision ellipsoid", async () => {
        const stage = await createStage({ physics: false });
        stage.addGround("stone");
        const mesh = addMesh(stage, "player", vector(0.6, 0.6, 0.6), vector(0, 1.5, 0));
        mesh.ellipsoidOffset.y = -0.48;
        mesh.addBehavior(new FootstepBehavior(), true);
        const steps = stage.run(4, (seconds) => mesh.moveWithCollisions(vector(1.4 * seconds, -0.02, 0)));
        expect(mesh.position.y).toBeCloseTo(1.48, 1);
        expect([steps.length > 5, heardIn(steps)]).toEqual([true, ["walk stone"]]);
    });

    test("a model that stands on its origin ignores a default ellipsoid that is half in the floor", async () => {
        const stage = await createStage({ physics: false });
        stage.addGround("stone").checkCollisions = false;
        const mesh = addCapsule(stage).bakeCurrentTransformIntoVertices();
        mesh.addBehavior(new FootstepBehavior(), true);
        const steps = stage.run(3, (seconds) => mesh.moveWithCollisions(vector(1.4 * seconds, 0, 0)));
        expect(heardIn(steps)).toEqual(["walk stone"]);
    });

    test("a sword that hangs through the floor does not lower the soles", async () => {
        const stage = await createStage();
        stage.addGround("stone");
        const { node, walk } = stage.addWalker();
        addMesh(stage, "figure", vector(0.5, 1.8, 0.5), vector(0, 0.9, 0)).parent = node;
        addMesh(stage, "sword", vector(0.1, 1.2, 0.1), vector(0, 0, 0.4)).parent = node;
        expect(heardIn(walk(3, 1.4))).toEqual(["walk stone"]);
    });
});

/** Each is called while the soles are `lack` below the stair ahead, or with 0, and returns the upward speed. */
const LIFTS = {
    bursts: ({ lack, scale }) => (lack ? 5 : -5) * scale,
    impulses: ({ lack, rise }) => (lack && rise < 0.5 ? 1.2 * Math.sqrt(2 * GRAVITY * lack) : rise),
    teleports: ({ lack, rise, capsule, scale }) => {
        capsule.position.y += lack && lack + 0.05 * scale;
        return lack ? 0 : Math.min(0, rise);
    },
};

describe.each(Object.keys(LIFTS))("a capsule lifted by %s", (lift) => {
    test.each([
        [0.22, 60, 0.3],
        [1, 30, 0.6],
        [1, 144, 0.3],
        [2, 60, 0.36],
    ])("at a scale of %d and %d fps only steps on stairs, and still jumps", async (scale, fps, reach) => {
        const stage = await createStage({ fps });
        stage.addGround("stone");
        const stairAt = (x) => Math.min(6, Math.max(0, Math.floor(x / scale - 1))) * 0.25 * scale;
        for (let stair = 1; stair <= 6; stair++) {
            const size = vector(20 * scale, 0.25 * scale, 4);
            solidify(addMesh(stage, "stair", size, vector(stair + 11, 0.25 * stair - 0.125, 0).scale(scale), "stone"));
        }
        const capsule = addCapsule(stage, scale);
        const body = makeDynamic(capsule);
        body.disablePreStep = false;
        capsule.addBehavior(new FootstepBehavior(), true);
        const heard = [];
        stage.foley.onEventObservable.add(({ kind, state }) => heard.push(kind === "step" ? state : kind));
        stage.run(0.3);
        stage.run(3, () => {
            const gap = stairAt(capsule.position.x + reach * scale) - capsule.position.y + 0.9 * scale;
            const lack = gap > 0.03 * scale ? gap : 0;
            const rise = LIFTS[lift]({ lack, scale, capsule, rise: body.getLinearVelocity().y });
            body.setLinearVelocity(vector(4 * scale, rise, 0));
        });
        expect(capsule.position.y / scale).toBeCloseTo(2.4, 1);
        expect(heard.length).toBeGreaterThan(5);
        expect(heard.splice(0).filter((one) => one !== "run" && one !== "walk")).toEqual([]);
        body.setLinearVelocity(vector(0, 4.5 * Math.sqrt(scale), 0));
        stage.run(1.6);
        expect(heard.filter((one) => one !== "run" && one !== "walk")).toEqual(["jump", "land"]);
    });
});

test.each([
    [0.25, 4.5],
    [0.8, 4.5],
    [0.25, 14],
])("a leap onto a block %d m high at %d m/s is a jump and a landing", async (top, speed) => {
    const stage = await createStage();
    stage.addGround("stone");
    stage.addGround("wood", { from: 2, top });
    const { node, walk } = stage.addWalker();
    walk(0.8, 1.5);
    let time = 0;
    const events = stage.run(3.2, (seconds) => {
        time += seconds;
        node.position.x += 1.5 * seconds;
        node.position.y = Math.max(time > 0.5 ? top : 0, speed * time - (GRAVITY * time * time) / 2);
    });
    expect(heardIn(events.filter(({ state }) => state !== "walk"))).toEqual(["jump stone", "land wood"]);
});

test.each([0.12, 0.3].flatMap((top) => [true, false].map((physics) => [top, physics])))(
    "feet that overhang a beam %d m high step on the beam (physics: %s)",
    async (top, physics) => {
        const stage = await createStage({ physics });
        stage.addGround("stone");
        solidify(addMesh(stage, "beam", vector(20, top, 0.1), vector(5, top / 2, 0), "wood"));
        expect(heardIn(stage.addWalker({}, vector(0, top, 0)).walk(3, 1.4))).toEqual(["walk wood"]);
        expect(heardIn(stage.addWalker({}, vector(0, 0, 1)).walk(3, 1.4))).toEqual(["walk stone"]);
    },
);

test.each([30, 60])("a hero of 3.6 units that only ever moves at full speed up or down, at %d fps", async (fps) => {
    const stage = await createStage({ fps });
    stage.addGround("stone");
    const stairAt = (x) => Math.min(12, Math.max(0, Math.floor(x / 2 - 1))) / 2;
    for (let stair = 1; stair <= 12; stair++) {
        stage.addGround("stone", { from: 2 * stair + 2, top: stair / 2 });
    }
    const capsule = addCapsule(stage, 2);
    const body = makeDynamic(capsule);
    capsule.addBehavior(new FootstepBehavior(), true);
    const heard = [];
    stage.foley.onEventObservable.add(({ kind, state }) => heard.push(kind === "step" ? state : kind));
    const move = (seconds, speed, isJumping = false) => {
        stage.run(seconds, () => {
            const isLow = speed > 0 && capsule.position.y - 1.8 < stairAt(capsule.position.x + 0.75) - 0.02;
            body.setLinearVelocity(vector(speed, isLow || isJumping ? 9.8 : -9.8, 0));
        });
        return [...new Set(heard.splice(0))].filter((one) => one !== "walk");
    };
    expect(move(2.5, 16)).toEqual(["run"]);
    expect(capsule.position.y).toBeGreaterThan(7.7);
    expect(move(2.5, -16)).toEqual(["run"]);
    move(0.5, 0);
    expect([move(0.4, 0, true), move(1, 0)]).toEqual([["jump"], ["land"]]);
});

test("a controller that jumps on its way up stairs is heard to", async () => {
    const stage = await createStage();
    stage.addGround("stone");
    for (let stair = 1; stair <= 30; stair++) {
        stage.addGround("stone", { from: 1 + 0.4 * stair, top: 0.15 * stair });
    }
    const hero = stage.addCharacter();
    expect(heardIn(hero.walk(2, 2))).toEqual(["walk stone"]);
    expect(hero.node.position.y).toBeGreaterThan(0.4);
    hero.jump(5.5);
    expect(heardIn(hero.walk(1.5, 2).filter(({ state }) => state !== "walk"))).toEqual(["jump stone", "land stone"]);
});
