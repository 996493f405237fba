// What the thief and the guard have in common.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { PhysicsEngine } from "@babylonjs/core/Physics/v2/physicsEngine.js";

import type { ICharacter } from "../character.js";

/** From the soles, in metres. */
const EYES = new Vector3(0, 1.6, 0);

export const physicsOf = ({ node }: ICharacter): PhysicsEngine => node.getScene().getPhysicsEngine() as PhysicsEngine;

export const eyesOf = ({ node }: ICharacter): Vector3 => node.position.add(EYES);
