// `build` gives a world, Foley's options, and `begin(foley)`, which may return a function to call before each frame.
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import {
    FoleyDatabase,
    FoleyZoneBehavior,
    FootstepBehavior,
    MovableSoundBehavior,
    SetSurface,
} from "../../src/index.js";
import { createPile } from "../props/pile.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";
import { cube, STATIC, vector, World } from "../support/world.js";

const recipe = (model, frequency, more = {}) => ({ synth: { model, frequency }, variants: 2, ...more });

const GAME = {
    states: { sneak: { volume: [0.3, 0.5] } },
    conditions: { oily: { volume: 0.8 } },
    strikers: { clog: { volume: [1, 1.4], hardness: 0.9 } },
    surfaces: { "wood.old": { tags: ["creaky"], hardness: 0.3 } },
    steps: [
        {
            surface: "wood.old",
            clips: [recipe("step", 200, { weight: 3 }), recipe("step", 300)],
            pitch: [0.9, 1.1],
            actions: ["alert"],
        },
        { striker: "clog", overlay: true, clips: [recipe("hit", 900)], volume: [0.2, 0.4] },
        { surface: "grass", state: "sneak", silent: true },
        { surface: "sand", loop: true, clips: [recipe("slide", 150)] },
    ],
    hits: [
        { surface: "glass", pick: "in-order", clips: [recipe("hit", 2000), recipe("hit", 2600)], tags: ["brittle"] },
        {
            surface: "metal",
            clips: [recipe("hit", 500, { speed: [2, 99] }), recipe("hit", 700, { mass: [0, 2], volume: [0.5, 1] })],
        },
    ],
    rolls: [{ surface: "glass", clips: [recipe("roll", 1500, { pitch: [0.8, 1.2] })], actions: ["alert"] }],
    sounds: { bell: { clips: [recipe("hit", 1200)], volume: [0.5, 1] } },
};

function named(body, surface) {
    SetSurface(body.transformNode, surface);
    return body;
}

function addZone(world, size, position, options) {
    const mesh = CreateBox("zone", { size }, world.scene);
    mesh.position = position;
    mesh.isVisible = false;
    mesh.addBehavior(new FoleyZoneBehavior(options), true);
}

function pile() {
    const { world, bodies, stir } = createPile(12);
    bodies.forEach((body, index) => named(body, ["glass", "metal", "wood", "rubber", "unheard of"][index % 5]));
    return { world, options: { databases: [GAME] }, begin: () => (frame) => frame === 100 && stir() };
}

function workshop() {
    const world = new World();
    named(world.addFloor(), "wood.old");
    addZone(world, 2, vector(4, 0, 6), { surface: "water", condition: "oily" });
    const crate = named(
        world.addBox("crate", cube(0.4), vector(0, 0.5, 6), { mass: 5, velocity: vector(6, 0, 0) }),
        "wood",
    );
    named(
        world.addBall("marble", 0.05, vector(0, 0.3, 9), { mass: 0.2, velocity: vector(2, 0, 0), restitution: 0.4 }),
        "glass",
    );
    const can = named(world.addCylinder("can", 0.1, 0.3, vector(0, 1, 12), { velocity: vector(1, 0, 0) }), "metal");
    const own = new FoleyDatabase({ hits: [{ clips: [recipe("hit", 333)], pitch: [0.5, 2] }] });
    can.transformNode.addBehavior(new MovableSoundBehavior({ databases: [own], volume: 0.5 }), true);
    const post = world.addBox("post", cube(0.1), vector(0, 2, 0), { motion: STATIC });
    const door = world.addBox("door", vector(1, 2, 0.05), vector(0.5, 2, 0), {
        mass: 20,
        spin: vector(0, 2, 0),
        velocity: vector(0, 0, -1),
    });
    world.addJoint(post, named(door, "wood"), { freeAxis: "ANGULAR_Y", min: -1, max: 1, pivotB: vector(-0.5, 0, 0) });
    const begin = (foley) => (frame) => {
        foley.condition = frame > 120 ? "wet" : null;
        if (frame % 45 === 0) {
            foley.play("bell");
            foley.trigger({
                kind: "hit",
                surface: "metal",
                other: crate.transformNode,
                position: vector(),
                speed: frame / 40,
            });
        }
        if (frame === 100) {
            own.update({ hits: [{ clips: [recipe("hit", 444), recipe("hit", 555)] }] });
            [can, crate].forEach((body) => body.setLinearVelocity(vector(-2, 3, 0)));
        }
    };
    return { world, options: { databases: [GAME] }, begin };
}

function trail() {
    const world = new World();
    animateByEngineTime(world.scene);
    ["wood.old", "grass", "sand", "gravel"].forEach((surface, index) =>
        named(
            world.addBox(`ground ${index}`, vector(20, 1, 3), vector(0, -0.5, 3 * index), { motion: STATIC }),
            surface,
        ),
    );
    addZone(world, 2, vector(0, 0, 8), { condition: "wet" });
    const rig = createRig(world.scene);
    const walkers = [
        [rig.root, { animationGroups: rig.groups, striker: "clog" }, 1.4],
        [world.addNode("sneaker", vector(2, 0, 0)), { striker: "barefoot", useProjectDatabases: true }, 1.2],
        [world.addNode("runner", vector(4, 0, 0)), { mode: "interval", interval: 0.3, useProjectDatabases: false }, 3],
        [world.addNode("looper", vector(6, 0, 0)), { mode: "loop" }, 1.6],
    ].map(([node, options, speed]) => ({ node, speed, behavior: new FootstepBehavior(options) }));
    walkers.forEach(({ node, behavior }) => node.addBehavior(behavior, true));
    walkers[1].behavior.state = "sneak";
    rig.walk.start(true);
    const begin = () => (frame) => {
        walkers.forEach(({ node, speed }) => (node.position.z += node.position.z < 10 ? speed / 60 : 0));
        const flight = (frame - 90) / 60;
        walkers[2].node.position.y = Math.max(0, 4 * flight - 4.9 * flight ** 2);
    };
    return { world, options: { databases: [GAME] }, begin };
}

export const TRACED_SCENES = [
    { name: "pile", seconds: 3, build: pile },
    { name: "workshop", seconds: 4, build: workshop },
    { name: "trail", seconds: 7, build: trail },
];
