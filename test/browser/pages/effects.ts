// Shows one effect at a time on a patch of ground, and keeps each picture in a contact sheet.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Scene } from "@babylonjs/core/scene.js";

import { Random } from "../../../src/core/random.js";
import { CreateFoleyAsync, FootstepBehavior, SetSurface } from "../../../src/index.js";

const SIZE = 300;
const canvas = document.querySelector("canvas");
const engine = new Engine(canvas, false, { preserveDrawingBuffer: true });
engine.setSize(SIZE, SIZE);
engine.getDeltaTime = () => 1000 / 30;
const sheet = Object.assign(document.createElement("canvas"), { width: 4 * SIZE, height: 5 * SIZE });
const pen = sheet.getContext("2d", { willReadFrequently: true });
canvas.replaceWith(sheet);
document.body.style.margin = "0";
let shots = 0;

/** Returns how many pixels the effect changed. With `hit` it is one hit seen from the side; else a walk from above. */
window.shoot = async ({ label, surface, colour, hit, striker, state, frames = 6, rightHanded = false, units = 1 }) => {
    const scene = new Scene(engine);
    scene.useRightHandedSystem = rightHanded;
    const eye = hit ? new Vector3(0, 0.6, -1.3) : new Vector3(0, 1.9, -0.3);
    const camera = new FreeCamera("camera", eye.scale(units), scene);
    camera.setTarget(new Vector3(0, hit ? 0.15 * units : 0, 0));
    camera.minZ = 0.1 * units;
    new HemisphericLight("sky", Vector3.Up(), scene);
    const ground = CreateGround("ground", { width: 30 * units, height: 30 * units }, scene);
    ground.material = new StandardMaterial("ground", scene);
    ground.material.diffuseColor = Color3.FromHexString(colour);
    ground.material.specularColor.setAll(0);
    SetSurface(ground, (point) => (surface === "stone" && point.z < -0.8 * units ? "water" : surface));
    const audioContext = new OfflineAudioContext(2, 128, 44100);
    const foley = await CreateFoleyAsync(scene, { builtInEffects: true, unitsPerMeter: units, audioContext });
    foley.paused = true;
    foley.onErrorObservable.add((error) => console.error(error.stack));
    const [x, y] = [(shots % 4) * SIZE, Math.floor(shots++ / 4) * SIZE];
    const render = (count) => {
        for (let frame = 0; frame < count; frame++) {
            engine.beginFrame();
            scene.render();
            engine.endFrame();
        }
    };
    const copy = () => (pen.drawImage(canvas, x, y), pen.getImageData(x, y, SIZE, SIZE).data);
    await scene.whenReadyAsync();
    render(1);
    const before = copy();
    if (hit) {
        foley.trigger({ kind: "hit", surface, striker, state, position: Vector3.Zero(), speed: 5 });
    } else {
        const walker = new TransformNode("walker", scene);
        walker.addBehavior(new FootstepBehavior({ mode: "interval", interval: 0.3, striker }));
        for (let z = -1.6; z < 0.8; z += 0.04) {
            walker.position.z = z * units;
            render(1);
        }
        walker.dispose();
    }
    while (hit ? scene.particleSystems.length === 0 : !scene.getMeshByName("foley decal")) {
        await new Promise((resolve) => setTimeout(resolve, 10));
    }
    await scene.whenReadyAsync();
    // Babylon scatters particles by Math.random, and a thin burst would pass or fail by chance.
    const random = new Random(1);
    Math.random = () => random.next();
    render(hit ? frames : 30);
    const changed = copy().filter((value, index) => index % 4 === 0 && Math.abs(value - before[index]) > 8).length;
    pen.font = "15px sans-serif";
    pen.fillStyle = "#000";
    pen.fillRect(x, y, SIZE, 22);
    pen.fillStyle = "#fff";
    pen.fillText(label, x + 6, y + 16);
    scene.dispose();
    return changed;
};
