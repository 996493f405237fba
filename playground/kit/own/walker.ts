import type { AnimationGroup } from "@babylonjs/core/Animations/animationGroup.js";
import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import type { IStage } from "../stage.js";
import { mount } from "./place-model.js";

/** Walkers circle over both lanes. In metres. */
const CIRCUIT = { centre: new Vector3(3, 0, -1.5), radius: 4 };
/** Clips are played in this order, each at its metres per second. */
const GAITS = [
    { name: /^walk(ing|_loop)?$/i, speed: 1.2 },
    { name: /walk/i, speed: 1.2 },
    { name: /run|jog|sprint|trot|gallop/i, speed: 3 },
];

const gaitOf = (clip: AnimationGroup): (typeof GAITS)[number] | undefined =>
    GAITS.find(({ name }) => name.test(clip.name));

/** A level with a turning fan has a clip too. A character has a skeleton with it, or a clip named as a gait. */
export function isWalker({ animationGroups, skeletons }: AssetContainer): boolean {
    return animationGroups.some((clip) => skeletons.length > 0 || gaitOf(clip));
}

export interface IWalker {
    node: TransformNode;
    /** Plays the next clip, a walk first, and returns its name. */
    playNext(): string;
}

/** Sends a model round a circle. It moves on while its clip is named as a gait. */
export function startWalker({ scene, camera }: IStage, model: AssetContainer, name: string): IWalker {
    const { node } = mount(model, name, 1, 2);
    const clips = [...GAITS, undefined].flatMap((gait) =>
        model.animationGroups.filter((clip) => gaitOf(clip) === gait),
    );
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
        clips.at(playing)!.stop();
        playing = (playing + 1) % clips.length;
        const clip = clips[playing].start(true);
        // Where no clip is named as a gait, any may be one.
        speed = gaitOf(clips[0]) ? (gaitOf(clip)?.speed ?? 0) : GAITS[0].speed;
        return clip.name;
    };
    return { node, playNext };
}
