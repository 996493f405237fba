import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { FootstepBehavior } from "babylon-foley";

import type { IStage } from "../stage.js";
import type { Report } from "./drop-panel.js";
import { gaitsOf, isNamedAsGait } from "./gaits.js";
import { nameSome } from "./loaded-list.js";
import { standCharacter } from "./place-model.js";

/** Walkers circle over both lanes. In metres. */
const CIRCUIT = { centre: new Vector3(3, 0, -1.5), radius: 4 };

const namesOf = (items: readonly { name: string }[]): string => nameSome(items.map(({ name }) => name));

function hasFeet({ meshes: [root], animationGroups }: AssetContainer): boolean {
    const probe = new FootstepBehavior({ animationGroups });
    root.addBehavior(probe, true);
    const { length } = probe.feet;
    root.removeBehavior(probe);
    return length > 0;
}

/** A level may have clips, and a skinned flag too. A character is mostly skinned, or has feet. */
export function isWalker(model: AssetContainer): boolean {
    const { animationGroups, skeletons, meshes } = model;
    const skinnedLead = meshes.reduce((sum, mesh) => sum + (mesh.skeleton ? 1 : -1) * mesh.getTotalVertices(), 0);
    const mayHaveFeet = skeletons.length > 0 || animationGroups.some(isNamedAsGait);
    return animationGroups.length > 0 && (skinnedLead > 0 || (mayHaveFeet && hasFeet(model)));
}

/** For a model that is no walker. Empty if it has neither clips nor a skeleton. */
export function whyNotWalking({ animationGroups, skeletons }: AssetContainer): string {
    if (animationGroups.length === 0) {
        return skeletons.length > 0 ? "It does not walk: it has a skeleton, but no clips." : "";
    }
    const reason = animationGroups.some(isNamedAsGait) ? "they move no feet" : "none is named as a walk or a run";
    return `It does not walk. Its clips are ${namesOf(animationGroups)}, and ${reason}.`;
}

export interface IWalker {
    node: TransformNode;
    /** Plays the next clip, a walk first, and returns its name. */
    playNext(): string;
}

/** Sends a model round a circle, with footsteps, and says what was found. It moves on while its clip is a gait. */
export function startWalker({ scene, camera }: IStage, model: AssetContainer, name: string, report: Report): IWalker {
    const gaits = gaitsOf(model.animationGroups);
    // A rest pose may lie down, spread its arms or be at scale 0, so the model is measured as it walks.
    const [{ clip: walk, speed: walkSpeed }] = gaits;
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

    const footsteps = new FootstepBehavior({ animationGroups: model.animationGroups });
    node.addBehavior(footsteps, true);
    const playNext = (): string => {
        gaits.at(playing)!.clip.stop();
        playing = (playing + 1) % gaits.length;
        speed = gaits[playing].speed;
        return gaits[playing].clip.start(true).name;
    };
    playNext();
    if (walkSpeed > 0) {
        report(`${name} walks, with the clip "${walk.name}".`);
    } else {
        report(`${name} stands still: none of its clips is named as a walk or a run.`, true);
    }
    const feet = footsteps.feet.map((foot) => foot.name).join(", ") || "none, as its clips move no legs";
    report(`Feet: ${feet}. Clips: ${namesOf(gaits.map(({ clip }) => clip))}.`);
    if (walkSpeed === 0) {
        // Foley would warn that the clips have no footfalls, which has just been said.
        node.removeBehavior(footsteps);
    }
    return { node, playNext };
}
