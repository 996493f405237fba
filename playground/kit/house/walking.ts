// What the thief and the guard have in common.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";

import type { ICharacter } from "../character.js";

/** From the soles, in metres. */
const EYES = new Vector3(0, 1.6, 0);
const CAPSULE_MIDDLE = new Vector3(0, 0.9, 0);

export const physicsOf = ({ node }: ICharacter): PhysicsEngine => node.getScene().getPhysicsEngine() as PhysicsEngine;

export const eyesOf = ({ node }: ICharacter): Vector3 => node.position.add(EYES);

/** The body that the character's controller owns. */
export const bodyOf = (character: ICharacter): PhysicsBody =>
    physicsOf(character)
        .getBodies()
        .find(({ shape }) => shape === character.controller.shape)!;

/** Stands a character at a point, at once. */
export function place({ node, controller }: ICharacter, soles: Vector3): void {
    controller.setPosition(soles.add(CAPSULE_MIDDLE));
    controller.setVelocity(Vector3.Zero());
    node.position.copyFrom(soles);
}
