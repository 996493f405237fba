// A small scene with the real Inspector on it. Tests reach it through `window.game`.
// `?database=<url>` loads that file in place of the project's layer; `?pile=<count>` adds so many tumbling bodies.
// `?bare` leaves the project with no database.
// `?acoustics` turns that on, and hides the character behind a stone screen.
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ImportMeshAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import wasmUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import characterUrl from "../../../assets/character.glb";
import * as library from "../../../src/index.js";
import { ShowFoleyInspector } from "../../../src/inspector/index.js";

const { CreateFoleyAsync, FoleyDatabase, FoleyZoneBehavior, FootstepBehavior, MovableSoundBehavior } = library;
const PROJECT = `// Sounds of the test level.
{
    "version": 1,
    "steps": [
        // Quiet, for the stealth part.
        { "surface": "grass", "volume": 0.4, "clips": [{ "synth": { "model": "step", "grains": 0.6 } }], "particle": "dust" },
    ],
}`;
const query = new URLSearchParams(location.search);

document.documentElement.style.height = "100%";
document.body.style.cssText = "margin: 0; height: 100%";
const canvas = document.querySelector("canvas");
canvas.style.cssText = "width: 100%; height: 100%; display: block";
const engine = new Engine(canvas);
// Few pixels, for a machine without a GPU.
engine.setHardwareScalingLevel(Number(query.get("coarseness") ?? 4));
const scene = new Scene(engine);
scene.enablePhysics(undefined, new HavokPlugin(true, await HavokPhysics({ locateFile: () => wasmUrl })));
new FreeCamera("camera", new Vector3(0, 3, -6), scene).setTarget(new Vector3(0, 0.5, 0));
new HemisphericLight("light", new Vector3(0.3, 1, -0.4), scene);

function addBox(name, material, [width, height, depth], position, mass?) {
    const box = CreateBox(name, { width, height, depth }, scene);
    box.position.fromArray(position);
    box.material = new StandardMaterial(material, scene);
    box.material.diffuseColor = Color3.FromHSV((37 * scene.meshes.length) % 360, 0.35, 0.8);
    if (mass !== undefined) {
        new PhysicsAggregate(box, PhysicsShapeType.BOX, { mass, friction: 0.3 }, scene);
    }
    return box;
}

addBox("floor", "Wood_Planks", [30, 1, 30], [0, -0.5, 0], 0);
addBox("<img src=x onerror=console.error('markup')>", "paint", [0.3, 2, 3], [3, 1, 0], 0);
const crate = addBox("crate", "M_Steel", [0.5, 0.5, 0.5], [-2, 0.25, 1], 5);
crate.addBehavior(new MovableSoundBehavior());
addBox("puddle", "blue", [1.5, 0.04, 1.5], [-2, 0, -1.5]).addBehavior(new FoleyZoneBehavior({ surface: "water" }));

if (query.has("acoustics")) {
    addBox("screen", "Stone", [3, 5, 0.2], [-0.5, 2.5, -1], 0);
}

const pileCount = Number(query.get("pile"));
if (pileCount > 0) {
    const pile = addBox("pile", "Stone", [0.4, 0.4, 0.4], [0, 0, 0]);
    const placeOf = (index) => [(index % 10) - 4.5, 1 + Math.floor(index / 100), 3 + (Math.floor(index / 10) % 10)];
    const tilt = (index) => Matrix.RotationYawPitchRoll(index, 2 * index, 0);
    pile.thinInstanceAdd(
        Array.from({ length: pileCount }, (_, index) =>
            tilt(index).setTranslation(Vector3.FromArray(placeOf(index)).scale(0.75)),
        ),
    );
    const { body } = new PhysicsAggregate(pile, PhysicsShapeType.BOX, { mass: 1 }, scene);
    scene.onBeforeRenderObservable.add(() =>
        body.setLinearVelocity(new Vector3(0, 5, 0), (37 * scene.getFrameId()) % pileCount),
    );
}

const options = { pluginOptions: { gltf: { animationStartMode: 0 } } };
const { meshes, animationGroups } = await ImportMeshAsync(characterUrl, scene, options);
const hero = (meshes[0].parent = new TransformNode("hero", scene));
const feet = new FootstepBehavior({ animationGroups });
hero.addBehavior(feet);

const foley = await CreateFoleyAsync(scene, {
    acoustics: query.has("acoustics"),
    databases: query.has("bare") ? [] : [query.get("database") ?? new FoleyDatabase(PROJECT, "game.foley.json")],
});
const events = [];
foley.onEventObservable.add((event) => events.push(event) > 2000 && events.shift());
engine.runRenderLoop(() => scene.render());

window.game = {
    ...{ library, scene, foley, hero, feet, crate, events },
    walk: animationGroups.find(({ name }) => name === "walk"),
    shoveCrate: () => crate.physicsBody.setLinearVelocity(new Vector3(crate.position.x < 0 ? 4 : -4, 2, 0)),
    openInspector: () => void (window.game.inspector = ShowFoleyInspector(scene)),
};
