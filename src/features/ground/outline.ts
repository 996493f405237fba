import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { currentWorldMatrix } from "../../babylon/matrices.js";
import { hasGeometry } from "../../scene/nodes.js";

/** The share by which a round thing's radius may vary. A box's corners stand out by 0.41. */
const OUT_OF_ROUND = 0.15;

/** The ball, cylinder or box that a node's meshes fill, and where it is now. Lengths are in scene units. */
export class Outline {
    readonly center = new Vector3();
    /** The node's own axes in the world, as unit vectors, and half of its size along each. */
    readonly axes = [new Vector3(), new Vector3(), new Vector3()];
    readonly halves = [0, 0, 0];
    /** 0 for a box. */
    radius = 0;
    /** Which of `axes` a cylinder turns about; -1 for a ball or a box. */
    axle = -1;
    private readonly middle = new Vector3();
    /** The node's scale when it was measured; zero until it has a mesh and a size. */
    private readonly scale = new Vector3();

    constructor(private readonly node: TransformNode) {}

    /** Returns false while there is nothing to measure, as before a model has loaded. */
    update(): boolean {
        const world = currentWorldMatrix(this.node);
        const { axes, scale } = this;
        const [x, y, z] = axes.map((axis, index) => Vector3.FromArrayToRef(world.m, 4 * index, axis).length());
        if (!(x * y * z > 0)) {
            return false;
        }
        if (Math.abs(scale.x / x - 1) + Math.abs(scale.y / y - 1) + Math.abs(scale.z / z - 1) > 0.03) {
            this.measure(world, new Vector3(x, y, z));
        }
        axes.forEach((axis) => axis.normalize());
        Vector3.TransformCoordinatesToRef(this.middle, world, this.center);
        return scale.x > 0;
    }

    /** How far it reaches from its centre along a unit vector. */
    reach(direction: Vector3): number {
        const { axes, halves, radius, axle } = this;
        if (axle < 0) {
            return radius || axes.reduce((sum, axis, index) => sum + halves[index] * Math.abs(axis.dot(direction)), 0);
        }
        const lean = Math.min(1, Math.abs(axes[axle].dot(direction)));
        return halves[axle] * lean + radius * Math.sqrt(1 - lean ** 2);
    }

    private measure(world: Matrix, scale: Vector3): void {
        const toLocal = Matrix.Invert(world);
        const [low, high] = [new Vector3().setAll(Infinity), new Vector3().setAll(-Infinity)];
        const points: Vector3[] = [];
        for (const mesh of [this.node, ...this.node.getChildMeshes()].filter(hasGeometry)) {
            const toNode = currentWorldMatrix(mesh).multiply(toLocal);
            const positions = mesh.getVerticesData("position") ?? [];
            for (let index = 0; index < positions.length; index += 3) {
                const point = Vector3.TransformCoordinates(Vector3.FromArray(positions, index), toNode);
                low.minimizeInPlace(point);
                high.maximizeInPlace(point);
                points.push(point);
            }
        }
        if (points.length === 0) {
            return;
        }
        const { middle, halves } = this;
        this.scale.copyFrom(scale);
        high.subtractInPlace(Vector3.CenterToRef(low, high, middle))
            .multiplyInPlace(scale)
            .toArray(halves);
        const offsets = points.map((point) => point.subtractInPlace(middle).multiplyInPlace(scale).asArray());
        const across = (lengths: number[], axle: number): number[] => lengths.filter((_, index) => index !== axle);
        const axle = [-1, 0, 1, 2].find((candidate) => {
            const widest = (1 + OUT_OF_ROUND) * Math.min(...across(halves, candidate));
            return offsets.every((offset) => Math.hypot(...across(offset, candidate)) <= widest);
        });
        this.axle = axle ?? -1;
        this.radius = axle === undefined ? 0 : Math.max(...across(halves, axle));
    }
}
