import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType, PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";

import type { IStage } from "../stage.js";

/** Metres: a ground that is this high can be stepped onto. */
const KERB = 0.15;

function measure({ meshes }: AssetContainer): { min: Vector3; max: Vector3; size: Vector3 } {
    const { min, max } = meshes[0].getHierarchyBoundingVectors();
    return { min, max, size: max.subtract(min) };
}

/** Puts a model under a node at the middle of its base. If its longest side is out of range, in metres, scales it. */
export function mount(
    model: AssetContainer,
    name: string,
    least: number,
    most: number,
): { node: TransformNode; size: Vector3 } {
    for (const mesh of model.meshes) {
        mesh.computeWorldMatrix(true);
        mesh.skeleton?.prepare(true);
        mesh.refreshBoundingInfo({ applySkeleton: true });
    }
    const { min, max, size } = measure(model);
    const longest = Math.max(...size.asArray());
    const scale = Math.min(Math.max(longest, least), most) / longest;
    const [root] = model.meshes;
    const node = new TransformNode(name, model.scene);
    root.parent = node;
    root.scaling.scaleInPlace(scale);
    root.position.set((min.x + max.x) / 2, min.y, (min.z + max.z) / 2).scaleInPlace(-scale);
    node.onDisposeObservable.add(() => model.dispose());
    return { node, size: size.scale(scale) };
}

function addBody(node: TransformNode, type: PhysicsShapeType, motion: PhysicsMotionType): PhysicsBody {
    const scene = node.getScene();
    const hull = new Mesh("hull", scene);
    hull.parent = node;
    for (const child of node.getChildren(undefined, true).filter((other) => other !== hull)) {
        child.parent = hull;
    }
    node.computeWorldMatrix(true);
    node.getDescendants().forEach((part) => part.computeWorldMatrix(true));
    const body = new PhysicsBody(node, motion, false, scene);
    const shape = new PhysicsShape({ type, parameters: { mesh: hull, includeChildMeshes: true } }, scene);
    body.shape = shape;
    node.onDisposeObservable.add(() => shape.dispose());
    return body;
}

/** Whether it is wide and flat, or too large to be a prop. */
export function isGround(model: AssetContainer): boolean {
    const { x, y, z } = measure(model).size;
    const width = Math.min(x, z);
    return width > 5 || (width > 1.5 && width > 2 * y);
}

/** Lays a model beside the lanes, to the left. A low one is sunk to the height of a kerb. */
export function layGround(model: AssetContainer, name: string): TransformNode {
    const { node, size } = mount(model, name, 3, 100);
    node.position.set(-3.2 - size.x / 2, size.y < 1.5 ? Math.min(KERB - size.y, 0) : 0, size.z / 2 - 7);
    addBody(node, PhysicsShapeType.MESH, PhysicsMotionType.STATIC);
    return node;
}

let propsDropped = 0;

/** Drops a model ahead of the camera, clear of the few that were dropped before it. */
export function dropProp({ camera }: IStage, model: AssetContainer, name: string): TransformNode {
    const { node } = mount(model, name, 0.2, 1.2);
    const ahead = camera.getDirection(new Vector3(0.4, 0, 1)).scale(3);
    const turn = propsDropped++ % 6;
    const [aside, above] = [1.5 * (turn % 3), 1.5 + 1.5 * Math.floor(turn / 3)];
    node.position.copyFrom(camera.target).addInPlaceFromFloats(ahead.x, above, ahead.z + aside);
    node.rotation.set(0.4, 0, 0.3);
    addBody(node, PhysicsShapeType.CONVEX_HULL, PhysicsMotionType.DYNAMIC).setMassProperties({ mass: 5 });
    return node;
}
