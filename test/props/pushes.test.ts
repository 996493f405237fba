import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";

import { createStage } from "../steps/stage.js";
import { ANIMATED, cube, DYNAMIC, euler, vector } from "../support/world.js";

function addCapsule({ world }, motion) {
    return world.addCapsule("player", 0.3, 1.2, vector(0, 0.92, 0), { motion, rotation: euler(Math.PI / 2) });
}

/** Each adds a player, and returns what moves it along x for one frame. */
const PLAYERS = {
    "a controller"({ scene }) {
        const shape = { capsuleHeight: 1.8, capsuleRadius: 0.3 };
        const controller = new PhysicsCharacterController(vector(0, 0.95, 0), shape, scene);
        return (speed, seconds) => {
            const support = controller.checkSupport(seconds, vector(0, -1, 0));
            controller.setVelocity(vector(speed, 0, 0));
            controller.integrate(seconds, support, vector(0, -9.81, 0));
        };
    },
    "a dynamic capsule"(stage) {
        const body = addCapsule(stage, DYNAMIC);
        body.setMassProperties({ mass: 70, inertia: vector() });
        return (speed) => body.setLinearVelocity(vector(speed, body.getLinearVelocity().y, 0));
    },
    "an animated capsule with a velocity"(stage) {
        const body = addCapsule(stage, ANIMATED);
        return (speed) => body.setLinearVelocity(vector(speed, 0, 0));
    },
    "an animated capsule that follows its node"(stage) {
        const body = addCapsule(stage, ANIMATED);
        body.disablePreStep = false;
        return (speed, seconds) => (body.transformNode.position.x += speed * seconds);
    },
};

async function openAsync(player, fps, crateAt = 2) {
    const stage = await createStage({ fps });
    stage.addGround("stone");
    const crate = stage.world.addBox("crate", cube(1), vector(crateAt, 0.5, 0), { mass: 10, friction: 0.3 });
    const move = PLAYERS[player](stage);
    const hits = [];
    stage.foley.onEventObservable.add((event) => {
        const names = [event.node?.name, event.other?.name];
        if (event.kind === "hit" && names.includes("crate") && names.some((name) => /player|^CC/.test(name))) {
            hits.push(event.speed);
        }
    });
    return { stage, crate, hits, walk: (seconds, speed) => stage.run(seconds, () => move(speed, 1 / fps)) };
}

describe.each(Object.keys(PLAYERS))("%s", (player) => {
    test.each([30, 60, 144])("hits a crate once for each push, at its own speed, at %d Hz", async (fps) => {
        const { crate, hits, walk } = await openAsync(player, fps);
        walk(2, 2);
        expect(crate.transformNode.position.x).toBeGreaterThan(3);
        expect(hits).toEqual([expect.closeTo(2, 0)]);
        walk(1, -1);
        walk(1.5, 2);
        expect(hits).toHaveLength(2);
    });
});

test("the game's own impulse on a crate beside a controller is no hit", async () => {
    const { crate, hits, walk } = await openAsync("a controller", 60, 1);
    walk(0.5, 0);
    crate.applyImpulse(vector(20, 0, 0), crate.getObjectCenterWorld());
    walk(1, 0);
    expect(hits).toEqual([]);
    walk(1, 2);
    expect(hits).toHaveLength(1);
});

test("hearing a controller's push leaves the simulation as it is", async () => {
    const endOf = async (isHeard) => {
        const { stage, crate, hits, walk } = await openAsync("a controller", 60);
        if (!isHeard) {
            stage.foley.dispose();
        }
        walk(2, 3);
        expect(hits.length > 0).toBe(isHeard);
        return crate.transformNode.position.asArray();
    };
    expect(await endOf(true)).toEqual(await endOf(false));
});
