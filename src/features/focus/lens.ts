import type { Camera } from "@babylonjs/core/Cameras/camera.js";

/** `Camera.ORTHOGRAPHIC_CAMERA`. Importing the class would add it to every bundle. */
const ORTHOGRAPHIC = 1;
/** Radians: Babylon's default field of view, and the one under which a lens is long. */
const USUAL_FOV = 0.8;
const LONG_FOV = 0.5;

/** Whether the picture is like one taken from much nearer than the camera stands. */
export function isLongLens(camera: Camera): boolean {
    return camera.mode === ORTHOGRAPHIC || camera.fov < LONG_FOV;
}

/** Half the height of what the camera shows at `depth`. Both are in scene units. */
export function halfHeightAt(camera: Camera, depth: number): number {
    if (camera.mode !== ORTHOGRAPHIC) {
        return depth * Math.tan(camera.fov / 2);
    }
    const usual = camera.getEngine().getRenderHeight() / 2;
    return Math.abs((camera.orthoTop ?? usual) - (camera.orthoBottom ?? -usual)) / 2;
}

/** The distance from which a usual lens would show as much as the camera does at `depth`. */
export function apparentDistance(camera: Camera, depth: number): number {
    return halfHeightAt(camera, depth) / Math.tan(USUAL_FOV / 2);
}
