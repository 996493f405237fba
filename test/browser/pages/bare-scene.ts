// A scene that draws nothing, so that its frames are quick. Tests reach it through `window.bare`.
import "@babylonjs/core/Audio/audioEngine.js";
import { LastCreatedAudioEngine } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";
import { CreateAudioEngineAsync } from "@babylonjs/core/AudioV2/webAudio/webAudioEngine.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Scene } from "@babylonjs/core/scene.js";

import * as library from "../../../src/index.js";

const engine = new NullEngine();
engine.runRenderLoop(() => engine.scenes.forEach((scene) => scene.render()));

function createScene() {
    const scene = new Scene(engine);
    new FreeCamera("camera", Vector3.Zero(), scene);
    return scene;
}

window.bare = { ...library, CreateAudioEngineAsync, Engine, LastCreatedAudioEngine, Vector3, createScene };
