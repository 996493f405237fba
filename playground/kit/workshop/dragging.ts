import "@babylonjs/core/Culling/ray.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { showControl } from "../hud.js";
import { isMainButton } from "../pointer.js";
import type { IStage } from "../stage.js";
import type { IJointedPart } from "./joinery.js";

/** Metres per second of pull for each metre between the held point and the pointer. */
const STIFFNESS = 10;
/** Metres per second. */
const FASTEST = 7;
/** The share of the missing speed that one physics step makes up. More would shake a prop held by its corner. */
const GRIP = 0.2;
/** A drawer or a door is let go of gradually, over this long. Havok's stops are springy, and would throw it back. */
const RELEASE_SECONDS = 0.5;

interface IGrip {
    mesh: AbstractMesh;
    localPoint: Vector3;
    /** Where the pointer now asks for the point to be. */
    findGoal(): Vector3;
    isJointed: boolean;
}

/** Pulls for one physics step. `strength` runs from 0, which only holds the point still, to 1. */
function pullTowards({ mesh, localPoint, isJointed }: IGrip, goal: Vector3, strength: number): void {
    const body = mesh.physicsBody;
    if (!body) {
        return;
    }
    const point = Vector3.TransformCoordinates(localPoint, mesh.computeWorldMatrix(true));
    const pull = goal.subtract(point).scale(STIFFNESS);
    pull.scaleInPlace(strength * Math.min(1, FASTEST / pull.length()));

    const spin = body.getAngularVelocity();
    const velocity = body.getLinearVelocity().add(spin.cross(point.subtract(mesh.position)));
    if (!isJointed) {
        body.setAngularVelocity(spin.scale(0.9));
    }
    body.applyImpulse(pull.subtract(velocity).scale(GRIP * body.getMassProperties().mass!), point);
}

/** Dragging a dynamic body pulls it by the point taken. A drawer or a door is pulled along its travel. */
export function dragProps({ scene, camera }: IStage, parts: readonly IJointedPart[]): void {
    let held: IGrip | null = null;
    let released: { grip: IGrip; goal: Vector3; strength: number } | null = null;
    showControl("Drag a prop", "carry or pull it");

    scene.onPointerObservable.add(({ event }) => {
        const { pickedMesh, pickedPoint, distance } = scene.pick(scene.pointerX, scene.pointerY);
        const mesh = parts.find((part) => part.mesh === pickedMesh?.parent)?.mesh ?? pickedMesh;
        if (isMainButton(event) && mesh?.physicsBody?.getMotionType() === PhysicsMotionType.DYNAMIC) {
            const localPoint = Vector3.TransformCoordinates(pickedPoint!, Matrix.Invert(mesh.getWorldMatrix()));
            const part = parts.find((candidate) => candidate.mesh === mesh);
            const findGoal = (): Vector3 => {
                const ray = scene.createPickingRay(scene.pointerX, scene.pointerY, null, camera);
                return part?.findGoal(localPoint, ray) ?? ray.origin.add(ray.direction.scale(distance));
            };
            held = { mesh, localPoint, findGoal, isJointed: part !== undefined };
            released = null;
            camera.detachControl();
        }
    }, PointerEventTypes.POINTERDOWN);
    scene.onPointerObservable.add(() => {
        if (held) {
            released = held.isJointed ? { grip: held, goal: held.findGoal(), strength: 1 } : null;
            held = null;
            camera.attachControl();
        }
    }, PointerEventTypes.POINTERUP);

    scene.onBeforePhysicsObservable.add(() => {
        if (held) {
            pullTowards(held, held.findGoal(), 1);
        } else if (released && released.strength > 0) {
            pullTowards(released.grip, released.goal, released.strength);
            released.strength -= scene.getPhysicsEngine()!.getSubTimeStep() / 1000 / RELEASE_SECONDS;
        }
    });
}
