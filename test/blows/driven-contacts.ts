// Tests of `startContact`, for any frame rate.
import { mkdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import * as cannon from "cannon-es";

import { FoleyZoneBehavior, MovableSoundBehavior, SetSurface } from "../../src/index.js";
import { blocksOf } from "../docs/pages.js";
import { between, noise, peak, rms } from "../support/signals.js";
import { openStudioAsync } from "../support/studio.js";
import { cube, vector } from "../support/world.js";

const ROW = [{ clips: ["noise.wav"] }];
const SOUNDS = { database: { hits: ROW, slides: ROW, rolls: ROW }, files: { "noise.wav": noise(0.5) } };
const wordsOf = ({ phase, kind, surface, striker }) => `${phase} ${kind} ${surface} ${striker}`;

function addMesh({ scene }, surface) {
    const mesh = CreateBox(surface, {}, scene);
    SetSurface(mesh, surface);
    return mesh;
}

async function openSledgeAsync(options) {
    const studio = await openStudioAsync({ ...SOUNDS, ...options });
    const [node, other] = ["wood", "stone"].map((surface) => addMesh(studio.world, surface));
    const start = (touch = {}) =>
        studio.foley.startContact({ kind: "slide", node, other, position: vector(0, 1, 1), speed: 2, ...touch });
    return { ...studio, node, other, start };
}

export function testDrivenContacts(fps) {
    test("a contact follows its speed, load and position, and is silent after stop", async () => {
        const { start, runTo, finishAsync, events, errors } = await openSledgeAsync({ fps, seconds: 3 });
        const contact = start();
        [{ speed: 0.3 }, { speed: 2, load: 0.1 }, { load: 1, position: vector(2, 1, -1) }].forEach((change, index) => {
            runTo(0.6 * (index + 1));
            Object.assign(contact, change);
        });
        runTo(2.4);
        contact.stop();
        contact.stop();
        const { mono, left, right } = await finishAsync();
        const levelIn = (part, samples = mono) => rms(between(samples, 0.6 * part + 0.35, 0.6 * part + 0.6));
        expect(levelIn(0)).toBeGreaterThan(2 * levelIn(1));
        expect(levelIn(0)).toBeGreaterThan(1.3 * levelIn(2));
        expect(levelIn(3, right)).toBeGreaterThan(2 * levelIn(3, left));
        expect(peak(between(mono, 2.6))).toBeLessThan(1e-4);
        expect([events.map(wordsOf), errors]).toEqual([["start slide wood stone", "stop slide wood stone"], []]);
    });

    test("it has the rows, actions and intensity of a detected slide", async () => {
        const database = { slides: [{ surface: "wood", striker: "stone", clips: ["noise.wav"], actions: ["mark"] }] };
        const { world, foley, start, events, runTo } = await openSledgeAsync({ fps, database });
        const marked = [];
        foley.registerAction("mark", ({ id }) => marked.push(id));
        const other = world.addFloor().transformNode;
        const node = world.addBox("crate", cube(0.4), vector(0, 0.2, 0), { velocity: vector(3, 0, 0) }).transformNode;
        SetSurface(other, "stone");
        SetSurface(node, "wood");
        runTo(1);
        const detected = events.find(({ phase }) => phase === "start");
        start({ node, other, speed: detected.speed });
        runTo(1.1);
        const driven = events.at(-1);
        const clipsOf = ({ sounds }) => sounds.map(({ clip, outcome }) => [clip, outcome]);
        expect([wordsOf(driven), clipsOf(driven)]).toEqual([wordsOf(detected), clipsOf(detected)]);
        expect(driven.intensity).toBeCloseTo(detected.intensity, 1);
        expect(marked).toContain(driven.id);
    });

    test("it takes up a new ground and a zone's, and names that are given win", async () => {
        const { world, start, runTo, events, node } = await openSledgeAsync({ fps });
        const zone = CreateBox("mire", { size: 4 }, world.scene);
        zone.position.x = 10;
        zone.addBehavior(new FoleyZoneBehavior({ surface: "mud" }), true);
        node.addBehavior(new MovableSoundBehavior({ state: "laden" }), true);
        const contact = start({ kind: "roll" });
        runTo(0.3);
        contact.other = addMesh(world, "metal");
        runTo(0.45);
        expect(events.at(-1)).toMatchObject({ phase: "start", striker: "metal", state: "laden" });
        contact.position.x = 10;
        runTo(0.9);
        expect(wordsOf(events.at(-1))).toBe("start roll wood mud");
        const names = { surface: "glass", striker: "ice", state: "skid", condition: "wet" };
        start({ ...names, other: null });
        runTo(1);
        expect(events.at(-1)).toMatchObject({ ...names, sounds: [{}, {}] });
    });

    test("it waits for a voice when the budget is full", async () => {
        const { start, runTo, events, foley } = await openSledgeAsync({ fps, maxVoices: 1 });
        const [loud] = [3, 0.5].map((speed) => start({ speed, other: null }));
        runTo(0.1);
        expect(events.map(({ sounds }) => sounds[0].outcome)).toEqual(["played", "virtual"]);
        loud.stop();
        runTo(1);
        expect(foley.voices.length).toBe(1);
    });

    test.each(["node", "foley"])("it ends when its %s is disposed", async (owner) => {
        const studio = await openSledgeAsync({ fps, seconds: 1 });
        const contact = studio.start();
        studio.runTo(0.4);
        studio[owner].dispose();
        studio.start();
        const { mono } = await studio.finishAsync(() => (contact.speed = 3));
        expect(studio.events.map(({ phase }) => phase)).toEqual(["start", "stop"]);
        expect(peak(between(mono, 0, 0.4))).toBeGreaterThan(0.01);
        expect(peak(between(mono, 0.6))).toBeLessThan(1e-4);
    });

    test("it pauses while its node is disabled", async () => {
        const { start, runTo, events, node } = await openSledgeAsync({ fps });
        start();
        [true, false, true].forEach((isEnabled, index) => runTo(0.1 * (index + 1), () => node.setEnabled(isEnabled)));
        expect(events.map(({ phase }) => phase)).toEqual(["start", "stop", "start"]);
    });

    test("bad options throw, and a bad value later is reported once and changes nothing", async () => {
        const { start, runTo, events, errors } = await openSledgeAsync({ fps });
        const bad = { speed: NaN, mass: 0, size: -1, position: vector(NaN), normal: 1, instanceIndex: 0.5, node: {} };
        Object.entries(bad).forEach(([name, value]) => expect(() => start({ [name]: value })).toThrow(`${name} must`));
        expect(() => start({ kind: "hit" })).toThrow('"slide" or "roll"');
        expect(() => start({ position: undefined })).toThrow("needs a position");
        const contact = start();
        runTo(0.3, () => (contact.speed -= 3));
        contact.stop();
        runTo(0.4);
        expect(errors.map(({ message }) => message)).toEqual([expect.stringContaining("speed must be")]);
        expect(events.map(({ speed }) => speed)).toEqual([2, 2]);
    });

    test("the manual's recipe makes cannon-es bodies land, slide and roll", async () => {
        const recipe = resolve(`out/recipes/cannon-${fps}.ts`);
        mkdirSync("out/recipes", { recursive: true });
        writeFileSync(recipe, blocksOf("docs/other-engines.md", "ts").at(-1));
        const { addSounds } = await import(recipe);
        const { world, foley, events, errors, runTo, finishAsync } = await openSledgeAsync({ fps, seconds: 4 });
        const physics = new cannon.World({ gravity: new cannon.Vec3(0, -9.81, 0) });
        physics.defaultContactMaterial.friction = 0.001;
        const meshes = new Map();
        const add = (surface, shape, mass, ...place) => {
            const body = new cannon.Body({ shape, mass, position: new cannon.Vec3(...place) });
            physics.addBody(body);
            meshes.set(body, addMesh(world, surface));
            return body;
        };
        add("stone", new cannon.Plane(), 0, 0, 0, 0).quaternion.setFromEuler(-Math.PI / 2, 0, 0);
        const crate = add("wood", new cannon.Box(new cannon.Vec3(0.2, 0.2, 0.2)), 5, 0, 0.7, 1);
        const ball = add("metal", new cannon.Sphere(0.2), 2, 0, 0.7, 3);
        addSounds(foley, physics, meshes);
        const step = () => physics.step(1 / fps);
        const take = () => events.splice(0).map(wordsOf).sort();
        runTo(1, step);
        expect(take()).toEqual(["once hit metal stone", "once hit wood stone"]);
        runTo(2, () => {
            crate.velocity.x = ball.velocity.x = 1;
            ball.angularVelocity.z = -5;
            step();
        });
        expect(take()).toEqual(["start roll metal stone", "start slide wood stone"]);
        [crate, ball].forEach((body) => [body.velocity, body.angularVelocity].forEach((each) => each.setZero()));
        const { mono } = await finishAsync(step);
        expect([take(), errors]).toEqual([["stop roll metal stone", "stop slide wood stone"], []]);
        expect(peak(between(mono, 1.5, 2))).toBeGreaterThan(0.005);
        expect(peak(between(mono, 2.5))).toBeLessThan(1e-4);
    });
}
