import { type Foley, FoleyDatabase, type IFoleyDatabaseJson, type IFoleyRow } from "babylon-foley";

import type { IStage } from "../stage.js";
import type { IDroppedFile, Report } from "./drop-panel.js";
import { groupRecordings } from "./recordings.js";
import type { IRecording, Shelf } from "./shelf.js";

const MOST_LISTED = 3;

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

    /** Recordings that no database names get rows from their file names. */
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
            await this.loadLooseAsync(loose, report).catch((error: Error) => report(error.message, true));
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

    private async loadLooseAsync(recordings: IRecording[], report: Report): Promise<void> {
        const tables: Record<string, IFoleyRow[]> = {};
        for (const { table, row, files } of groupRecordings(this.stage, this.foley, recordings)) {
            (tables[table] ??= []).push(row);
            report(`${table} (${row.surface ?? "any surface"}): ${list(files)}.`);
        }
        this.playSample((await this.foley.loadDatabaseAsync(tables)).json);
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
