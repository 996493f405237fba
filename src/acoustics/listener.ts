import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

/** Where the ears are, and which way they face. */
export class Listener {
    private isPresent = false;
    private readonly position = new Vector3();
    private readonly right = new Vector3();
    private readonly up = new Vector3();
    private readonly forward = new Vector3();

    constructor(
        private readonly scene: Scene,
        private readonly node: Node | undefined,
        private readonly unitsPerMeter: number,
    ) {}

    refresh(): void {
        const { scene, right, up, forward } = this;
        const node =
            this.node && !this.node.isDisposed() ? this.node : (scene.activeCameras?.[0] ?? scene.activeCamera);
        this.isPresent = false;
        if (node) {
            const { m } = node.computeWorldMatrix();
            const hand = scene.useRightHandedSystem ? -1 : 1;
            this.position.set(m[12], m[13], m[14]);
            up.set(m[4], m[5], m[6]).normalize();
            forward.set(hand * m[8], hand * m[9], hand * m[10]).normalize();
            // Not the matrix's own x axis: a node under a glTF root is mirrored.
            Vector3.CrossToRef(up, forward, right).scaleInPlace(hand);
            this.isPresent = Number.isFinite(this.position.lengthSquared() + right.lengthSquared());
        }
    }

    /** Writes where `point` lies in metres to the right, above and ahead. With no listener, all is at the ears. */
    locate(point: Vector3, result: Vector3): Vector3 {
        if (!this.isPresent) {
            return result.setAll(0);
        }
        point.subtractToRef(this.position, result).scaleInPlace(1 / this.unitsPerMeter);
        return result.set(result.dot(this.right), result.dot(this.up), result.dot(this.forward));
    }
}
