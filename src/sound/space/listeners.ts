import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { checkOptions, rule } from "../../core/options.js";

const isNode = (node: Node | null): boolean => typeof node?.computeWorldMatrix === "function";
export const A_NODE = rule("a node, such as a camera", isNode);
export const NODES = rule("an array of nodes", (nodes: Node[]) => Array.isArray(nodes) && nodes.every(isNode));

/** Where one listener is, and its unit axes, in world space. */
export class Ears {
    node: Node | null = null;
    readonly position = new Vector3();
    readonly right = new Vector3();
    readonly up = new Vector3();
    readonly forward = new Vector3();

    /** Returns false if the node's matrix holds no usable pose. */
    moveTo(node: Node): boolean {
        const { position, right, up, forward } = this;
        this.node = node;
        const { m } = node.computeWorldMatrix();
        const hand = node.getScene().useRightHandedSystem ? -1 : 1;
        position.set(m[12], m[13], m[14]);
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

    /** Writes how far a vector in world space goes to the right, up and ahead. */
    turnToRef(vector: Vector3, result: Vector3): Vector3 {
        return result.set(vector.dot(this.right), vector.dot(this.up), vector.dot(this.forward));
    }
}

/** The nodes that hear. Each sound is heard by the nearest one alone. */
export class Listeners {
    private readonly ears: Ears[] = [];
    private given: readonly Node[] = [];
    private count = 0;

    constructor(
        private readonly scene: Scene,
        nodes: readonly Node[],
        private readonly unitsPerMeter: number,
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

    /** Reads the nodes' poses, for the calls of `locate` that follow. */
    refresh(): void {
        this.count = 0;
        for (const node of this.nodes) {
            this.add(node);
        }
        if (this.count === 0) {
            this.add(cameraOf(this.scene));
        }
    }

    /**
     * Writes where `point` lies in metres to the right of, above and ahead of the nearest listener, and returns its
     * distance. With no listener, everything is at the ears.
     */
    locate(point: Vector3, result: Vector3): number {
        const ears = this.nearestTo(point);
        if (!ears) {
            result.setAll(0);
            return 0;
        }
        const distance = point
            .subtractToRef(ears.position, result)
            .scaleInPlace(1 / this.unitsPerMeter)
            .length();
        ears.turnToRef(result, result);
        return distance;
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
