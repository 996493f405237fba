import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateFoleyAsync, FootstepBehavior } from "babylon-foley";

import { showAction } from "../kit/hud.js";
import { addLanes } from "../kit/lanes.js";
import { DropPanel, onFiles } from "../kit/own/drop-panel.js";
import { LoadedList } from "../kit/own/loaded-list.js";
import { OwnModels } from "../kit/own/models.js";
import { Shelf } from "../kit/own/shelf.js";
import { sortFilesAsync } from "../kit/own/sort-files.js";
import { OwnSounds } from "../kit/own/sounds.js";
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
    const player = await createPlayer(stage, new Vector3(0, 0, -8));
    const { node, controller, animationGroups, onGaitObservable } = player;

    const shelf = new Shelf();
    const foley = await CreateFoleyAsync(stage.scene, { builtInEffects: true, resolveUrl: shelf.resolveUrl });
    const footsteps = new FootstepBehavior({ controller, animationGroups });
    node.addBehavior(footsteps);
    onGaitObservable.add((gait) => (footsteps.state = gait === "tiptoe" ? "tiptoe" : null));

    const loaded = new LoadedList(() => panel.reset());
    const panel = new DropPanel();
    const ownSounds = new OwnSounds(stage, foley, shelf, loaded);
    const ownModels = new OwnModels(stage, foley, player, loaded);
    onFiles(stage, panel, async (files, report) => {
        const { models, databases, recordings, pictures } = await sortFilesAsync(files, report);
        await ownSounds.addAsync(databases, recordings, report);
        await ownModels.addAsync(models, pictures, report);
    });
    showAction("N", "next clip", () => ownModels.playNextClip());
    showAction("L", "level", () => ownModels.switchPlace());
    showRipples(stage, foley);
}
