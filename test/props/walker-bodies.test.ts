import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeCapsule } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { FootstepBehavior } from "../../src/index.js";
import { createStage } from "../steps/stage.js";
import { cube, DYNAMIC, euler, STATIC, vector } from "../support/world.js";

/** A floor, and a body 1.8 m tall that the game pushes along x. `on` is the node that has the behavior. */
async function createPlayer({ on = "body", fps = 60, isBox = false } = {}) {
    const stage = await createStage({ fps });
    const { world, scene, foley } = stage;
    stage.addGround("stone");
    const parent = world.addNode("parent", vector());
    let body;
    if (isBox) {
        body = world.addBox("player", vector(0.6, 1.8, 0.6), vector(0, 0.9, 0), { parent });
    } else {
        body = new PhysicsBody(world.addNode("player", vector(0, 0.9, 0), euler(), parent), DYNAMIC, false, scene);
        body.shape = new PhysicsShapeCapsule(vector(0, -0.6, 0), vector(0, 0.6, 0), 0.3, scene);
    }
    body.setMassProperties({ mass: 70, inertia: vector() });
    const model = world.addNode("model", vector(0, -0.9, 0), euler(), body.transformNode);
    const behavior = new FootstepBehavior();
    ({ body: body.transformNode, model, parent })[on].addBehavior(behavior, true);
    const contacts = [];
    foley.onEventObservable.add((event) => event.kind !== "step" && contacts.push(event));
    const push = (seconds, speed) =>
        stage.run(seconds, () => body.setLinearVelocity(vector(speed, body.getLinearVelocity().y, 0)));
    return {
        ...stage,
        body,
        behavior,
        push,
        /** The control for a test of silence: without its behavior, the player scrapes as a prop does. */
        expectHeardAsProp() {
            contacts.length = 0;
            behavior.enabled = false;
            push(0.5, 1.5);
            expect(contacts.filter(({ kind }) => kind === "slide")).not.toEqual([]);
        },
        /** The player's contacts so far, as "kind partner". */
        heard: () =>
            contacts
                .map(({ kind, node, other }) => [kind, node.name, other?.name])
                .filter((words) => words.includes("player"))
                .map((words) => words.filter((word) => word !== "player").join(" ")),
    };
}

describe.each(["body", "model", "parent"])("a dynamic player with the behavior on its %s", (on) => {
    test.each([false, true])("neither scrapes nor knocks on the floor (a box: %s)", async (isBox) => {
        const { body, push, heard, expectHeardAsProp } = await createPlayer({ on, isBox });
        push(1, 1.5);
        body.setLinearVelocity(vector(1.5, 4, 0));
        push(2, 1.5);
        expect(body.transformNode.position.x).toBeGreaterThan(3);
        expect(heard()).toEqual([]);
        expectHeardAsProp();
    });

    test("hits a crate, and a ball at its feet", async () => {
        const { world, push, heard } = await createPlayer({ on });
        world.addBall("ball", 0.11, vector(1, 0.11, 0.15));
        world.addBox("crate", cube(0.5), vector(3, 0.25, -0.45));
        push(4, 2.5);
        expect(heard()).toEqual(expect.arrayContaining(["hit ball", "hit crate"]));
        expect(heard().filter((contact) => contact.endsWith("block"))).toEqual([]);
    });
});

test.each([false, true].flatMap((isBox) => [1, -1].map((way) => [isBox, way])))(
    "a dynamic player hits a wall (a box: %s, towards x = %d)",
    async (isBox, way) => {
        const { world, push, heard } = await createPlayer({ isBox });
        world.addBox("wall", vector(0.2, 3, 4), vector(2 * way, 1.5, 0), { motion: STATIC });
        push(1, 2.5 * way);
        expect(heard()).toEqual(["hit wall"]);
    },
);

test("a dynamic player still steps, jumps and lands", async () => {
    const { body, push, states } = await createPlayer();
    push(1, 1.5);
    body.setLinearVelocity(vector(1.5, 4, 0));
    push(2, 1.5);
    expect([...new Set(states())]).toEqual(["walk", "jump", "land"]);
});

const climbs = {
    stairs: ({ addGround }) =>
        [1, 2, 3, 4, 5].forEach((step) => addGround("wood", { from: 1 + 0.4 * step, top: 0.17 * step })),
    "a slope": ({ world }) =>
        world.addBox("slope", vector(20, 0.2, 4), vector(2, 0, 0), { motion: STATIC, rotation: euler(0, 0, 0.6) }),
};
test.each(Object.keys(climbs).flatMap((climb) => [30, 144].map((fps) => [climb, fps])))(
    "a dynamic player is silent up and down %s at %d fps",
    async (climb, fps) => {
        const player = await createPlayer({ fps });
        climbs[climb](player);
        player.push(3, 2.5);
        expect(player.body.transformNode.position.y).toBeGreaterThan(1.7);
        player.push(4, -2.5);
        expect(player.body.transformNode.position.y).toBeLessThan(1);
        expect(player.heard()).toEqual([]);
        player.expectHeardAsProp();
    },
);

test("a dynamic player is silent on a loose platform", async () => {
    const { world, body, push, heard, expectHeardAsProp } = await createPlayer();
    body.setLinearVelocity(vector(0, 4, 0));
    push(0.3, 0);
    world.addBox("raft", vector(8, 0.2, 3), vector(2, 0.1, 0), { mass: 300 });
    push(2, 1.5);
    expect(body.transformNode.position.y).toBeCloseTo(1.1, 1);
    expect(heard()).toEqual([]);
    expectHeardAsProp();
});

test("a player whose behavior is disabled sounds as a prop does", async () => {
    const { behavior, push, heard } = await createPlayer();
    behavior.enabled = false;
    push(1, 1.5);
    expect(heard()).toContain("slide block");
});

test.each([
    ["in a cart", vector(2, 1, 1), -0.4],
    ["on a sled", vector(1.5, 0.1, 0.5), 0.05],
    ["on top of a pillar", vector(0.8, 1.2, 0.8), 0.6],
])("a rider %s leaves it its scrape", async (_, size, seat) => {
    const stage = await createStage();
    stage.addGround("stone");
    const options = { mass: 50, friction: 0.1, velocity: vector(3, 0, 0) };
    const { transformNode } = stage.world.addBox("vehicle", size, vector(0, size.y / 2, 0), options);
    stage.addWalker({}, vector(0, seat, 0)).node.parent = transformNode;
    const sliders = [];
    stage.foley.onEventObservable.add(({ kind, node }) => kind === "slide" && sliders.push(node));
    stage.run(1);
    expect(sliders).toContain(transformNode);
});
