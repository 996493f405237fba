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
/** Metres: the least height of a level, and how far its near side is from the lanes. */
const [LOWEST_LEVEL, LEVEL_DISTANCE] = [1.5, 240];

/** Metres: a character is scaled to a height in this range, unless that makes it longer than `longest`. */
const CHARACTER = { shortest: 0.8, tallest: 1.9, longest: 4 };
/** The share of its height by which a sword or a tail may reach under the floor that a character was modelled on. */
const DEEPEST_DIP = 0.2;

interface IBounds {
    min: Vector3;
    max: Vector3;
    size: Vector3;
}

function measure({ meshes }: AssetContainer): IBounds {
    const { min, max } = meshes[0].getHierarchyBoundingVectors();
    return { min, max, size: max.subtract(min) };
}

function measurePosed(model: AssetContainer): IBounds {
    model.meshes[0].getDescendants().forEach((part) => part.computeWorldMatrix(true));
    for (const mesh of model.meshes) {
        mesh.computeWorldMatrix(true);
        mesh.skeleton?.prepare(true);
        mesh.refreshBoundingInfo({ applySkeleton: true });
    }
    return measure(model);
}

/** Puts a model under a new node, with its point `base` at the node's origin. */
function hang(model: AssetContainer, name: string, base: Vector3, scale: number): TransformNode {
    const [root] = model.meshes;
    const node = new TransformNode(name, model.scene);
    root.parent = node;
    root.scaling.scaleInPlace(scale);
    root.position.copyFrom(base).scaleInPlace(-scale);
    node.onDisposeObservable.add(() => model.dispose());
    return node;
}

/** Puts a model under a node at the middle of its base. If its longest side is out of range, in metres, scales it. */
function mount(
    model: AssetContainer,
    name: string,
    least: number,
    most: number,
): { node: TransformNode; size: Vector3 } {
    const { min, max, size } = measurePosed(model);
    const longest = Math.max(...size.asArray());
    const scale = Math.min(Math.max(longest, least), most) / longest;
    const base = new Vector3((min.x + max.x) / 2, min.y, (min.z + max.z) / 2);
    return { node: hang(model, name, base, scale), size: size.scale(scale) };
}

/** Puts a character, in its present pose, under a node between its soles. */
export function standCharacter(model: AssetContainer, name: string): TransformNode {
    const { min, max, size } = measurePosed(model);
    const height = Math.min(Math.max(size.y, CHARACTER.shortest), CHARACTER.tallest);
    const scale = Math.min(height / size.y, CHARACTER.longest / Math.max(size.x, size.z));
    // Most characters stand on their own origin, which a tail or a weapon does not shift as it does their bounds.
    const across = (low: number, high: number): number => (low < 0 && high > 0 ? 0 : (low + high) / 2);
    const floor = Math.abs(min.y) < DEEPEST_DIP * size.y ? 0 : min.y;
    const base = new Vector3(across(min.x, max.x), floor, across(min.z, max.z));
    return hang(model, name, base, Number.isFinite(scale) ? scale : 1);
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

/** Whether it is a ground that is high enough to have walls. */
export function isLevel(model: AssetContainer): boolean {
    return isGround(model) && measure(model).size.y >= LOWEST_LEVEL;
}

/** Lays a model beyond the meadow, whose trees and hills would otherwise stand in its rooms. */
export function layLevel(model: AssetContainer, name: string): TransformNode {
    const { node, size } = mount(model, name, 3, 300);
    node.position.x = -LEVEL_DISTANCE - size.x / 2;
    addBody(node, PhysicsShapeType.MESH, PhysicsMotionType.STATIC);
    return node;
}

/** Lays a model beside the lanes, to the left, sunk to the height of a kerb. */
export function layGround(model: AssetContainer, name: string): TransformNode {
    const { node, size } = mount(model, name, 3, 100);
    node.position.set(-3.2 - size.x / 2, Math.min(KERB - size.y, 0), size.z / 2 - 7);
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
