// Things that a game moves over the ground by code. Each case takes a frame rate, and a kind of level.
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";

import { CreateFoleyAsync, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { appendAsync, writeLevel } from "../levels/level.js";
import { ANIMATED, euler, vector, World } from "../support/world.js";

const RADIUS = 0.3;
const SHAPES = {
    ball: (scene) => CreateSphere("ball", { diameter: 2 * RADIUS, segments: 6 }, scene),
    sledge: (scene) => CreateBox("sledge", { size: 2 * RADIUS }, scene),
    puck: (scene) => CreateCylinder("puck", { diameter: 1, height: 2 * RADIUS }, scene),
    wheel: (scene) =>
        CreateCylinder("wheel", { diameter: 2 * RADIUS, height: 0.2 }, scene).bakeTransformIntoVertices(
            Matrix.RotationZ(Math.PI / 2),
        ),
};

async function open({ hertz, hasPhysics }) {
    const world = new World();
    const { scene } = world;
    if (!hasPhysics) {
        scene.disablePhysicsEngine();
    }
    const foley = await CreateFoleyAsync(scene);
    const [events, errors] = [[], []];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    return {
        scene,
        foley,
        events,
        /** A slab from `from` to `to` along z, whose top is at `top`. */
        slab(surface, from = -100, to = 100, top = 0) {
            const slab = CreateBox("slab", { width: 40, height: 1, depth: to - from }, scene);
            slab.position.set(0, top - 0.5, (from + to) / 2);
            SetSurface(slab, surface);
            if (hasPhysics) {
                const { body } = new PhysicsAggregate(slab, PhysicsShapeType.BOX, { mass: 0 }, scene);
                body.setMotionType(ANIMATED);
                body.disablePreStep = false;
            }
            return slab;
        },
        add(shape, options = {}) {
            const mesh = SHAPES[shape](scene);
            mesh.position.y = RADIUS;
            return mesh.addBehavior(new MovableSoundBehavior({ source: "ground", ...options }), true);
        },
        /** Returns the kinds of the hits and of the loops that began. */
        run(seconds, move) {
            const first = events.length;
            for (let frame = 1; frame <= seconds * hertz; frame++) {
                move(frame / hertz, 1 / hertz);
                world.step(1 / hertz);
            }
            expect(errors).toEqual([]);
            return events.slice(first).flatMap(({ kind, phase }) => (phase === "stop" ? [] : kind));
        },
        close: () => (hasPhysics ? world.dispose() : world.engine.dispose()),
    };
}

/** Moves a mesh along z, and turns it as if its rim went at `rim` metres per second. */
const drive =
    (mesh, speed, rim = speed, sideways = 0) =>
    (_, seconds) => {
        mesh.position.addInPlace(vector(sideways, 0, speed).scale(seconds));
        mesh.rotation.x += (rim / RADIUS) * seconds;
    };
const fallen = (height, time) => RADIUS + Math.max(0, height - 4.9 * time ** 2);

const CASES = {
    "a ball and a wheel roll, anything else slides, and each stops when it rests"({ slab, add, run, events }) {
        slab("stone");
        for (const [shape, kind] of Object.entries({ ball: "roll", wheel: "roll", sledge: "slide", puck: "slide" })) {
            const mesh = add(shape, { surface: "wood" });
            expect(run(0.3, () => {})).toEqual([]);
            expect(run(0.5, drive(mesh, 4, kind === "roll" ? 4 : 0))).toEqual([kind]);
            expect(events.at(-1)).toMatchObject({ surface: "wood", striker: "stone", state: undefined });
            expect(Math.abs(events.at(-1).speed - 4)).toBeLessThan(1);
            run(0.2, () => {});
            expect(events.at(-1).phase).toBe("stop");
            mesh.dispose();
        }
    },
    "each is silent in the air, and lands with one hit"({ slab, add, run, events }) {
        slab("stone");
        for (const shape of Object.keys(SHAPES)) {
            const mesh = add(shape);
            mesh.position.y = fallen(1, 0);
            expect(run(0.5, drive(mesh, 4, 0))).toEqual([]);
            expect(run(0.8, (time) => (mesh.position.y = fallen(1, time)))).toEqual(["hit"]);
            expect(Math.abs(events.at(-1).speed - 4.4)).toBeLessThan(0.8);
            mesh.dispose();
        }
    },
    "a ball that bounces between frames hits once for each bounce"({ slab, add, run }) {
        slab("stone");
        const ball = add("ball");
        expect(run(3, (time) => (ball.position.y = RADIUS + 2 * Math.abs(Math.cos(3 * time))))).toEqual(
            Array(3).fill("hit"),
        );
    },
    "a wheel that snaps down as its ray finds the ground lands softly"({ slab, add, run, events }) {
        slab("stone");
        const wheel = add("wheel");
        const sink = (time) => (wheel.position.y = RADIUS + Math.max(0, (time < 0.3 ? 0.7 : 0.5) - time));
        expect(run(0.6, sink)).toEqual(["hit"]);
        expect(events[0].speed).toBeLessThan(3);
    },
    "a ride on a lift is silent, and a slide across it is not"({ slab, add, run }) {
        const [lift, sledge] = [slab("metal", -5, 5), add("sledge")];
        const ride = (time, seconds) =>
            [lift, sledge].forEach(({ position }) =>
                position.addInPlace(vector(2, time < 0.5 ? 3 : -3, 0).scale(seconds)),
            );
        run(0.1, () => {});
        expect(run(1, ride)).toEqual([]);
        expect(run(0.4, (...time) => [ride(...time), drive(sledge, 2, 0)(...time)])).toEqual(["slide"]);
    },
    "a teleport is silent, along the ground or down to it"({ slab, add, run }) {
        slab("stone");
        const ball = add("ball");
        for (const [y, z] of [
            [0, 0],
            [0, 20],
            [0, 20.3],
            [3, 0],
            [0, 0],
            [0.3, 0],
            [0, 0],
        ]) {
            expect(run(0.2, () => ball.position.set(0, RADIUS + y, z))).toEqual([]);
        }
        expect(run(0.3, drive(ball, 40))).toEqual(["roll"]);
    },
    "a wheel skids sideways, locked and spinning, and rolls between"({ slab, add, run }) {
        slab("stone");
        const wheel = add("wheel");
        for (const skid of [drive(wheel, 8, 8, 4), drive(wheel, 8, 0), drive(wheel, 3, 12), drive(wheel, 0, 8)]) {
            expect(run(0.6, drive(wheel, 8))).toEqual(["roll"]);
            expect(run(0.5, skid)).toEqual(["slide"]);
        }
    },
    "a wheel rolls if the game never turns it, or turns it at a wrong rate"({ slab, add, run }) {
        slab("stone");
        for (const gearing of [0, 0.3, -1, 1, 2]) {
            const wheel = add("wheel");
            wheel.position.z = -50;
            expect(
                run(2, (time, seconds) => drive(wheel, 20 * time, 20 * time * gearing)(time, seconds)).slice(-1),
            ).toEqual(["roll"]);
            expect(run(0.5, drive(wheel, 40, 40 * gearing))).toEqual([]);
            wheel.dispose();
        }
    },
    "a wheel knocks up and down a kerb, and takes up a new surface at once"({ slab, add, run, events }) {
        slab("stone", -5, 5);
        slab("gravel", 5, 10);
        slab("wood", 10, 15, 0.12);
        slab("wood", 15, 30);
        const wheel = add("wheel");
        const kinds = run(2, (time) =>
            wheel.position.set(0, RADIUS + (time > 1 && time < 1.5 ? 0.12 : 0), 10 * time - 0.001),
        );
        expect(kinds.filter((kind) => kind === "hit")).toHaveLength(2);
        const rolls = events.filter(({ phase }) => phase === "start");
        expect(rolls.map(({ striker }) => striker)).toEqual(["stone", "gravel", "wood"]);
        expect(rolls[1].position.z).toBeLessThan(5.8);
    },
    "a wheel in a chassis rolls over hills without a knock"({ scene, slab, add, run }) {
        const hill = slab("stone", 0, 20);
        slab("stone", -20, 0);
        hill.rotationQuaternion = euler(-0.2);
        hill.position.set(0, 10 * Math.sin(0.2) - 0.5 * Math.cos(0.2), 10 * Math.cos(0.2) + 0.5 * Math.sin(0.2));
        const [chassis, wheel] = [CreateBox("chassis", { width: 2, height: 0.3, depth: 4 }, scene), add("wheel")];
        wheel.parent = chassis;
        wheel.position.y = 0;
        const climb = (z) => chassis.position.set(0, RADIUS + Math.max(0, z) * Math.tan(0.2), z);
        expect(run(1.5, (time) => climb(10 * time - 5))).toEqual(["roll"]);
    },
    "a wheel that is rubber or unnamed is a tyre, unless the game gives a state"({ slab, add, run, events }) {
        slab("stone");
        const states = [{}, { surface: "rubber" }, { surface: "wood" }, { state: "flat" }].map((options) => {
            const wheel = add("wheel", options);
            run(0.3, drive(wheel, 5));
            wheel.dispose();
            return events.at(-1).state ?? events.at(-1).tags.find((tag) => tag === "tyre");
        });
        expect(states).toEqual(["tyre", "tyre", undefined, "flat"]);
    },
    "a prop that eases towards late packets lands once and slides once"({ slab, add, run }) {
        slab("stone");
        const sledge = add("sledge");
        sledge.position.y = fallen(2, 0);
        const arrivals = Array.from({ length: 40 }, (_, packet) => packet / 20 + 0.05 * ((packet * 0.618) % 1));
        const ease = (time, seconds) => {
            const sent =
                Math.max(
                    0,
                    arrivals.findLastIndex((arrival) => arrival <= time),
                ) / 20;
            const way = vector(0, fallen(2, sent), 3 * sent).subtract(sledge.position);
            sledge.position.addInPlace(way.scale(1 - Math.exp(-15 * seconds)));
        };
        expect(run(2, ease)).toEqual(["hit", "slide"]);
    },
    "a wheel that is an instance with a number for a name has its source's surface"({ scene, slab, run, events }) {
        slab("stone");
        const source = SHAPES.wheel(scene);
        source.isVisible = false;
        const wheel = source.createInstance(1).addBehavior(new MovableSoundBehavior({ source: "ground" }), true);
        wheel.position.y = RADIUS;
        expect(run(0.3, drive(wheel, 5))).toEqual(["roll"]);
        expect(events[0].surface).toBe("rubber");
    },
    async "a glTF extra gives the behavior"({ scene, slab, run, foley }) {
        slab("snow");
        const extras = { foleyMovable: { source: "ground" } };
        await appendAsync(scene, writeLevel([{ name: "Sledge", translation: [0, 0.5, 0], extras }]));
        await foley.whenReadyAsync();
        expect(run(0.5, drive(scene.getNodeByName("Sledge"), 3, 0))).toEqual(["slide"]);
    },
};

export function describeGround(levels) {
    describe.each(levels)("at $hertz Hz, with physics: $hasPhysics", (level) => {
        test.each(Object.entries(CASES))("%s", async (_, check) => {
            const stage = await open(level);
            await check(stage);
            stage.close();
        });
    });
}
