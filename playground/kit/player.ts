import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { createCharacter, type ICharacter } from "./character.js";
import type { IStage } from "./stage.js";
import { createKeyboardSteering } from "./steering.js";

const LOOK_AT = new Vector3(0, 1.3, 0);
const FOLLOW_SECONDS = 0.12;

/** A character that the keys steer and the camera follows. */
export async function createPlayer(stage: IStage, position: Vector3): Promise<ICharacter> {
    const player = await createCharacter(stage, position, createKeyboardSteering(stage));
    const { target } = stage.camera;
    target.copyFrom(position.add(LOOK_AT));
    stage.onFrame((seconds) => {
        Vector3.LerpToRef(player.node.position.add(LOOK_AT), target, Math.exp(-seconds / FOLLOW_SECONDS), target);
    });
    return player;
}
