import { createServer } from "node:http";

import { OfflineAudioContext } from "node-web-audio-api";

import { CreateFoleyAsync, FoleyDatabase } from "../../src/index.js";
import { RATE, toWav } from "./signals.js";
import { vector, World } from "./world.js";

/** Serves `files` (samples, or bytes) by name on a loopback port, and lists what was asked for. */
export async function serveAsync(files) {
    const requests = [];
    const server = createServer((request, response) => {
        const name = decodeURIComponent(request.url.slice(1));
        const file = Object.hasOwn(files, name) ? files[name] : null;
        requests.push(name);
        response.writeHead(file ? 200 : 404, { connection: "close" });
        response.end(file instanceof Float32Array ? toWav(file) : file);
    });
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    return { url: `http://127.0.0.1:${server.address().port}/`, requests, close: () => server.close() };
}

const open = [];
afterEach(() => open.splice(0).forEach((close) => close()));

/**
 * A Havok scene whose Foley plays into an offline context of `seconds`, disposed after the test. The camera is at
 * (0, 1, -1), looking along +z. With `database`, that is the only layer unless `builtInSounds` says otherwise; its
 * clips are `files`. Other options go to `CreateFoleyAsync`.
 */
export async function openStudioAsync({ seconds = 2, fps = 60, database, files = {}, world: setup, ...options } = {}) {
    const world = new World(setup);
    world.camera.position = vector(0, 1, -1);
    world.camera.setTarget(vector(0, 1, 0));
    const server = await serveAsync(files);
    open.push(server.close, () => world.dispose());
    const context = options.audioContext ?? new OfflineAudioContext(2, Math.round(seconds * RATE), RATE);
    const layer = database && new FoleyDatabase(database, server.url);
    const foley = await CreateFoleyAsync(world.scene, {
        audioContext: context,
        databases: layer ? [layer] : [],
        builtInSounds: !layer,
        ...options,
    });
    const events = [];
    const errors = [];
    foley.onEventObservable.add((event) => events.push(event));
    foley.onErrorObservable.add((error) => errors.push(error));

    /** Steps the scene up to `time`, calling `eachFrame` before each frame. */
    const runTo = (time, eachFrame?) => {
        while (world.time < time - 1e-6) {
            eachFrame?.();
            world.step(1 / fps);
        }
    };
    /** Renders what has been scheduled. */
    const renderAsync = async () => {
        const buffer = await context.startRendering();
        const [left, right] = [0, 1].map((channel) => buffer.getChannelData(channel).slice());
        return { left, right, mono: left.map((sample, index) => (sample + right[index]) / 2) };
    };
    const finishAsync = (eachFrame?) => {
        runTo(seconds, eachFrame);
        return renderAsync();
    };
    /** Triggers a step just ahead of the camera. */
    const step = (touch = {}) => foley.trigger({ kind: "step", position: vector(0, 1, 0), ...touch });
    return { world, foley, context, server, database: layer, events, errors, runTo, renderAsync, finishAsync, step };
}
