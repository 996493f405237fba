import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateFoleyAsync, FootstepBehavior } from "babylon-foley";

import { showAction, showStatus } from "../kit/hud.js";
import { addLanes } from "../kit/lanes.js";
import { onFiles, type Report } from "../kit/own/drop-panel.js";
import { loadModelAsync } from "../kit/own/load-model.js";
import { type ILoaded, LoadedList, nameSome } from "../kit/own/loaded-list.js";
import { dropProp, isGround, layGround } from "../kit/own/place-model.js";
import { type IShelved, Shelf } from "../kit/own/shelf.js";
import { sortFilesAsync } from "../kit/own/sort-files.js";
import { OwnSounds } from "../kit/own/sounds.js";
import { isWalker, type IWalker, startWalker } from "../kit/own/walker.js";
import { createPlayer } from "../kit/player.js";
import { addBlock } from "../kit/props.js";
import { showRipples } from "../kit/ripples.js";
import { addMeadow } from "../kit/scenery.js";
import type { IStage } from "../kit/stage.js";
import { throwOnClick } from "../kit/throwing.js";

/** Drop a GLB, recordings or a database on the page. Only a walker needs code: grounds and props sound as they are. */
export async function createBringYourOwn(stage: IStage): Promise<void> {
    addMeadow(stage);
    addLanes(stage);
    addBlock(stage, "deck", { look: "Wood_Planks", size: [2, 0.2, 9], at: [3, -0.1, -4.5] });
    addBlock(stage, "plate", { look: "Metal_Plate", size: [2, 0.2, 9], at: [3, -0.1, 4.5] });
    throwOnClick(stage, "throw a crate", (at) =>
        addBlock(stage, "crate", { look: "Wood_Crate", size: [0.5, 0.4, 0.5], at, mass: 5 }),
    );
    const { node, controller, animationGroups, onGaitObservable } = await createPlayer(stage, new Vector3(0, 0, -8));

    const shelf = new Shelf();
    const foley = await CreateFoleyAsync(stage.scene, { builtInEffects: true, resolveUrl: shelf.resolveUrl });
    const loaded = new LoadedList();
    const sounds = new OwnSounds(stage, foley, shelf, loaded);
    const footsteps = new FootstepBehavior({ controller, animationGroups });
    node.addBehavior(footsteps);
    onGaitObservable.add((gait) => (footsteps.state = gait === "tiptoe" ? "tiptoe" : null));

    let walker: (IWalker & ILoaded) | undefined;
    let ground: (ILoaded & { name: string }) | undefined;
    /** The pictures of each drop, the newest first. */
    let albums: IShelved[][] = [];
    async function addModelAsync(file: File, report: Report): Promise<void> {
        const { name } = file;
        const model = await loadModelAsync(stage, file, albums, report);
        if (isWalker(model)) {
            walker?.remove();
            const started = startWalker(stage, model, name);
            const unload = (): void => {
                started.node.dispose();
                walker = undefined;
            };
            walker = { ...started, ...loaded.add(name, unload) };
            walker.node.addBehavior(new FootstepBehavior({ animationGroups: model.animationGroups }));
            const clip = walker.playNext();
            // Otherwise the search for feet is spread over frames, which on a slow machine costs the first steps.
            await foley.whenReadyAsync();
            report(`${name} walks, with the clip "${clip}".`);
        } else if (isGround(model)) {
            report(`${name} is a ground, ${ground ? `in place of ${ground.name}` : "to the left of the path"}.`);
            ground?.remove();
            const laid = layGround(model, name);
            const unload = (): void => {
                laid.dispose();
                ground = undefined;
            };
            ground = { name, ...loaded.add(name, unload) };
        } else {
            const prop = dropProp(stage, model, name);
            loaded.add(name, () => prop.dispose());
            report(`${name} is a prop.`);
        }
    }

    onFiles(stage, async (files, report) => {
        const { models, databases, recordings, pictures } = await sortFilesAsync(files, report);
        await sounds.addAsync(databases, recordings, report);
        if (pictures.length > 0) {
            const names = nameSome(pictures.map(({ path }) => path));
            albums.unshift(pictures);
            loaded.add(names, () => (albums = albums.filter((album) => album !== pictures)));
            report(`Kept for a GLB that names them: ${names}.`);
        }
        for (const file of models) {
            await addModelAsync(file, report).catch((error: Error) =>
                report(`Cannot use ${file.name}: ${error.message}`, true),
            );
        }
    });
    showAction("N", "next clip", () => showStatus(walker ? walker.playNext() : "Drop a character's GLB first"));
    showRipples(stage, foley);
}
