import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import type { IStage } from "../stage.js";
import { gaitsOf, isNamedAsGait } from "./gaits.js";
import { standCharacter } from "./place-model.js";

/** Walkers circle over both lanes. In metres. */
const CIRCUIT = { centre: new Vector3(3, 0, -1.5), radius: 4 };

/** A level with a turning fan has a clip too. A character has a skeleton with it, or a clip named as a gait. */
export function isWalker({ animationGroups, skeletons }: AssetContainer): boolean {
    return animationGroups.some((clip) => skeletons.length > 0 || isNamedAsGait(clip));
}

export interface IWalker {
    node: TransformNode;
    /** Plays the next clip, a walk first, and returns its name. */
    playNext(): string;
}

/** Sends a model round a circle. It moves on while its clip is named as a gait. */
export function startWalker({ scene, camera }: IStage, model: AssetContainer, name: string): IWalker {
    const gaits = gaitsOf(model.animationGroups);
    // A rest pose may lie down, spread its arms or be at scale 0, so the model is measured as it walks.
    const [{ clip: walk }] = gaits;
    walk.start().goToFrame(walk.from);
    const node = standCharacter(model, name);
    walk.stop();
    let playing = -1;
    let speed = 0;
    let angle = Math.atan2(camera.target.x - CIRCUIT.centre.x, camera.target.z - CIRCUIT.centre.z);
    const move = (seconds: number): void => {
        angle += (speed * seconds) / CIRCUIT.radius;
        node.position.set(Math.sin(angle), 0, Math.cos(angle)).scaleInPlace(CIRCUIT.radius).addInPlace(CIRCUIT.centre);
        node.rotation.y = angle + Math.PI / 2;
    };
    move(0);
    const mover = scene.onBeforeAnimationsObservable.add(() =>
        move((scene.animationTimeScale * scene.getEngine().getDeltaTime()) / 1000),
    );
    node.onDisposeObservable.add(() => mover.remove());

    const playNext = (): string => {
        gaits.at(playing)!.clip.stop();
        playing = (playing + 1) % gaits.length;
        speed = gaits[playing].speed;
        return gaits[playing].clip.start(true).name;
    };
    return { node, playNext };
}
