// The House demo with no browser: real Havok and the real library, under a page that only keeps text and sends keys.
import { readFileSync } from "node:fs";

import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { PrecisionDate } from "@babylonjs/core/Misc/precisionDate.js";
import { jest } from "@jest/globals";

import { vector, World } from "../support/world.js";

const FRAME = 1 / 20;

/** An element, or a canvas's pen: it keeps what is assigned, and any other member is a method that does nothing. */
function createStandIn() {
    const target = new EventTarget();
    const members = {
        style: {},
        classList: { toggle() {} },
        textContent: "",
        width: 1,
        height: 1,
        addEventListener: target.addEventListener.bind(target),
        click: () => target.dispatchEvent(new Event("click")),
    };
    return new Proxy(members, { get: (_, name) => (name in members ? members[name] : createStandIn) });
}

/** Babylon fetches the character's file with this. */
class FileRequest extends EventTarget {
    static DONE = 4;
    getResponseHeader = () => null;
    open(method, url) {
        this.response = new Uint8Array(readFileSync(new URL(url))).buffer;
    }
    send() {
        Object.assign(this, { readyState: 4, status: 200 });
        setTimeout(() => ["readystatechange", "loadend"].forEach((type) => this.dispatchEvent(new Event(type))));
    }
}

function openPage() {
    const keyboard = new EventTarget();
    const elements = [];
    const createElement = (id) => elements[elements.push(Object.assign(createStandIn(), { id })) - 1];
    const find = (selector) => elements.find(({ id }) => `#${id}` === selector) ?? createElement(selector.slice(1));
    Object.assign(globalThis, {
        addEventListener: keyboard.addEventListener.bind(keyboard),
        matchMedia: () => ({ matches: false }),
        document: Object.assign(createStandIn(), { createElement, querySelector: find }),
        Element: class {},
        Text: class {},
        Path2D: class {},
        XMLHttpRequest: FileRequest,
    });
    const send = (type, code) =>
        keyboard.dispatchEvent(Object.assign(new Event(type), { code, key: code.replace("Key", "") }));
    return { send, read: (selector) => find(selector).textContent };
}

/** Starts the demo. What it returns plays by keys and by turning the camera, as a player does. */
export async function openHouseAsync() {
    const world = new World({ subStep: 1 / 60 });
    const { scene, engine } = world;
    engine.createCanvas = createStandIn;
    const { send, read } = openPage();
    const camera = (scene.activeCamera = new ArcRotateCamera("eyes", 0, 1, 1, vector(), scene));
    // Drawing nothing saves most of the time. Bodies and bones move all the same.
    scene.getActiveMeshCandidates = () => ({ data: [], length: 0 });
    // Else Babylon warns that the bones will not fit.
    engine.getCaps().maxVertexUniformVectors = 1024;
    // Animations follow this clock.
    Object.defineProperty(PrecisionDate, "Now", { get: () => 1000 * world.time });
    const onFrame = (update) => void scene.onBeforeAnimationsObservable.add(() => update(FRAME));
    const library = await import("../../src/index.js");
    // Effects load their code as the game runs, which Jest forbids between tests. Nothing is drawn here anyway.
    jest.unstable_mockModule("../../src/index.js", () => ({
        ...library,
        CreateFoleyAsync: (scene, options) => library.CreateFoleyAsync(scene, { ...options, builtInEffects: false }),
    }));
    const { createHouse } = await import("../../playground/demos/house.js");
    await createHouse({ scene, camera, onFrame, isHeld: () => false, isLowQuality: true });

    const foley = library.GetFoley(scene);
    const [events, errors] = [[], []];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));
    await foley.whenReadyAsync();
    const [thief, guard] = ["thief", "guard"].map((name) => scene.getTransformNodeByName(name));

    const until = (isDone, seconds = 60) => {
        for (const end = world.time + seconds; !isDone(); world.step(FRAME)) {
            if (world.time > end) {
                const where = `thief ${thief.position}, guard ${guard.position}`;
                throw new Error(`Never came true: ${isDone}\n${where}\n${read("#status")}${read("#banner")}`);
            }
        }
    };
    const wait = (seconds) => {
        const end = world.time + seconds;
        until(() => world.time >= end, seconds + 1);
    };
    const press = (letter) => ["keydown", "keyup"].forEach((type) => send(type, `Key${letter}`));
    const lookAt = (x, y, z) => {
        const back = camera.target.subtract(vector(x, y, z)).normalize();
        Object.assign(camera, { alpha: Math.atan2(back.z, back.x), beta: Math.acos(back.y) });
    };
    /** Goes through each [x, z] in turn, and stops early if the game ends. */
    const go = (gait, ...points) => {
        const keys = ["KeyW", ...{ walk: [], run: ["ShiftLeft"], tiptoe: ["KeyC"] }[gait]];
        keys.forEach((code) => send("keydown", code));
        for (const [x, z] of points) {
            until(() => {
                lookAt(x, camera.target.y, z);
                return Math.hypot(thief.position.x - x, thief.position.z - z) < 0.3 || read("#status") === "";
            }, 20);
        }
        keys.forEach((code) => send("keyup", code));
    };
    wait(0.1);
    return { world, scene, foley, events, errors, thief, guard, read, send, until, wait, press, lookAt, go };
}
