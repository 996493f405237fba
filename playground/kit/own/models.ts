import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Foley } from "babylon-foley";

import { showStatus } from "../hud.js";
import type { IPlayer } from "../player.js";
import type { IStage } from "../stage.js";
import type { IDroppedFile, Report } from "./drop-panel.js";
import { findFloor, type IPlace } from "./find-floor.js";
import { keepCameraInside, lightLevel, movePlayer, reportSurfaces } from "./level.js";
import { loadModelAsync } from "./load-model.js";
import { type ILoaded, type LoadedList, nameSome } from "./loaded-list.js";
import { dropProp, isGround, isLevel, layGround, layLevel } from "./place-model.js";
import { findFile, type IShelved } from "./shelf.js";
import { isWalker, type IWalker, startWalker, whyNotWalking } from "./walker.js";

interface IModel extends ILoaded {
    source: IDroppedFile;
    node: TransformNode;
    pictures: IShelved[];
    /** The paths of the pictures that it names and has not got. */
    missing: string[];
}

/** Makes walkers, levels, grounds and props of dropped GLBs. Only props do not replace the last of their kind. */
export class OwnModels {
    private readonly models = new Set<IModel>();
    private walker?: IWalker;
    private ground?: TransformNode;
    private level?: { node: TransformNode; start?: IPlace };
    private readonly home: IPlace;

    constructor(
        private readonly stage: IStage,
        private readonly foley: Foley,
        private readonly player: IPlayer,
        private readonly loaded: LoadedList,
    ) {
        this.home = { position: player.node.position.clone(), heading: 0 };
    }

    /** Also loads again each earlier model that lacks one of the pictures. */
    async addAsync(files: IDroppedFile[], pictures: IShelved[], report: Report): Promise<void> {
        const waiting = [...this.models].filter(
            ({ source, missing }) =>
                missing.some((path) => findFile(path, pictures)) && !files.some(({ path }) => path === source.path),
        );
        for (const model of waiting) {
            model.remove();
            await this.addOneAsync(model.source, [...model.pictures, ...pictures], report);
        }
        for (const file of files) {
            await this.addOneAsync(file, pictures, report);
        }
        if (pictures.length > 0 && waiting.length + files.length === 0) {
            const names = nameSome(pictures.map(({ path }) => path));
            report(`No model lacks ${names}. Drop a picture with its GLB, or after it.`, true);
        }
    }

    playNextClip(): void {
        showStatus(this.walker?.playNext() ?? "Drop a character's GLB first");
    }

    /** Takes the player into the level, or back to the lanes. */
    switchPlace(): void {
        const start = this.level?.start;
        if (start) {
            this.goTo(this.isInLevel ? this.home : start);
        }
        showStatus(start ? "" : "Drop a level's GLB first");
    }

    private get isInLevel(): boolean {
        const { min, max } = this.level?.node.getHierarchyBoundingVectors() ?? {};
        const { x } = this.player.node.position;
        return !!min && !!max && x > min.x && x < max.x;
    }

    private goTo(place: IPlace): void {
        movePlayer(this.stage, this.player, place);
    }

    private async addOneAsync(source: IDroppedFile, pictures: IShelved[], report: Report): Promise<void> {
        const { name } = source.file;
        try {
            const { container, missing } = await loadModelAsync(this.stage, source, pictures);
            const node = this.place(container, name, report);
            const model: IModel = {
                source,
                node,
                pictures,
                missing,
                ...this.loaded.add(name, () => this.unload(model)),
            };
            this.models.add(model);
            if (missing.length > 0) {
                report(`${name} lacks ${nameSome(missing)}. Drop that too.`, true);
            }
            // Otherwise the search for footfalls is spread over frames, which on a slow machine costs the first steps.
            await this.foley.whenReadyAsync();
        } catch (error) {
            report(`Cannot use ${name}: ${(error as Error).message}`, true);
        }
    }

    private place(model: AssetContainer, name: string, report: Report): TransformNode {
        if (isWalker(model)) {
            this.remove(this.walker?.node);
            this.walker = startWalker(this.stage, model, name, report);
            if (this.isInLevel) {
                report("It is on the lanes, where L takes you.");
            }
            return this.walker.node;
        }
        const note = whyNotWalking(model);
        const node = isLevel(model)
            ? this.placeLevel(model, name, report)
            : isGround(model)
              ? this.placeGround(model, name, report)
              : this.placeProp(model, name, report);
        reportSurfaces(this.foley, node, report);
        if (note) {
            report(note);
        }
        return node;
    }

    private placeProp(model: AssetContainer, name: string, report: Report): TransformNode {
        report(`${name} is a prop.`);
        return dropProp(this.stage, model, name);
    }

    private placeGround(model: AssetContainer, name: string, report: Report): TransformNode {
        report(`${name} is a ground, ${this.ground ? `in place of ${this.ground.name}` : "to the left of the path"}.`);
        this.remove(this.ground);
        return (this.ground = layGround(model, name));
    }

    private placeLevel(model: AssetContainer, name: string, report: Report): TransformNode {
        this.remove(this.level?.node);
        const node = layLevel(model, name);
        const start = findFloor(node);
        this.level = { node, start };
        lightLevel(this.stage, model, node);
        keepCameraInside(this.stage, this.player, node);
        if (start) {
            this.goTo(start);
            report(`${name} is a level, and you are in it. L takes you out and back.`);
        } else {
            report(`${name} is a level, but has no flat floor with room to stand. Check its scale and normals.`, true);
        }
        return node;
    }

    private remove(node: TransformNode | undefined): void {
        [...this.models].find((model) => model.node === node)?.remove();
    }

    private unload(model: IModel): void {
        const { node } = model;
        if (node === this.walker?.node) {
            this.walker = undefined;
            showStatus("");
        } else if (node === this.ground) {
            this.ground = undefined;
        } else if (node === this.level?.node) {
            if (this.isInLevel) {
                this.goTo(this.home);
            }
            this.level = undefined;
        }
        this.models.delete(model);
        node.dispose();
    }
}
