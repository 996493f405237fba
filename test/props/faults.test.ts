// No single body, mesh, joint or walker may take the others down.
import { Ray } from "@babylonjs/core/Culling/ray.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";

import { CreateFoleyAsync, FootstepBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { shapeOf } from "../../src/scene/shape.js";
import { createRandom } from "../support/random.js";
import { cube, STATIC, vector, World } from "../support/world.js";

const FRAMES = 70;
/** Metres along z between things, so that none touches another. */
const LANE = 4;

function addMesh(world, name, size, position, bodyOptions?) {
    const mesh = CreateBox(name, { width: size.x, height: size.y, depth: size.z }, world.scene);
    mesh.position = position;
    mesh.computeWorldMatrix(true);
    if (bodyOptions) {
        new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { restitution: 0, ...bodyOptions });
    }
    return mesh;
}

const withBehavior = (node, behavior) => (node.addBehavior(behavior, true), node);

/** Each builds a thing in its lane, and returns the node to break and what the game does in each frame. */
const THINGS = {
    "falling crate": (world, z) => [addMesh(world, "crate", cube(0.4), vector(0, 3, z), { mass: 2 })],
    "sliding crate": (world, z) => {
        const crate = addMesh(world, "crate", cube(0.4), vector(0, 0.2, z), { mass: 2, friction: 0.4 });
        crate.physicsBody.setLinearVelocity(vector(3, 0, 0));
        return [crate];
    },
    "table under a ball": (world, z) => {
        world.addBall("ball", 0.1, vector(0, 2, z), { velocity: vector(0.5, 0, 0) });
        return [addMesh(world, "table", vector(3, 0.5, 2), vector(0, 0.25, z), { mass: 0 })];
    },
    drawer: (world, z) => {
        const cabinet = world.addBox("cabinet", cube(0.1), vector(0, 2, z), { motion: STATIC });
        const drawer = addMesh(world, "drawer", cube(0.4), vector(0, 2, z), { mass: 4 });
        cabinet.shape.filterCollideMask = 0;
        world.addJoint(cabinet, drawer.physicsBody, { freeAxis: "LINEAR_X", min: 0, max: 0.7 });
        drawer.physicsBody.setLinearVelocity(vector(1, 0, 0));
        return [drawer];
    },
    "keyframed door": (world, z) => {
        const door = addMesh(world, "door", vector(1, 2, 0.05), vector(0, 1, z));
        withBehavior(door, new MovableSoundBehavior({ source: "motion" }));
        return [door, (frame) => (door.position.x += frame < 50 ? 0.02 : 0)];
    },
    walker: (world, z) => {
        const walker = withBehavior(addMesh(world, "walker", cube(0.1), vector(0, 0, z)), new FootstepBehavior());
        return [walker, () => (walker.position.x += 0.04)];
    },
    "dynamic player": (world, z) => {
        const player = addMesh(world, "player", vector(0.5, 1.8, 0.5), vector(0, 0.9, z), { mass: 70, friction: 0 });
        player.physicsBody.setLinearVelocity(vector(2.5, 0, 0));
        return [withBehavior(player, new FootstepBehavior({ footOffset: 0.9 }))];
    },
    "rug under a walker": (world, z) => {
        const walker = withBehavior(world.addNode("walker", vector(0, 0.02, z)), new FootstepBehavior());
        const rug = addMesh(world, "rug", vector(8, 0.02, 2), vector(2, 0.01, z));
        SetSurface(rug, "carpet");
        return [rug, () => (walker.position.x += 0.04)];
    },
};

const fail = () => {
    throw new Error("Broken on purpose");
};

/** What a game may well do, which is no error. */
const MISHAPS = {
    "its shape is disposed": (node) => node.physicsBody?.shape.dispose(),
    "its shape is taken away": (node) => node.physicsBody && (node.physicsBody.shape = null),
    "its body is disposed": (node) => node.physicsBody?.dispose(),
    "its mesh is disposed": (node) => node.dispose(),
    "its geometry is disposed": (node) => node.geometry.dispose(),
    "its scale is 0": (node) => node.scaling.setAll(0),
    "its position is NaN": (node) => node.position.setAll(NaN),
};

/** What Foley may report. */
const FAULTS = {
    "its name is no string": (node) => (node.name = null),
    "its surface function throws": (node) => SetSurface(node, fail),
    "its slideAngle throws": (node) =>
        node.behaviors.length || withBehavior(node, new MovableSoundBehavior({ slideAngle: fail })),
    "its body's getters throw": ({ physicsBody: body }) => {
        if (body) {
            Object.assign(body, { getMassProperties: fail, computeMassProperties: fail, getLinearVelocityToRef: fail });
            body.setGravityFactor(1);
        }
    },
};

/** Returns what was heard in each lane, and the errors. `at` is the frame before which `victim` is broken. */
async function play(victim?, breakIt?, at?) {
    const world = new World();
    const { scene } = world;
    world.addFloor();
    const names = Object.keys(THINGS);
    const things = names.map((name, lane) => THINGS[name](world, lane * LANE));
    const foley = await CreateFoleyAsync(scene, { seed: 1, acoustics: true });
    await foley.whenReadyAsync();
    const heard = Object.fromEntries(names.map((name) => [name, []]));
    const errors = [];
    let frame = 0;
    let lastEvent;
    foley.onErrorObservable.add((error) => errors.push(error));
    foley.onEventObservable.add((event) => {
        const { kind, phase, surface, speed, position } = event;
        const name = names[Math.round(position.z / LANE)];
        heard[name]?.push([frame, kind, phase, surface, speed.toFixed(2)].join());
        lastEvent = name && name !== victim ? event : lastEvent;
    });
    for (; frame < FRAMES; frame++) {
        if (frame === at) {
            breakIt(things[names.indexOf(victim)][0]);
        }
        things.forEach(([, move]) => move?.(frame));
        world.step(1 / 60);
    }
    // Both lines cross every lane.
    const audibilities = [-LANE, names.length * LANE].map((z) => foley.audibility(lastEvent, vector(0.5, 0.3, z)));
    const strikeAll = () =>
        things.flatMap(([node]) => {
            const [from, to] = [5, -1].map((y) => vector(node.position.x || 0, y, node.position.z || 0));
            const hits = [scene.getPhysicsEngine().raycast(from, to), scene.pickWithRay(Ray.CreateNewFromTo(from, to))];
            return hits.flatMap((hit) => foley.strike(hit) ?? []);
        });
    const result = { heard: structuredClone(heard), errors, audibilities };
    const strikes = Object.values(FAULTS).includes(breakIt) ? null : strikeAll().length;
    world.dispose();
    return { ...result, strikes };
}

let whole;
beforeAll(async () => {
    whole = await play();
});

test("every thing sounds while none is broken", () => {
    expect(Object.keys(THINGS).filter((name) => whole.heard[name].length === 0)).toEqual([]);
    expect(whole.errors).toEqual([]);
});

test.each(Object.entries({ ...MISHAPS, ...FAULTS }))(
    "when %s, the other things sound as ever",
    async (way, breakIt) => {
        const random = createRandom(`${way} ${process.env.FOLEY_SEED ?? 1}`);
        for (const victim of Object.keys(THINGS)) {
            // A third of them are broken before Foley has seen a step.
            const at = Math.max(0, Math.floor(random.between(-20, 40)));
            const { heard, errors, audibilities, strikes } = await play(victim, breakIt, at);
            expect({ victim, at, ...heard, [victim]: null }).toEqual({ victim, at, ...whole.heard, [victim]: null });
            expect(audibilities.filter((audibility) => !(audibility >= 0))).toEqual([]);
            if (way in MISHAPS) {
                expect({ victim, at, errors }).toEqual({ victim, at, errors: [] });
                expect(strikes).toBeGreaterThanOrEqual(whole.strikes - 2);
            }
        }
    },
);

test("clones whose template was disposed, with the shape that they share, sound as if it had been kept", async () => {
    const hitsOf = async (dispose) => {
        const world = new World();
        const foley = await CreateFoleyAsync(world.scene, { seed: 1 });
        const hits = [];
        foley.onErrorObservable.add((error) => hits.push(error));
        foley.onEventObservable.add(({ kind, speed, sounds }) => hits.push({ kind, speed, sounds }));
        world.addFloor();
        const template = addMesh(world, "crate", vector(0.9, 0.2, 0.4), vector(0, 1, 0), { mass: 2 });
        const clones = [2, 4].map(
            (x) => ((template.position.x = x), template.computeWorldMatrix(true), template.clone("crate")),
        );
        dispose(template);
        Array.from({ length: 60 }, () => world.step(1 / 60));
        const shapes = clones.map(({ physicsBody }) => shapeOf(physicsBody, 1));
        world.dispose();
        return { hits, shapes };
    };
    const kept = await hitsOf((template) => template.physicsBody.dispose());
    expect(kept.hits.map(({ kind }) => kind)).toEqual(["hit", "hit"]);
    expect(kept.shapes[0].sides[0]).toBeCloseTo(0.9);
    expect(await hitsOf((template) => template.dispose())).toEqual(kept);
});
