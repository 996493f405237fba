import type { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import type { Node } from "@babylonjs/core/node.js";

import { clamp } from "../../core/range.js";
import { CAMERA } from "./thresholds.js";

/** A first-person camera; a `WebXRCamera` also knows how high it is above the room's floor. */
type WalkingCamera = Node & Pick<FreeCamera, "ellipsoid" | "ellipsoidOffset"> & { realWorldHeight?: number };

export function isWalkingCamera(node: Node): node is WalkingCamera {
    return "getViewMatrix" in node && "ellipsoid" in node && "ellipsoidOffset" in node;
}

/**
 * Imaginary legs between a camera and the ground. Nothing tells when a player crouches or sits, so the legs fold to meet
 * any ground within their length, and the camera is in the air only once they are straight. Lengths are in scene units.
 */
export class CameraLegs {
    /** From the eyes to the soles, when straight. */
    length = 0;
    /** The height by which the camera's size is judged; 0 for a headset, which is always at a person's scale. */
    stature = 0;
    /** How much shorter than `length` the legs are now. */
    folded = 0;
    private tallest = 0;
    private headsetHeight = 0;

    constructor(
        private readonly camera: WalkingCamera,
        private readonly unitsPerMeter: number,
    ) {}

    /** `footOffset` is in metres. */
    update(footOffset: number | null): void {
        const { ellipsoid, ellipsoidOffset } = this.camera;
        // Games crouch a colliding camera by shrinking its ellipsoid, and it then drops to the floor.
        const height = 2 * ellipsoid.y;
        this.tallest = height < CAMERA.leastCrouched * this.tallest ? height : Math.max(height, this.tallest);
        const headset = this.readHeadset();
        // A camera sits at the top of its ellipsoid.
        this.length =
            footOffset === null ? headset || this.tallest - ellipsoidOffset.y : footOffset * this.unitsPerMeter;
        this.stature = headset ? 0 : this.length;
        this.fold(0);
    }

    /** Folds the legs by `amount`, or straightens them if it is negative. Returns how far they went. */
    fold(amount: number): number {
        const before = this.folded;
        this.folded = clamp(before + amount, 0, Math.max(0, CAMERA.deepestCrouch * this.length));
        return this.folded - before;
    }

    private readHeadset(): number {
        try {
            const height = this.camera.realWorldHeight ?? 0;
            // It is 0 while tracking is lost, and the last height is then the best guess.
            this.headsetHeight = height > CAMERA.lowestHeadset * this.unitsPerMeter ? height : this.headsetHeight;
        } catch {
            // WebXR refuses a pose outside its frame callback, from where a game may call `step`.
        }
        return this.headsetHeight;
    }
}
