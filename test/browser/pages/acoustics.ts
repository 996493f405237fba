// A stone room of meshes, whose frames the test steps itself.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";

import { CreateFoleyAsync, SetSurface } from "../../../src/index.js";

window.openRoomAsync = async (size, absorption, clap, options) => {
    const engine = new NullEngine();
    engine.getDeltaTime = () => 1000 / 60;
    const scene = new Scene(engine);
    new FreeCamera("camera", Vector3.Zero(), scene);
    SetSurface(CreateBox("room", { size }, scene), "lining");
    const database = { surfaces: { lining: { absorption } }, sounds: { clap: { clips: [clap] } } };
    const foley = await CreateFoleyAsync(scene, { databases: [database], builtInSounds: false, ...options });
    const run = (frames) => Array.from({ length: frames }, () => scene.render());
    run(60);
    return { engine, scene, foley, run, clap: () => foley.play("clap", { at: new Vector3(0.5, 0, 1) }) };
};
