import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { type Foley, FoleyDatabase, type IFoleyClip, type IFoleyDatabaseJson, type IFoleyRow } from "babylon-foley";

import type { IDroppedFile } from "../../../src/inspector/database/dropped-files.js";
import { rowsFromFileNames } from "../../../src/inspector/database/file-names.js";
import type { IStage } from "../stage.js";
import type { Report } from "./drop-panel.js";
import type { IRecording, Shelf } from "./shelf.js";

/** A recording of steps or hits that is longer than this holds several. */
const LONGEST_TAKE_SECONDS = 3;
const MOST_LISTED = 5;

const list = (names: string[]): string =>
    names.slice(0, MOST_LISTED).join(", ") +
    (names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : "");

/** Makes layers of dropped databases and recordings, and plays a sample of each. */
export class OwnSounds {
    private readonly layers = new Map<string, { database: FoleyDatabase; text: string; lacksClips: boolean }>();

    constructor(
        private readonly stage: IStage,
        private readonly foley: Foley,
        private readonly shelf: Shelf,
    ) {}

    /** Recordings that no database names get rows from their file names, as they do in the Inspector. */
    async addAsync(databases: IDroppedFile[], recordings: IRecording[], report: Report): Promise<void> {
        const waiting = [...this.layers].filter(([, { lacksClips }]) => lacksClips && recordings.length > 0);
        const texts = new Map(waiting.map(([path, { text }]) => [path, text]));
        for (const { path, file } of databases) {
            texts.set(path, await file.text());
        }
        const faults = this.foley.onErrorObservable.add((error) => {
            if (!this.shelf.isAboutMissing(error)) {
                report(error.message, true);
            }
        });
        for (const [path, text] of texts) {
            await this.loadAsync(path, text, report).catch((error: Error) => report(error.message, true));
        }
        const loose = recordings.filter((recording) => !this.shelf.isInUse(recording));
        if (loose.length > 0) {
            const database = await this.foley.loadDatabaseAsync(this.sortByName(loose, report));
            this.playSample(database.json);
        }
        faults.remove();
    }

    private async loadAsync(path: string, text: string, report: Report): Promise<void> {
        const database = await this.foley.loadDatabaseAsync(new FoleyDatabase(text, path));
        const older = this.layers.get(path);
        if (older) {
            this.foley.removeDatabase(older.database);
        }
        const missing = this.shelf.takeMissing();
        this.layers.set(path, { database, text, lacksClips: missing.length > 0 });
        report(`${path} is now the first layer.`);
        if (missing.length > 0) {
            report(`Drop its clips too: ${list(missing)}.`, true);
        }
        this.playSample(database.json);
    }

    private sortByName(recordings: IRecording[], report: Report): IFoleyDatabaseJson {
        const seconds = new Map(recordings.map((recording) => [recording.path, recording.seconds]));
        const tables: Record<string, IFoleyRow[]> = {};
        const sounds: [string, { clips: IFoleyClip[] }][] = [];
        for (const row of rowsFromFileNames([...seconds.keys()], (name) => this.surfaceOf(name))) {
            const clips = row.clips.map((clip): IFoleyClip => {
                const isLong = row.list !== "sounds" && seconds.get(clip.url!)! > LONGEST_TAKE_SECONDS;
                const url = clip.url!.replace(/[%?{}\\]/g, encodeURIComponent);
                return isLong ? { ...clip, url, slice: "auto" } : { ...clip, url };
            });
            const files = list(row.clips.map(({ url }) => url!));
            if (row.list === "sounds") {
                sounds.push([row.id, { clips }]);
                report(`${files}: a plain sound. Put "step", "hit", "slide" or "roll" in its name to use it as one.`);
            } else {
                (tables[row.list] ??= []).push({ ...row.keys, clips });
                report(`${files}: ${row.list} (${Object.values(row.keys).join(", ") || "any surface"}).`);
            }
        }
        return { ...tables, sounds: Object.fromEntries(sounds) };
    }

    private surfaceOf(name: string): string | undefined {
        const namesake = new TransformNode(name, this.stage.scene);
        const surface = this.foley.getSurface(namesake);
        namesake.dispose();
        return surface ?? undefined;
    }

    private playSample({ steps = [], hits = [], sounds = {} }: IFoleyDatabaseJson): void {
        const row = steps.at(0) ?? hits.at(0);
        const name = Object.keys(sounds).at(0);
        if (row) {
            const { state, surface, condition, striker } = row;
            const kind = steps.length > 0 ? "step" : "hit";
            this.foley.trigger({ kind, state, surface, condition, striker, position: this.stage.camera.target });
        } else if (name) {
            this.foley.play(name);
        }
    }
}
