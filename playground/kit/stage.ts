import { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
// Early Babylon 9 does not load this by itself.
import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import "@babylonjs/core/Physics/joinedPhysicsEngineComponent.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";

import { createClock, type IClock } from "./clock.js";
import { showControl } from "./hud.js";
import { addSky } from "./sky.js";

/** Metres per second squared. */
export const GRAVITY = new Vector3(0, -9.81, 0);
/** Seconds. With steps as uneven as frames are, stacked boxes shiver, and are heard to. */
const PHYSICS_STEP = 1 / 120;
/** Shadows are drawn within a square of this side, in metres, around what the camera looks at. */
const SHADOW_SPAN = 44;

/** An empty, lit world with physics: what every demo starts from. */
export interface IStage extends IClock {
    readonly scene: Scene;
    readonly camera: ArcRotateCamera;
    /** `?quality=low`, for software rendering: half the resolution, no shadows and no smoothing. */
    readonly isLowQuality: boolean;
    /** Makes a mesh cast and receive shadows. */
    shade(mesh: AbstractMesh): void;
}

/** How much more an upright screen must take in from top to bottom, so that the sides are not cut off. */
export function wideningOf(camera: ArcRotateCamera): number {
    return Math.sqrt(Math.max(1, 1.3 / camera.getEngine().getAspectRatio(camera)));
}

/** The unit vector along which the camera looks. Its matrices follow its angles only when the frame is drawn. */
export function sightOf({ alpha, beta }: ArcRotateCamera): Vector3 {
    return new Vector3(Math.cos(alpha) * Math.sin(beta), Math.cos(beta), Math.sin(alpha) * Math.sin(beta)).negate();
}

function createCamera(scene: Scene): ArcRotateCamera {
    const camera = new ArcRotateCamera("camera", -Math.PI / 2, 1.28, 6, new Vector3(0, 1.3, 0), scene);
    scene.onBeforeRenderObservable.add(() => (camera.fov = 0.9 * wideningOf(camera)));
    camera.minZ = 0.2;
    camera.lowerRadiusLimit = 2;
    camera.upperRadiusLimit = 18;
    camera.upperBetaLimit = 1.55;
    camera.wheelDeltaPercentage = 0.01;
    camera.panningSensibility = 0;
    camera.inputs.removeByType("ArcRotateCameraKeyboardMoveInput");
    camera.attachControl();
    showControl("Drag", "look");
    return camera;
}

function createSun(scene: Scene, camera: ArcRotateCamera): DirectionalLight {
    const skylight = new HemisphericLight("skylight", Vector3.Up(), scene);
    skylight.diffuse = new Color3(0.55, 0.6, 0.7);
    skylight.groundColor = new Color3(0.42, 0.38, 0.34);
    skylight.specular = Color3.Black();

    const sun = new DirectionalLight("sun", new Vector3(0.55, -0.72, 0.42), scene);
    sun.diffuse = new Color3(0.72, 0.63, 0.48);
    sun.shadowFrustumSize = SHADOW_SPAN;
    sun.shadowMinZ = 0;
    sun.shadowMaxZ = 2 * SHADOW_SPAN;
    scene.onBeforeRenderObservable.add(() => {
        // Moving by whole metres keeps the shadows' edges from crawling with every step.
        sun.position = camera.target.floor().subtract(sun.direction.scale(SHADOW_SPAN));
    });
    return sun;
}

/** Creates the engine, the sky, the light, an orbiting camera and Havok. */
export async function createStage(canvas: HTMLCanvasElement): Promise<IStage> {
    const isLowQuality = new URLSearchParams(location.search).get("quality") === "low";
    const engine = new Engine(canvas, !isLowQuality);
    engine.setHardwareScalingLevel(isLowQuality ? 2 : 1 / Math.min(devicePixelRatio, 2));
    addEventListener("resize", () => engine.resize());

    const scene = new Scene(engine);
    scene.skipPointerMovePicking = true;
    scene.enablePhysics(GRAVITY, new HavokPlugin(true, await HavokPhysics()));
    scene.getPhysicsEngine()!.setSubTimeStep(1000 * PHYSICS_STEP);
    addSky(scene);
    const camera = createCamera(scene);
    const sun = createSun(scene, camera);
    const shadows = isLowQuality ? null : new ShadowGenerator(2048, sun);
    if (shadows) {
        shadows.usePercentageCloserFiltering = true;
        shadows.bias = 0.0008;
        shadows.normalBias = 0.03;
    }

    const shade = (mesh: AbstractMesh): void => {
        mesh.receiveShadows = true;
        shadows?.addShadowCaster(mesh, false);
    };
    return { scene, camera, isLowQuality, shade, ...createClock(scene) };
}
