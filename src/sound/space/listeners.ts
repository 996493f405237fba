import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { NODES } from "../../core/node-options.js";
import { checkOptions } from "../../core/options.js";

/** Moves a listener's ears from its node to what the player attends to. */
export interface IFocus {
    applyTo(ears: Ears): void;
}

/** Where one listener is, and its unit axes, in world space. Without a focus, its three points are one. */
export class Ears {
    node: Node | null = null;
    /** The node that the ears ride on, which therefore blocks no sound. */
    carrier: Node | null = null;
    /** Directions are taken from here. */
    readonly eye = new Vector3();
    /** Distances, walls and the room are judged from here. */
    readonly position = new Vector3();
    /** Where `position` is gliding to. The Doppler effect follows this, as a glide is no motion. */
    readonly anchor = new Vector3();
    /** For a wide view: a divisor of every distance, and a linear gain on every sound that has a place. */
    shrink = 1;
    gain = 1;
    readonly right = new Vector3();
    readonly up = new Vector3();
    readonly forward = new Vector3();

    /** Returns false if the node's matrix holds no usable pose. */
    moveTo(node: Node): boolean {
        const { position, right, up, forward } = this;
        this.node = this.carrier = node;
        this.shrink = this.gain = 1;
        const { m } = node.computeWorldMatrix();
        const hand = node.getScene().useRightHandedSystem ? -1 : 1;
        position.set(m[12], m[13], m[14]);
        this.eye.copyFrom(position);
        this.anchor.copyFrom(position);
        up.set(m[4], m[5], m[6]).normalize();
        forward.set(hand * m[8], hand * m[9], hand * m[10]).normalize();
        Vector3.CrossToRef(up, forward, right).normalize().scaleInPlace(hand);
        // A camera under a mirrored parent draws a mirrored picture. Any other node, such as a head under a glTF
        // root, draws none, and its right stays the world's.
        if ("getViewMatrix" in node && right.x * m[0] + right.y * m[1] + right.z * m[2] < 0) {
            right.negateInPlace();
        }
        return Number.isFinite(position.lengthSquared() + right.lengthSquared());
    }

    /** Scene units, as a sound's attenuation takes them. */
    distanceTo(point: Vector3): number {
        return Vector3.Distance(point, this.position) / this.shrink;
    }

    /** Writes how far a vector in world space goes to the right, up and ahead. */
    turnToRef(vector: Vector3, result: Vector3): Vector3 {
        return result.set(vector.dot(this.right), vector.dot(this.up), vector.dot(this.forward));
    }
}

/** Where a sound is, to its listener. */
export interface ILocation {
    /** Metres right of, above and ahead of the listener. */
    readonly place: Vector3;
    /** Metres from the focus, as the attenuation takes them. */
    distance: number;
    /** The linear gain that the camera's zoom leaves. */
    viewGain: number;
}

/** The nodes that hear. Each sound is heard by the nearest one alone. */
export class Listeners {
    /** Applies to the first listener. */
    focus: IFocus | null = null;
    private readonly ears: Ears[] = [];
    private given: readonly Node[] = [];
    private count = 0;

    constructor(
        private readonly scene: Scene,
        nodes: readonly Node[],
        readonly unitsPerMeter: number,
    ) {
        this.nodes = nodes;
    }

    /** With none, or once all are disposed, the scene's camera hears. */
    get nodes(): readonly Node[] {
        return this.given;
    }

    set nodes(listeners: readonly Node[]) {
        checkOptions("Foley", { listeners }, { listeners: NODES });
        this.given = [...(listeners ?? [])];
    }

    /** Those that had a usable pose at the last `refresh`. */
    get all(): readonly Ears[] {
        return this.ears.slice(0, this.count);
    }

    /** Reads the nodes' poses and applies the focus, for the calls of `locate` that follow. */
    refresh(): void {
        const first = this.readPoses();
        if (first) {
            this.focus?.applyTo(first);
        }
    }

    /** Puts all ears at their nodes, and returns the first. */
    readPoses(): Ears | null {
        this.count = 0;
        for (const node of this.nodes) {
            this.add(node);
        }
        if (this.count === 0) {
            this.add(cameraOf(this.scene));
        }
        return this.count > 0 ? this.ears[0] : null;
    }

    /** Writes how the nearest listener hears `point`. With no listener, everything is at the ears. */
    locate(point: Vector3, result: ILocation): void {
        const ears = this.nearestTo(point);
        const { place } = result;
        result.distance = ears ? ears.distanceTo(point) / this.unitsPerMeter : 0;
        result.viewGain = ears?.gain ?? 1;
        if (ears) {
            ears.turnToRef(point.subtractToRef(ears.eye, place).scaleInPlace(1 / this.unitsPerMeter), place);
        } else {
            place.setAll(0);
        }
    }

    nearestTo(point: Vector3): Ears | null {
        let nearest = this.count > 0 ? this.ears[0] : null;
        for (let index = 1; index < this.count; index++) {
            const ears = this.ears[index];
            if (Vector3.DistanceSquared(point, ears.position) < Vector3.DistanceSquared(point, nearest!.position)) {
                nearest = ears;
            }
        }
        return nearest;
    }

    private add(node: Node | null): void {
        if (node && !node.isDisposed() && (this.ears[this.count] ??= new Ears()).moveTo(node)) {
            this.count++;
        }
    }
}

function cameraOf(scene: Scene): Camera | null {
    const { frameGraph } = scene;
    if (!frameGraph) {
        return scene.activeCameras?.[0] ?? scene.activeCamera;
    }
    // A frame graph leaves the scene no active camera.
    return frameGraph.findMainCamera() ?? scene.activeCamera ?? scene.cameraToUseForPointers ?? scene.cameras[0];
}
