import { createServer } from "node:http";

import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { OfflineAudioContext } from "node-web-audio-api";

// Jest cannot link two dynamic imports that share a module at once.
import "../../src/features/effects/decals.js";
import "../../src/features/effects/particles.js";
import { animateByEngineTime, createRig } from "../support/rigs.js";
import { knock, RATE, toWav } from "../support/signals.js";
import { vector, World } from "../support/world.js";
import { playAsync } from "./game-0.1.js";

const FILES = { "/knock.wav?v=1": toWav(knock()), "/level.json": '{ "hits": [] }' };
const server = createServer(({ url }, response) => response.writeHead(FILES[url] ? 200 : 404).end(FILES[url]));
const world = new World();
let folderUrl;
let seen;

beforeAll(async () => {
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    folderUrl = `http://127.0.0.1:${server.address().port}/`;
    animateByEngineTime(world.scene);
    const rig = createRig(world.scene, { skin: "rigid" });
    rig.root.name = "hero";
    rig.feet.forEach((foot, index) => (foot.name = `foot${index}`));
    seen = await playAsync({
        scene: world.scene,
        floor: world.addFloor(),
        ball: world.addBall("keg", 0.3, vector(2, 0.4, 0), { velocity: vector(0, 0, 3), friction: 0.1 }),
        character: { root: rig.root, groups: [rig.walk], feet: ["foot0", "foot1"] },
        controller: new PhysicsCharacterController(vector(-3, 0.9, 0), { capsuleHeight: 1.8 }, world.scene),
        folderUrl,
        audio: { audioContext: new OfflineAudioContext(2, RATE, RATE) },
        async runAsync(seconds, eachFrame) {
            for (let frame = 0; frame < seconds * 60; frame++) {
                eachFrame?.();
                world.step(1 / 60);
                await new Promise(setImmediate);
            }
        },
    });
});
afterAll(() => {
    server.close().closeAllConnections();
    world.dispose();
});

describe("a game written for 0.1", () => {
    test("runs without an error, and reads back what it set", () => {
        expect(seen).toMatchObject({
            errors: [],
            isFound: true,
            afterDispose: null,
            names: ["FoleyZone", "Footstep", "MovableSound"],
            attached: ["bog", "hero", "keg"],
            layers: ["level", "game", "other", "other"],
            levelUrl: `${folderUrl}level.json`,
            surfaces: ["keg", "deck", "mud"],
            feet: ["foot0", "foot1"],
            playing: ["knock.wav", 2, true, true],
            master: [0.5, 0.25, true, "dusty"],
        });
        expect(JSON.parse(seen.saved)).toEqual(seen.json);
        expect(seen.rowVolumes.slice(0, 3)).toEqual([1, 1, 0.5]);
        expect(seen.trace.length).toBeGreaterThan(0);
    });

    test.each([
        "hero steps as sneak on deck when wet with clog",
        "guard steps as sneak on deck when wet with clog",
        "keg hits as full on keg with deck",
        "keg slides as full on keg with deck",
        "keg rolls as full on keg with deck",
    ])("hears that %s", (text) => {
        expect(seen.events.some((event) => event.text === text && event.sounds[0]?.isHeard)).toBe(true);
    });

    test("gets its triggers back, its callbacks called, and a stop for each loop", () => {
        const [hit, step] = seen.triggered;
        expect(hit).toMatchObject({ text: "keg hits as full on keg when dry with metal", speed: 4 });
        expect(hit.sounds[0].clip).toContain("knock.wav");
        expect(step.text).toBe(" steps when dusty");
        expect(seen.calls.changed).toBe(1);
        expect(seen.calls.chips).toBeGreaterThan(0);
        expect(seen.calls.alert).toBe(seen.events.filter(({ tags }) => tags.includes("creaky")).length);
        expect(seen.events.reduce((open, { loopsOpened }) => open + loopsOpened, 0)).toBe(0);
    });
});
