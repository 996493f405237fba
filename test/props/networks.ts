// Clients of a network game: one that rolls physics back, and one whose props are corrected by packets.
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { CreateFoleyAsync, FoleyZoneBehavior } from "../../src/index.js";
import { createRandom } from "../support/random.js";
import { cube, STATIC, vector, World } from "../support/world.js";

async function withClient(play) {
    const world = new World();
    const foley = await CreateFoleyAsync(world.scene);
    const events = [];
    const errors = [];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    world.addFloor();
    try {
        play(world, foley, events);
    } finally {
        world.dispose();
    }
    expect(errors).toEqual([]);
    return events;
}

const save = (body) => ({
    position: body.transformNode.position.clone(),
    rotation: body.transformNode.rotationQuaternion.clone(),
    velocity: body.getLinearVelocity(),
    spin: body.getAngularVelocity(),
});

const CORRECTIONS = {
    position(body, { position, rotation }) {
        body.transformNode.position.copyFrom(position);
        body.transformNode.rotationQuaternion.copyFrom(rotation);
        body.transformNode.computeWorldMatrix(true);
        body.disablePreStep = false;
    },
    teleport(body, state) {
        CORRECTIONS.position(body, state);
        body.setLinearVelocity(state.velocity);
        body.setAngularVelocity(state.spin);
    },
    velocity(body, { position, velocity }) {
        body.setLinearVelocity(position.subtract(body.transformNode.position).scale(10).add(velocity));
    },
};

function replay(world, body, state, steps, rate) {
    const engine = world.scene.getPhysicsEngine();
    CORRECTIONS.teleport(body, state);
    for (let step = 0; step < steps; step++) {
        engine.getPhysicsPlugin().executeStep(1 / rate, engine.getBodies());
        body.disablePreStep = true;
    }
}

const addCrate = (world, height, options) => world.addBox("crate", cube(0.5), vector(0, 0.25 + height, 0), options);

const SCENES = {
    landing: (world) => addCrate(world, 1.2),
    slide: (world) => addCrate(world, 0, { velocity: vector(5, 0, 0) }),
    splash(world) {
        const pool = CreateBox("pool", { size: 4 }, world.scene);
        pool.addBehavior(new FoleyZoneBehavior({ liquid: true }), true);
        return addCrate(world, 3);
    },
    drawer(world) {
        const cabinet = world.addBox("cabinet", cube(0.5), vector(0, 2, 0), { motion: STATIC });
        const drawer = world.addBox("drawer", cube(0.5), vector(0, 2, 0), { mass: 4, velocity: vector(1, 0, 0) });
        cabinet.shape.filterCollideMask = 0;
        world.addJoint(cabinet, drawer, { freeAxis: "LINEAR_X", min: 0, max: 0.5 });
        return drawer;
    },
};

const storyOf = (events) => events.map(({ kind, phase, state }) => [kind, phase, state].join(" ").trim());

/** Every `every` frames, goes back by `seconds` and steps to the present again, inside `wrap`. */
function rollBack(scene, rate, { every, seconds = 0.1, wrap = (foley, steps) => foley.resimulate(steps) }) {
    return withClient((world, foley) => {
        const body = SCENES[scene](world);
        const steps = Math.round(seconds * rate);
        const past = [];
        for (let frame = 0; frame < 1.6 * rate; frame++) {
            past.push(save(body));
            if (frame >= steps && frame % every === 0) {
                wrap(foley, () => replay(world, body, past[frame - steps], steps, rate));
            }
            world.step(1 / rate);
        }
    });
}

/**
 * Drops a crate once for each seed, on a server and then on a client that gets its state 20 times a second, each time up
 * to 50 ms early or late. Counts the landings that have no hit of half the server's speed, and those with more hits than it.
 */
async function countLandings(rate, correction, seeds, restitution = 0) {
    const count = { silent: 0, doubled: 0 };
    await withClient((world, _, events) => {
        for (let seed = 0; seed < seeds; seed++) {
            const { between } = createRandom(`landing ${seed}`);
            const height = between(0.8, 2.5);
            const frames = Math.round((Math.sqrt(height / 4.9) + 0.25) * rate);
            const options = { restitution, velocity: vector(between(0, 1), 0, 0) };
            const drop = (beforeFrame) => {
                const body = addCrate(world, height, options);
                for (let frame = 0; frame < frames; frame++) {
                    beforeFrame(body, frame);
                    world.step(1 / rate);
                    body.disablePreStep = true;
                }
                body.dispose();
                return events.splice(0).filter(({ kind }) => kind === "hit");
            };
            const states = [];
            const real = drop((body) => states.push(save(body)));
            let due = between(0.05, 0.1);
            let latest = 0;
            const heard = drop((body, frame) => {
                if (frame / rate >= due) {
                    due += 0.05;
                    const sent = Math.min(frames - 1, frame + Math.round(between(-0.05, 0.05) * rate));
                    if (sent > latest) {
                        CORRECTIONS[correction](body, states[(latest = sent)]);
                    }
                }
            });
            count.silent += Number(!heard.some(({ speed }) => speed > real[0].speed / 2));
            count.doubled += Number(heard.length > real.length);
        }
    });
    return count;
}

export function testNetworks(rates, seeds) {
    describe.each(rates)("at %i Hz", (rate) => {
        test.each([
            ["landing", "hit once"],
            ["slide", "slide start"],
            ["splash", "hit once splash"],
            ["drawer", "hit once slider"],
        ])("rollbacks change nothing in what is heard of a %s", async (scene, sound) => {
            const control = storyOf(await rollBack(scene, rate, { every: Infinity }));
            expect(control).toContain(sound);
            for (const options of [{ every: 1 }, { every: 3 }, { every: 5, seconds: 0.4 }]) {
                expect(storyOf(await rollBack(scene, rate, options)).sort()).toEqual(control.sort());
            }
        });

        test("a call inside another is part of the same replay", async () => {
            const wrap = (foley, steps) =>
                foley.resimulate(() => (foley.resimulate(() => {}), foley.resimulate(steps)));
            expect(storyOf(await rollBack("landing", rate, { every: 1, seconds: 0.4, wrap }))).toEqual(["hit once"]);
        });

        test("an impact that only the corrected past has is heard once, when the replay ends", () =>
            withClient((world, foley, events) => {
                const body = addCrate(world, 20);
                const state = { ...save(body), position: vector(0, 0.5, 0), velocity: vector(0, -4, 0) };
                for (let packet = 0; packet < 3; packet++) {
                    world.step(1 / rate);
                    foley.resimulate(() => replay(world, body, state, Math.round(0.2 * rate) + packet, rate));
                    expect(storyOf(events)).toEqual(["hit once"]);
                }
            }));

        test("a throw in a replay reaches the game, and what follows is heard", () =>
            withClient((world, foley, events) => {
                const body = addCrate(world, 0.5);
                const steps = () => {
                    replay(world, body, save(body), 2, rate);
                    throw new Error("bad packet");
                };
                expect(() => foley.resimulate(() => foley.resimulate(steps))).toThrow("bad packet");
                for (let frame = 0; frame < rate; frame++) {
                    world.step(1 / rate);
                }
                expect(storyOf(events)).toEqual(["hit once"]);
            }));

        test("a prop that the game stops high over the floor is silent until it lands", () =>
            withClient((world, _, events) => {
                const body = addCrate(world, 3);
                for (let frame = 0; frame < 1.5 * rate; frame++) {
                    if (frame === rate / 2) {
                        body.setLinearVelocity(vector());
                    }
                    world.step(1 / rate);
                }
                expect(events.filter(({ kind }) => kind === "hit").map(({ time }) => time > 1)).toEqual([true]);
            }));

        test.each([
            [0.2, 0],
            [-0.2, 1],
        ])("a prop that is dragged down by its velocity to %d m over the floor makes %i hits", (height, hits) =>
            withClient((world, _, events) => {
                const body = addCrate(world, 1.5 + height);
                for (let frame = 0; frame < rate; frame++) {
                    body.setLinearVelocity(vector(0, frame < rate / 2 ? -3 : 9.81 / rate / 2, 0));
                    world.step(1 / rate);
                }
                expect(events.filter(({ kind }) => kind === "hit").length).toBe(hits);
            }),
        );

        test.each([
            ["teleport", 0],
            ["teleport", 0.5],
            ["position", 0],
            ["velocity", 0],
            ["velocity", 0.5],
        ])("a prop that is corrected by %s, with restitution %d, lands once", async (correction, restitution) => {
            const { silent, doubled } = await countLandings(rate, correction, seeds, restitution);
            // A prop that is steered by its velocity now and then really lands softly, or tumbles.
            expect(silent + doubled).toBeLessThanOrEqual(correction === "velocity" ? 0.05 * seeds : 0);
        });
    });
}
