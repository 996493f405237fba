import "@babylonjs/core/Culling/ray.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";

import { showControl } from "../hud.js";
import { isMainButton } from "../pointer.js";
import type { IStage } from "../stage.js";

/** Metres per second of pull for each metre between the held point and the pointer. */
const STIFFNESS = 10;
/** Metres per second. */
const FASTEST = 7;
/** The share of the missing speed that one physics step makes up. More would shake a prop held by its corner. */
const GRIP = 0.2;

/** Dragging a dynamic body pulls it by the point taken. Those in `jointed` may also come nearer or go further. */
export function dragProps({ scene, camera }: IStage, jointed: readonly AbstractMesh[]): void {
    let held: { mesh: AbstractMesh; localPoint: Vector3; distance: number } | null = null;
    showControl("Drag a prop", "carry or pull it");

    scene.onPointerObservable.add(({ event }) => {
        const { pickedMesh: mesh, pickedPoint, distance } = scene.pick(scene.pointerX, scene.pointerY);
        if (isMainButton(event) && mesh?.physicsBody?.getMotionType() === PhysicsMotionType.DYNAMIC) {
            const localPoint = Vector3.TransformCoordinates(pickedPoint!, Matrix.Invert(mesh.getWorldMatrix()));
            held = { mesh, localPoint, distance };
            camera.detachControl();
        }
    }, PointerEventTypes.POINTERDOWN);
    scene.onPointerObservable.add(() => {
        if (held) {
            held = null;
            camera.attachControl();
        }
    }, PointerEventTypes.POINTERUP);

    scene.onBeforePhysicsObservable.add(() => {
        const body = held?.mesh.physicsBody;
        if (!held || !body) {
            return;
        }
        const { mesh, localPoint } = held;
        const isJointed = jointed.includes(mesh);
        const point = Vector3.TransformCoordinates(localPoint, mesh.computeWorldMatrix(true));
        const { origin, direction } = scene.createPickingRay(scene.pointerX, scene.pointerY, null, camera);
        const distance = isJointed ? point.subtract(origin).dot(direction) : held.distance;
        const pull = origin.add(direction.scale(distance)).subtract(point).scale(STIFFNESS);
        pull.scaleInPlace(Math.min(1, FASTEST / pull.length()));

        const spin = body.getAngularVelocity();
        const velocity = body.getLinearVelocity().add(spin.cross(point.subtract(mesh.position)));
        if (!isJointed) {
            body.setAngularVelocity(spin.scale(0.9));
        }
        body.applyImpulse(pull.subtract(velocity).scale(GRIP * body.getMassProperties().mass!), point);
    });
}
