// A demo's stage with no browser: real Havok and the real library, under a page that only keeps text and sends keys.
import { readFileSync } from "node:fs";

import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { PrecisionDate } from "@babylonjs/core/Misc/precisionDate.js";
import { jest } from "@jest/globals";

import { vector, World } from "../support/world.js";

export const FRAME = 1 / 20;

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

/** `subStep` is the physics step, in seconds. */
export function openStage(subStep) {
    const world = new World({ subStep });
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
    const stage = { scene, camera, onFrame, shade() {}, isHeld: () => false, isLowQuality: true };
    return { world, stage, send, read };
}

let library;
let addedOptions;

/** Runs the demo that `loadAsync` imports, with `options` added to its own. Returns its Foley. */
export async function startDemoAsync(stage, loadAsync, options = {}) {
    library ??= await import("../../src/index.js");
    // Effects load their code as the game runs, which Jest forbids between tests. Nothing is drawn here anyway.
    addedOptions = { ...options, builtInEffects: false };
    jest.unstable_mockModule("../../src/index.js", () => ({
        ...library,
        CreateFoleyAsync: (scene, own) => library.CreateFoleyAsync(scene, { ...own, ...addedOptions }),
    }));
    const create = await loadAsync();
    await create(stage);
    return library.GetFoley(stage.scene);
}
