import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { createCharacter, type ICharacter } from "./character.js";
import type { IStage } from "./stage.js";
import { createSteering } from "./steering.js";

/** `lookAt` is from the soles, in metres; `lag` is in seconds; `tilt` is in radians from overhead. */
const BEHIND = { lookAt: new Vector3(0, 1.3, 0), lag: 0.12, tilt: 1.28 };
const EYES = { lookAt: new Vector3(0, 1.6, 0), lag: 0.02, tilt: 1.4 };
/** An orbit this small, in metres, turns on the spot; and it may look up. */
const EYE_ORBIT = { radius: 0.01, lowerRadiusLimit: 0.01, upperRadiusLimit: 0.01, upperBetaLimit: 2.6 };
/** Metres. Who falls this low starts again. */
const OFF_THE_WORLD = -10;

export interface IPlayer extends ICharacter {
    /** Moves the camera into the character's head, or back out. Answers whether it is now inside. */
    switchView: () => boolean;
}

/** A character that the keys or a thumb steer, and the camera follows. */
export async function createPlayer(stage: IStage, position: Vector3): Promise<IPlayer> {
    const character = await createCharacter(stage, position, createSteering(stage));
    const { camera } = stage;
    const { radius, lowerRadiusLimit, upperRadiusLimit, upperBetaLimit, target } = camera;
    let view = BEHIND;
    target.copyFrom(position.add(view.lookAt));
    const start = character.controller.getPosition().clone();
    stage.onFrame((seconds) => {
        if (character.node.position.y < OFF_THE_WORLD) {
            character.controller.setPosition(start);
            character.controller.setVelocity(Vector3.Zero());
        }
        Vector3.LerpToRef(character.node.position.add(view.lookAt), target, Math.exp(-seconds / view.lag), target);
    });

    const switchView = (): boolean => {
        view = view === BEHIND ? EYES : BEHIND;
        const orbit = view === EYES ? EYE_ORBIT : { radius, lowerRadiusLimit, upperRadiusLimit, upperBetaLimit };
        Object.assign(camera, orbit, { beta: view.tilt });
        for (const mesh of character.node.getChildMeshes()) {
            mesh.isVisible = view === BEHIND;
        }
        return view === EYES;
    };
    return { ...character, switchView };
}
