import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";

import { CreateFoleyAsync, MovableSoundBehavior } from "../../src/index.js";
import { createRandom } from "../support/random.js";
import { cube, euler, GRAVITY, STATIC, vector, World } from "../support/world.js";

// The public observable's source warns in every world.
Logger.LogLevels = Logger.ErrorLogLevel;

let world;
afterEach(() => world.dispose());

async function listenAsync(options?, foleyOptions?) {
    world = new World(options);
    const foley = await CreateFoleyAsync(world.scene, foleyOptions);
    const events = [];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => events.push({ kind: String(error) }));
    return events;
}

function run(seconds, hertz, eachFrame?) {
    for (let frame = 0; frame < seconds * hertz; frame++) {
        eachFrame?.(frame / hertz);
        world.step(1 / hertz);
    }
}

const labelsOf = (events) => events.map(({ kind, phase }) => `${kind} ${phase}`);

describe.each([30, 60, 144].flatMap((hertz) => [false, true].map((hides) => [hertz, hides])))(
    "at %d Hz, with hidesContacts %s,",
    (hertz, hidesContacts) => {
        test.each([true, false])("physics that the game steps itself is heard (with frames: %s)", async (renders) => {
            const events = await listenAsync({ hidesContacts });
            const engine = world.scene.getPhysicsEngine();
            world.scene.physicsEnabled = false;
            world.addFloor();
            world.addBox("crate", vector(1, 0.2, 1), vector(0, 0.6, 0), { velocity: vector(4, 0, 0) });
            for (let step = 0; step < 2 * hertz; step++) {
                engine.getPhysicsPlugin().executeStep(1 / hertz, engine.getBodies());
                if (renders && step % 2 === 1) {
                    world.step(2 / hertz);
                }
            }
            expect(labelsOf(events)).toEqual(["hit once", "slide start", "slide stop"]);
            expect(events[0].speed).toBeCloseTo(Math.sqrt(GRAVITY), 1);
        });

        test("a ball under gravity that was set on the plugin falls in silence, and lands at its speed", async () => {
            const events = await listenAsync({ hidesContacts });
            world.scene
                .getPhysicsEngine()
                .getPhysicsPlugin()
                .setGravity(vector(0, -2, 0));
            world.addFloor();
            world.addBall("ball", 0.2, vector(0, 2.45, 0)).setLinearDamping(0);
            run(2, hertz);
            expect(labelsOf(events)).toEqual(["hit once"]);
            expect(events[0].speed).toBeCloseTo(3, 1);
        });

        test("small things on a large floor are heard where they are, at speeds that they had", async () => {
            const events = await listenAsync({ hidesContacts });
            const random = createRandom(`dice ${hertz}`);
            const wobble = (size) => vector(...[0, 1, 2].map(() => random.between(-size, size)));
            world.addFloor();
            const dice = Array.from({ length: 24 }, (_, index) => {
                const side = [0.008, 0.016, 0.03][index % 3];
                // Havok lets so small a box fall through the floor unless it lands flat, and reports wild points as it goes.
                const tilt = index % 2;
                const options = {
                    mass: 1200 * side ** 3,
                    restitution: 0.3,
                    rotation: euler(...wobble(3 * tilt).asArray()),
                    spin: wobble(20 * tilt),
                    velocity: wobble(1),
                };
                const body = world.addBox("die", cube(side), vector(2 * index - 24, 0.3, 0), options);
                return { body, node: body.transformNode, side, fastest: 0, last: vector() };
            });
            const faults = [];
            let hits = 0;
            for (let frame = 0; frame < 3 * hertz; frame++) {
                for (const die of dice) {
                    const speed =
                        die.body.getLinearVelocity().length() + die.side * die.body.getAngularVelocity().length();
                    die.fastest = Math.max(die.fastest, speed + GRAVITY / hertz);
                    die.last.copyFrom(die.node.position);
                }
                world.step(1 / hertz);
                for (const { kind, phase, node, position, speed } of events.splice(0)) {
                    const { side, fastest, last } = dice.find((die) => die.node === node);
                    // A loop's place is that of its last contact, up to a tenth of a second ago.
                    const reach = 2 * side + fastest * (phase === "once" ? 2 / hertz : 0.2);
                    hits += Number(kind === "hit");
                    if (speed > 1.1 * fastest || position.subtract(last).length() > reach) {
                        faults.push(
                            `${side} m: ${kind} at ${speed} of ${fastest} m/s, ${position.subtract(last).length()} m off`,
                        );
                    }
                }
            }
            expect(faults).toEqual([]);
            expect(hits).toBeGreaterThanOrEqual(dice.length / 2);
        });

        test.each([
            [1, []],
            [20, ["slide start"]],
        ])("a wedged ball that turns on the spot at %d rad/s gives %j", async (turnRate, labels) => {
            const events = await listenAsync({ hidesContacts });
            for (const side of [-1, 1]) {
                world.addBox("slope", vector(2, 0.2, 2), vector(side * 0.6, 0.4, 0), {
                    motion: STATIC,
                    rotation: euler(0, 0, side * 0.9),
                    friction: 0.02,
                });
            }
            const ball = world.addBall("ball", 0.3, vector(0, 0.3, 0));
            run(1.5, hertz);
            events.length = 0;
            run(2, hertz, () => ball.setAngularVelocity(vector(0, 0, turnRate)));
            expect(labelsOf(events)).toEqual(labels);
        });
    },
);

test.each([30, 60, 144])(
    "a keyframed door that pops in from scale 0 sounds like one that was there, at %d Hz",
    async (hertz) => {
        const events = await listenAsync();
        const doors = [1, 0].map((scale) => {
            const hinge = world.addNode("hinge", vector());
            const leaf = CreateBox("leaf", { width: 1, height: 2, depth: 0.05 }, world.scene);
            Object.assign(leaf, { parent: hinge, position: vector(0.5, 0, 0) });
            hinge.scaling.setAll(scale);
            hinge.addBehavior(new MovableSoundBehavior({ source: "motion" }), true);
            return hinge;
        });
        run(1, hertz, (time) => doors[1].scaling.setAll(Math.min(1, Math.max(0, 3 * time - 1))));
        expect(events).toHaveLength(0);
        run(1, hertz, (time) =>
            doors.forEach((door) => (door.rotationQuaternion = euler(0, Math.min(1, 2 * time), 0))),
        );
        const [there, popped] = doors.map((door) => events.filter(({ node }) => node === door));
        expect(labelsOf(popped)).toEqual(["slide start", "hit once", "slide stop"]);
        expect(popped[1].speed / there[1].speed).toBeCloseTo(1, 1);
    },
);
