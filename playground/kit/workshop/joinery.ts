// Drawers and doors are ordinary Havok joints. The library needs to be told nothing about them.
import type { Ray } from "@babylonjs/core/Culling/ray.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsConstraintAxis as Axis } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { Physics6DoFConstraint } from "@babylonjs/core/Physics/v2/physicsConstraint.js";

import { getGlaze } from "../materials.js";
import { addBlock, type Triple } from "../props.js";
import type { IStage } from "../stage.js";

const AXES = [Axis.LINEAR_X, Axis.LINEAR_Y, Axis.LINEAR_Z, Axis.ANGULAR_X, Axis.ANGULAR_Y, Axis.ANGULAR_Z];
/** Metres. */
const DRAWER_TRAVEL = 0.5;
/** Radians. */
const DOOR_SWING = 1.6;
/** A part dragged to within this share of its travel, as seen on screen, from a stop is pulled beyond that stop. */
const END_SHARE = 0.1;
/** How far beyond, as a share of its travel. */
const OVERSHOOT = 0.1;
/** How many places along a part's travel are compared with the pointer. */
const PLACES = 100;

/** A drawer or a door. */
export interface IJointedPart {
    readonly mesh: Mesh;
    /** Flings it open, or shut if it is open. */
    fling(): void;
    /** Where to pull a point of the part, given in the part's own space, so that it follows the pointer's ray. */
    findGoal(localPoint: Vector3, ray: Ray): Vector3;
}

/**
 * The place on a path that is nearest to a ray. `path` takes 0 for shut and 1 for open. A pull weakens as it nears its
 * goal, so a goal at a stop would be crept up to, and never knocked against.
 */
function findGoalOn(path: (opening: number) => Vector3, { origin, direction }: Ray): Vector3 {
    const sights = Array.from({ length: PLACES + 1 }, (_, index) =>
        path(index / PLACES)
            .subtract(origin)
            .normalize(),
    );
    const misses = sights.map((sight) => Vector3.Distance(sight, direction));
    const nearest = misses.indexOf(Math.min(...misses));
    const margin = END_SHARE * Vector3.Distance(sights[0], sights[PLACES]);
    const isNear = (end: number): boolean => Vector3.Distance(sights[nearest], sights[end]) < margin;
    return path(isNear(0) ? -OVERSHOOT : isNear(PLACES) ? 1 + OVERSHOOT : nearest / PLACES);
}

/** Lets `part` slide along `direction` (LINEAR_X) or turn about it (ANGULAR_X), from where it is to `limit`. */
function join(frame: Mesh, part: Mesh, free: Axis, direction: Vector3, limit: number, pivot = Vector3.Zero()): void {
    const anchors = {
        pivotA: part.position.add(pivot).subtract(frame.position),
        pivotB: pivot,
        axisA: direction,
        axisB: direction,
        perpAxisA: Vector3.Right(),
        perpAxisB: Vector3.Right(),
    };
    const limits = AXES.map((axis) => ({ axis, minLimit: 0, maxLimit: axis === free ? limit : 0 }));
    frame.physicsBody!.addConstraint(part.physicsBody!, new Physics6DoFConstraint(anchors, limits, part.getScene()));
}

/** A detail with no body of its own, such as a handle. */
function trim(stage: IStage, parent: Mesh, color: string, [width, height, depth]: Triple, at: Triple): void {
    const mesh = CreateBox("trim", { width, height, depth }, stage.scene);
    mesh.parent = parent;
    mesh.position.set(...at);
    mesh.material = getGlaze(stage.scene, `Trim ${color}`, color);
    stage.shade(mesh);
}

/** A chest of three drawers, two of wood and one of steel, that stands on `foot` and opens towards -z. */
export function addCabinet(stage: IStage, [x, y, z]: Triple): IJointedPart[] {
    const cabinet = addBlock(stage, "cabinet", { look: "Wood_Planks", size: [1.3, 1.3, 0.7], at: [x, y + 0.65, z] });
    return (["Metal_Plate", "Wood_Timber", "Wood_Timber"] as const).map((look, row) => {
        const at = [x, y + 0.26 + 0.4 * row, z - 0.08] as const;
        const mesh = addBlock(stage, "drawer", { look, size: [1.14, 0.33, 0.64], at, mass: 4 });
        trim(stage, mesh, "#2d3640", [0.36, 0.04, 0.06], [0, 0.03, -0.35]);
        trim(stage, mesh, "#4a301a", [1.04, 0.004, 0.52], [0, 0.166, 0]);
        join(cabinet, mesh, Axis.LINEAR_X, Vector3.Backward(), DRAWER_TRAVEL);
        const body = mesh.physicsBody!;
        body.setLinearDamping(0.8);
        const fling = (): void => {
            const isOpen = at[2] - mesh.position.z > DRAWER_TRAVEL / 2;
            body.applyImpulse(new Vector3(0, 0, (isOpen ? 1 : -1) * (4 + 1.5 * row)), mesh.position);
        };
        const findGoal = (localPoint: Vector3, ray: Ray): Vector3 =>
            findGoalOn((opening) => localPoint.add(new Vector3(at[0], at[1], at[2] - opening * DRAWER_TRAVEL)), ray);
        return { mesh, fling, findGoal };
    });
}

/** A door for an opening 1.2 m wide and 2.2 m high on `foot`, hinged on `wall` at its +x side. It opens towards -z. */
export function addDoor(stage: IStage, wall: Mesh, [x, y, z]: Triple): IJointedPart {
    // Clear of the floor: a door that drags is heard to scrape over its creak.
    const mesh = addBlock(stage, "door", {
        look: "Wood_Timber",
        size: [1.12, 2.1, 0.07],
        at: [x, y + 1.1, z],
        mass: 15,
    });
    mesh.material = getGlaze(stage.scene, "Wood_Door", "#2b7482");
    trim(stage, mesh, "#f2b134", [0.16, 0.05, 0.2], [-0.42, -0.05, 0]);
    trim(stage, mesh, "#cfe9f2", [0.7, 0.6, 0.08], [0, 0.5, 0]);
    trim(stage, mesh, "#1f5561", [0.7, 0.6, 0.08], [0, -0.55, 0]);
    const pivot = new Vector3(0.56, 0, 0);
    const hinge = mesh.position.add(pivot);
    join(wall, mesh, Axis.ANGULAR_X, Vector3.Down(), DOOR_SWING, pivot);
    const body = mesh.physicsBody!;
    body.setLinearDamping(1);
    body.setAngularDamping(1);
    const fling = (): void => {
        const isOpen = z - mesh.position.z > 0.3;
        body.applyImpulse(mesh.forward.scale(isOpen ? 26 : -26), mesh.position);
    };
    const findGoal = (localPoint: Vector3, ray: Ray): Vector3 =>
        findGoalOn((opening) => {
            const turn = Quaternion.RotationAxis(Vector3.Down(), opening * DOOR_SWING);
            return localPoint.subtract(pivot).applyRotationQuaternion(turn).add(hinge);
        }, ray);
    return { mesh, fling, findGoal };
}
