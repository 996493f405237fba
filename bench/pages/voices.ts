// Three ways to play positional sounds, each in a running context of its own, timed on the main thread.
import { CreateAudioEngineAsync } from "@babylonjs/core/AudioV2/webAudio/webAudioEngine.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";
import { AudioListener, PositionalAudio } from "three";

import { CreateFoleyAsync } from "../../src/index.js";

const VOICES = 32;

const nextFrame = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** On circles of 3 to 10 m round the listener, at a few metres a second. */
const placeOf = (index, frame) => {
    const radius = 3 + (index % 8) + 0.5 * Math.sin(frame / 10);
    const angle = index + (0.05 * frame) / radius;
    return [radius * Math.cos(angle), 0, radius * Math.sin(angle)] as const;
};
const volumeOf = (index, frame) => 0.5 + 0.2 * Math.sin(index + frame / 10);
const pitchOf = (index, frame) => 1 + 0.1 * Math.cos(index + frame / 10);

async function createFoleyAsync(clip) {
    const scene = new Scene(new NullEngine());
    new FreeCamera("camera", Vector3.Zero(), scene);
    const audioEngine = await CreateAudioEngineAsync({ disableDefaultUI: true });
    const hits = ["wood", "metal", "stone"].map((surface) => ({ surface, clips: [clip], pitch: [0.9, 1.1] as const }));
    const foley = await CreateFoleyAsync(scene, {
        audioEngine,
        // On a busy machine the audio clock stalls, and one-shots would fill the default budget.
        maxVoices: 256,
        databases: [{ hits, sounds: { hum: { clips: [clip] } } }],
    });
    const nodes = Array.from({ length: VOICES }, () => new TransformNode("machine", scene));
    // Foley's whole frame, without the rest of Babylon's.
    const endFrame = () => {
        scene.incrementRenderId();
        scene.onBeforeAnimationsObservable.notifyObservers(scene);
        scene.onAfterRenderObservable.notifyObservers(scene);
    };
    let loops = [];
    return {
        shoot(index) {
            const position = new Vector3(...placeOf(index, 0));
            const { sounds } = foley.trigger({
                kind: "hit",
                surface: hits[index % 3].surface,
                position,
                speed: 1 + (index % 5),
            });
            if (sounds[0].outcome !== "played") {
                throw new Error(`A one-shot was not played: ${sounds[0].outcome}`);
            }
        },
        endFrame,
        startLoops: () => (loops = nodes.map((at) => foley.play("hum", { at, loop: true }))),
        moveLoops(frame) {
            loops.forEach((loop, index) => {
                nodes[index].position.set(...placeOf(index, frame));
                loop.volume = volumeOf(index, frame);
                loop.pitch = pitchOf(index, frame);
            });
            endFrame();
            if (foley.voices.length !== VOICES) {
                throw new Error("Not all loops sound");
            }
        },
        stopLoops: () => loops.forEach((loop) => loop.stop()),
    };
}

async function createAudioV2Async(clip) {
    const engine = await CreateAudioEngineAsync({ disableDefaultUI: true, listenerAutoUpdate: false });
    const buffer = await engine.createSoundBufferAsync(await (await fetch(clip)).arrayBuffer());
    const options = { spatialEnabled: true, spatialAutoUpdate: false };
    const sounds = await Promise.all(
        Array.from({ length: VOICES }, () => engine.createSoundAsync("", buffer, options)),
    );
    const tune = (sound, index, frame) => {
        sound.spatial.position.set(...placeOf(index, frame));
        sound.spatial.update();
        sound.volume = volumeOf(index, frame);
        sound.playbackRate = pitchOf(index, frame);
    };
    return {
        shoot(index) {
            tune(sounds[index % VOICES], index, 0);
            sounds[index % VOICES].play();
        },
        startLoops: () => sounds.forEach((sound) => sound.play({ loop: true })),
        moveLoops: (frame) => sounds.forEach((sound, index) => tune(sound, index, frame)),
        stopLoops: () => sounds.forEach((sound) => sound.stop()),
    };
}

async function createThreeAsync(clip) {
    const listener = new AudioListener();
    const buffer = await listener.context.decodeAudioData(await (await fetch(clip)).arrayBuffer());
    const sounds = Array.from({ length: VOICES }, () => new PositionalAudio(listener).setBuffer(buffer));
    const tune = (sound, index, frame) => {
        sound.position.set(...placeOf(index, frame));
        sound.setVolume(volumeOf(index, frame));
        sound.setPlaybackRate(pitchOf(index, frame));
        sound.updateMatrixWorld();
    };
    // Its default is HRTF, which the other two do not use here.
    sounds.forEach((sound) => (sound.panner.panningModel = "equalpower"));
    return {
        shoot(index) {
            const sound = sounds[index % VOICES];
            if (sound.isPlaying) {
                sound.stop();
            }
            sound.setLoop(false).play();
            tune(sound, index, 0);
        },
        startLoops: () => sounds.forEach((sound) => sound.setLoop(true).play()),
        moveLoops: (frame) => sounds.forEach((sound, index) => tune(sound, index, frame)),
        stopLoops: () => sounds.forEach((sound) => sound.stop()),
    };
}

/** The least that any one-shot costs: a source started, with no gain, no pan and no lookup. */
async function createBareAsync(clip) {
    const context = new AudioContext();
    const buffer = await context.decodeAudioData(await (await fetch(clip)).arrayBuffer());
    return {
        shoot() {
            const source = context.createBufferSource();
            source.buffer = buffer;
            source.connect(context.destination);
            source.start();
        },
    };
}

async function runFramesAsync(frames, work) {
    for (let frame = 0; frame < frames; frame++) {
        work(frame);
        await nextFrame(16);
    }
}

let players;
window.bench = {
    async createAsync(clip) {
        players = {
            foley: await createFoleyAsync(clip),
            audioV2: await createAudioV2Async(clip),
            three: await createThreeAsync(clip),
            bare: await createBareAsync(clip),
        };
    },
    /** Ends with time for the last sounds to finish, and for whatever that sets off. */
    async shootAsync(name, frames, shotsPerFrame) {
        await runFramesAsync(frames, (frame) => {
            for (let shot = 0; shot < shotsPerFrame; shot++) {
                players[name].shoot(frame * shotsPerFrame + shot);
            }
            players[name].endFrame?.();
        });
        await nextFrame(80);
    },
    idleAsync: (frames) => runFramesAsync(frames, () => {}),
    startLoops: (name) => void players[name].startLoops(),
    moveLoopsAsync: (name, frames) => runFramesAsync(frames, players[name].moveLoops),
    stopLoopsAsync: (name) => (players[name].stopLoops(), nextFrame(100)),
};
