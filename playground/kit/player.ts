import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { createCharacter, type ICharacter } from "./character.js";
import type { IStage } from "./stage.js";
import { createSteering } from "./steering.js";

/** `lookAt` is from the soles, in metres; `lag` is in seconds; `tilt` is in radians from overhead. */
const BEHIND = { lookAt: new Vector3(0, 1.3, 0), lag: 0.12, tilt: 1.28 };
const EYES = { lookAt: new Vector3(0, 1.6, 0), lag: 0.02, tilt: 1.4 };
/** An orbit this small, in metres, turns on the spot; and it may look up. */
const EYE_ORBIT = { radius: 0.01, lowerRadiusLimit: 0.01, upperRadiusLimit: 0.01, upperBetaLimit: 2.6 };

export interface IPlayer extends ICharacter {
    /** Moves the camera into the character's head, or back out. */
    switchView: () => void;
}

/** A character that the keys or a thumb steer, and the camera follows. */
export async function createPlayer(stage: IStage, position: Vector3): Promise<IPlayer> {
    const character = await createCharacter(stage, position, createSteering(stage));
    const { camera } = stage;
    const { radius, lowerRadiusLimit, upperRadiusLimit, upperBetaLimit, target } = camera;
    let view = BEHIND;
    target.copyFrom(position.add(view.lookAt));
    stage.onFrame((seconds) => {
        Vector3.LerpToRef(character.node.position.add(view.lookAt), target, Math.exp(-seconds / view.lag), target);
    });

    const switchView = (): void => {
        view = view === BEHIND ? EYES : BEHIND;
        const orbit = view === EYES ? EYE_ORBIT : { radius, lowerRadiusLimit, upperRadiusLimit, upperBetaLimit };
        Object.assign(camera, orbit, { beta: view.tilt });
        for (const mesh of character.node.getChildMeshes()) {
            mesh.isVisible = view === BEHIND;
        }
    };
    return { ...character, switchView };
}
