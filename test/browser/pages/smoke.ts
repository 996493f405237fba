// Runs by itself, for a browser that cannot be driven, and posts what it measured to /result.
import { CreateAudioEngineAsync } from "@babylonjs/core/AudioV2/webAudio/webAudioEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import HavokPhysics from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm";

import { CreateFoleyAsync } from "../../../src/index.js";
import { database, FPS, Game, THINGS } from "../../endurance/game.js";

const RATE = 44100;
const errors = [];
const rms = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
window.addEventListener("error", ({ message }) => errors.push(message));
window.addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));

async function openAsync(havok, options) {
    const game = new Game(havok);
    game.enablePhysics();
    const databases = [database(), { sounds: { beep: { clips: ["beep.wav"] } } }];
    const foley = await CreateFoleyAsync(game.scene, { databases, ...options });
    const played = new Set();
    foley.onErrorObservable.add((error) => errors.push(String(error)));
    foley.onEventObservable.add(({ kind, sounds }) => sounds[0]?.outcome === "played" && played.add(kind));
    return { game, foley, played };
}

/** Plays for a second after `begin`, disposes the game, and renders that and half a second more. */
async function renderAsync(havok, hrtf, begin) {
    const audioContext = new OfflineAudioContext(2, 1.5 * RATE, RATE);
    const { game, foley, played } = await openAsync(havok, { audioContext, hrtf });
    begin(game, foley);
    game.run(FPS);
    game.dispose();
    const buffer = await audioContext.startRendering();
    const [left, right] = [0, 1].map((channel) => buffer.getChannelData(channel));
    return { played: [...played].sort(), left: rms(left), right: rms(right), tail: rms(left.subarray(-RATE / 4)) };
}

/** Plays through Babylon's audio engine, whose context may stay locked where there is no sound card. */
async function playLiveAsync(havok) {
    const audioEngine = await CreateAudioEngineAsync();
    await Promise.race([audioEngine.unlockAsync(), sleep(1000)]);
    const { game, foley } = await openAsync(havok, { audioEngine, hrtf: true });
    const isRunning = audioEngine.state === "running";
    const { outcome } = foley.trigger({ kind: "step", position: Vector3.Zero() }).sounds[0];
    game.run(2);
    game.dispose();
    return { isRunning, outcome };
}

/** A beep on the camera's right, through an engine whose listener Babylon has turned round. */
async function renderTurnedAsync(havok) {
    const audioContext = new OfflineAudioContext(2, 0.5 * RATE, RATE);
    const audioEngine = await CreateAudioEngineAsync({ audioContext, disableDefaultUI: true });
    audioEngine.listener.rotation = new Vector3(0, Math.PI, 0);
    audioEngine.listener.update();
    const { game, foley } = await openAsync(havok, { audioEngine, hrtf: true });
    foley.play("beep", { at: new Vector3(2, 1.5, -3) });
    const buffer = await audioContext.startRendering();
    game.dispose();
    return { left: rms(buffer.getChannelData(0)), right: rms(buffer.getChannelData(1)) };
}

async function measureAsync() {
    const havok = await HavokPhysics({ locateFile: () => wasmUrl });
    const result = { live: await playLiveAsync(havok), turned: await renderTurnedAsync(havok) };
    for (const [name, hrtf] of Object.entries({ stereo: false, hrtf: true })) {
        const at = (x) => new Vector3(x, 1.5, -3);
        result[name] = {
            game: await renderAsync(havok, hrtf, (game) => THINGS.forEach((kind) => game.spawn(kind))),
            onLeft: await renderAsync(havok, hrtf, (_, foley) => foley.play("beep", { at: at(-2) })),
            onRight: await renderAsync(havok, hrtf, (_, foley) => foley.play("beep", { at: at(2) })),
        };
    }
    return result;
}

const result = await measureAsync().catch((error) => void errors.push(`${error}\n${error.stack}`));
await fetch("/result", { method: "POST", body: JSON.stringify({ ...result, errors }) });
