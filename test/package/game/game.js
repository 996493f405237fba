// The game that the README's first example assumes. It is copied into an empty project and runs there.
import "@babylonjs/core/Animations/animatable.js";
import { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { PhysicsCharacterController } from "@babylonjs/core/Physics/v2/characterController.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import { character, havokOptions } from "#files";

/** The length of a frame under `useConstantAnimationDeltaTime`. */
const FRAME_SECONDS = 0.016;
const GRAVITY = new Vector3(0, -9.81, 0);
const CAPSULE_CENTRE = new Vector3(0, 0.9, 0);

const engine = new NullEngine();
engine.getDeltaTime = () => FRAME_SECONDS * 1000;
export const scene = new Scene(engine);
scene.useConstantAnimationDeltaTime = true;
new FreeCamera("camera", new Vector3(0, 2, -5), scene);
scene.enablePhysics(GRAVITY, new HavokPlugin(true, await HavokPhysics(havokOptions)));

function addBox(name, size, position, mass) {
    const mesh = CreateBox(name, { size }, scene);
    mesh.position = position;
    new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass, restitution: 0 }, scene);
    return mesh;
}

addBox("stone floor", 40, new Vector3(0, -20, 0), 0);
// Its name tells the library nothing: only the example can make it wood.
export const crate = addBox("prop", 0.5, new Vector3(2, 2.25, 0), 5);

const model = await LoadAssetContainerAsync(character, scene, {
    pluginExtension: ".glb",
    pluginOptions: { gltf: { skipMaterials: true, animationStartMode: 0 } },
});
model.addAllToScene();
export const { animationGroups } = model;
export const hero = new TransformNode("hero", scene);
model.meshes[0].parent = hero;
export const controller = new PhysicsCharacterController(
    CAPSULE_CENTRE,
    { capsuleHeight: 1.7, capsuleRadius: 0.3 },
    scene,
);

/** Renders frames at about their real pace, so that sounds play out. */
async function runAsync(seconds, heroSpeed) {
    for (let time = 0; time < seconds; time += FRAME_SECONDS) {
        controller.setVelocity(new Vector3(0, -0.1, heroSpeed));
        controller.integrate(FRAME_SECONDS, controller.checkSupport(FRAME_SECONDS, Vector3.Down()), GRAVITY);
        controller.getPosition().subtractToRef(CAPSULE_CENTRE, hero.position);
        scene.render();
        await new Promise((resolve) => setTimeout(resolve, 1000 * FRAME_SECONDS));
    }
}

/** What a test can ask of the game. Each act returns its events and errors as plain data. */
export function actsOf(foley) {
    const log = [];
    foley.onErrorObservable.add((error) => log.push({ error: error.message }));
    foley.onEventObservable.add(({ kind, surface, node, speed }) =>
        log.push({ kind, surface, node: node.name, speed }),
    );
    return {
        async dropAsync() {
            await runAsync(1, 0);
            return log.splice(0);
        },
        async walkAsync(clip, cycles) {
            const group = animationGroups.find(({ name }) => name === clip);
            group.start(true);
            await runAsync(cycles * group.getLength(), 1.4);
            return log.splice(0);
        },
    };
}
