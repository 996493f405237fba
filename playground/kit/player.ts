import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";

import { createCharacter, type ICharacter, OFF_THE_WORLD } from "./character.js";
import type { IStage } from "./stage.js";
import { createSteering } from "./steering.js";

/**
 * `height` is of the point looked at, over the soles. It and the camera's distances are in metres, `lag` is in seconds,
 * and tilts are in radians from overhead. The first person's orbit is so small that it turns on the spot.
 */
const VIEWS = [
    { name: "third person", height: 1.3, lag: 0.12, tilt: 1.28, mostTilt: 1.55, radius: 6, nearest: 2, furthest: 18 },
    { name: "overhead", height: 1.3, lag: 0.12, tilt: 0.3, mostTilt: 1.55, radius: 32, nearest: 2, furthest: 45 },
    {
        name: "first person",
        height: 1.6,
        lag: 0.02,
        tilt: 1.4,
        mostTilt: 2.6,
        radius: 0.01,
        nearest: 0.01,
        furthest: 0.01,
    },
];
/** How long the camera takes from one view to the next. */
const ZOOM_SECONDS = 1.5;

export interface IPlayer extends ICharacter {
    /** Zooms to the next view: overhead, first person, then third person again. Returns the name of the one after. */
    switchView: () => string;
}

/** A character that the keys or a thumb steer, and the camera follows. */
export async function createPlayer(stage: IStage, position: Vector3): Promise<IPlayer> {
    const character = await createCharacter(stage, position, createSteering(stage));
    const { camera } = stage;
    const { target } = camera;
    let view = VIEWS[0];
    const lookAt = (): Vector3 => character.node.position.add(new Vector3(0, view.height, 0));
    target.copyFrom(lookAt());
    stage.onFrame((seconds) => {
        if (character.node.position.y < OFF_THE_WORLD) {
            character.place(position);
        }
        Vector3.LerpToRef(lookAt(), target, Math.exp(-seconds / view.lag), target);
    });

    let zoomSeconds = 0;
    stage.onFrame((seconds) => {
        if (zoomSeconds > 0) {
            // The share of what is left that this frame covers. Cubing makes the zoom slow down as it arrives.
            const share = 1 - Math.max(0, 1 - seconds / zoomSeconds) ** 3;
            zoomSeconds -= seconds;
            camera.radius += share * (view.radius - camera.radius);
            camera.beta += share * (view.tilt - camera.beta);
            camera.lowerRadiusLimit = Math.min(view.nearest, camera.radius);
            camera.upperRadiusLimit = Math.max(view.furthest, camera.radius);
        }
    });
    const nextView = (): typeof view => VIEWS[(VIEWS.indexOf(view) + 1) % VIEWS.length];
    const switchView = (): string => {
        view = nextView();
        zoomSeconds = ZOOM_SECONDS;
        camera.upperBetaLimit = view.mostTilt;
        for (const mesh of character.node.getChildMeshes()) {
            mesh.isVisible = view.name !== "first person";
        }
        return nextView().name;
    };
    return { ...character, switchView };
}
