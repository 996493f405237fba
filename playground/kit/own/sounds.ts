import { type Foley, FoleyDatabase, type IFoleyDatabaseJson } from "babylon-foley";

import type { IStage } from "../stage.js";
import type { IDroppedFile, Report } from "./drop-panel.js";
import { type ILoaded, type LoadedList, nameSome } from "./loaded-list.js";
import { databaseOf } from "./recordings.js";
import { agreementOf, findFile, type IClipBox, type IShelved, type Shelf } from "./shelf.js";
import type { IRecording } from "./sort-files.js";

interface ILoad {
    database: FoleyDatabase;
    box: IClipBox;
}

interface ILayer extends ILoad {
    /** The database's file; empty for rows that were made of recordings' names. */
    path: string;
    listed: ILoaded;
}

const clipsOf = ({ box }: ILoad): IShelved[] => [...box.asked.values()].filter((file) => !!file);
const nameFiles = (files: IShelved[]): string => nameSome(files.map(({ path }) => path.split("/").at(-1)!));
const isSameFile = (one: string, other: string): boolean => agreementOf(one, other).isWhole;

/** The recordings that a layer lacks, or that can mean only one of its clips: "1.wav" may be any surface's. */
function gainsOf({ box: { asked } }: ILoad, recordings: IRecording[]): IShelved[] {
    return [...asked].flatMap(([path, had]) => {
        const found = findFile(path, [recordings]);
        const meant = found ? [...asked.keys()].filter((other) => isSameFile(found.path, other)) : [];
        return found && (!had || (meant.length === 1 && meant[0] === path)) ? [found] : [];
    });
}

/** Makes layers of dropped databases and recordings, and plays a sample of each. */
export class OwnSounds {
    private readonly layers = new Set<ILayer>();
    /** Recordings that came with a database, which was refused or did not name them. They wait for a mended one. */
    private spares: IShelved[] = [];

    constructor(
        private readonly stage: IStage,
        private readonly foley: Foley,
        private readonly shelf: Shelf,
        private readonly loaded: LoadedList,
    ) {}

    /** Throws, with no layer changed, if any of the databases is invalid. */
    async addAsync(databases: IDroppedFile[], recordings: IRecording[], report: Report): Promise<void> {
        const faults = this.foley.onErrorObservable.add((error) => {
            if (!this.shelf.isAboutMissing(error)) {
                report(error.message, true);
            }
        });
        try {
            await (databases.length > 0
                ? this.addDatabasesAsync(databases, recordings, report)
                : this.addRecordingsAsync(recordings, report));
        } finally {
            faults.remove();
        }
    }

    private async addDatabasesAsync(files: IDroppedFile[], recordings: IRecording[], report: Report): Promise<void> {
        const { spares } = this;
        this.spares = [...recordings, ...spares];
        const texts = await Promise.all(files.map(({ file }) => file.text()));
        // All are checked before any is used.
        texts.forEach((text, at) => new FoleyDatabase(text, files[at].path));

        const earlier = [...this.layers].reverse();
        const used: IShelved[] = [];
        for (const [at, { path }] of files.entries()) {
            const older = earlier.filter((layer) => isSameFile(layer.path, path));
            const groups = [recordings, spares, ...[...older, ...earlier].map(clipsOf)];
            const layer = this.list(path, path, await this.loadAsync(texts[at], path, groups));
            older.forEach(({ listed }) => listed.remove());
            used.push(...clipsOf(layer));
            report(`${path} is now the first layer.`);
            this.present(layer, report);
        }
        this.removeRowsOf(used);
        this.setAside(recordings, used, report);
    }

    /** Recordings go to the databases that name them. If none does, they get rows from their names. */
    private async addRecordingsAsync(recordings: IRecording[], report: Report): Promise<void> {
        const used: IShelved[] = [];
        for (const layer of [...this.layers].filter(({ path }) => path)) {
            const gains = gainsOf(layer, recordings);
            if (gains.length > 0) {
                await this.reloadAsync(layer, gains);
                used.push(...gains);
                report(`${layer.path} now plays ${nameFiles(gains)}.`);
                this.present(layer, report);
            }
        }
        if (used.length > 0) {
            this.setAside(recordings, used, report);
        } else if (recordings.length > 0) {
            const load = await this.loadAsync(databaseOf(recordings, this.foley, report), "", [recordings]);
            this.removeRowsOf(recordings);
            const tops = new Set(recordings.map(({ path }) => path.replace(/\/.*/, "/")));
            this.present(this.list(nameSome([...tops]), "", load), report);
        }
    }

    /** What came with a database's clips gets no rows: they would hide those of the database. */
    private setAside(recordings: IRecording[], used: IShelved[], report: Report): void {
        this.spares = recordings.filter((recording) => !used.includes(recording));
        if (this.spares.length > 0) {
            const names = nameFiles(this.spares);
            report(
                `Left out, as no database names them: ${names}. Drop them alone to get rows from their names.`,
                true,
            );
        }
    }

    private async loadAsync(source: string | IFoleyDatabaseJson, path: string, groups: IShelved[][]): Promise<ILoad> {
        const box = this.shelf.openBox(path, groups);
        return { box, database: await this.foley.loadDatabaseAsync(new FoleyDatabase(source, box.baseUrl)) };
    }

    /** The layer keeps its place in the order, and what the Inspector has changed in it. */
    private async reloadAsync(layer: ILayer, gains: IShelved[]): Promise<void> {
        const { foley } = this;
        const before = foley.databases.slice(0, foley.databases.indexOf(layer.database));
        const load = await this.loadAsync(layer.database.serialize(), layer.path, [gains, clipsOf(layer)]);
        // Its button may have been pressed meanwhile.
        foley.removeDatabase(this.layers.has(layer) ? layer.database : load.database);
        Object.assign(layer, load);
        await Promise.all(
            before
                .reverse()
                .filter((database) => foley.databases.includes(database))
                .map((database) => foley.loadDatabaseAsync(database)),
        );
    }

    private list(name: string, path: string, load: ILoad): ILayer {
        const listed = this.loaded.add(name, () => {
            this.layers.delete(layer);
            this.foley.removeDatabase(layer.database);
        });
        const layer = { ...load, path, listed };
        this.layers.add(layer);
        return layer;
    }

    /** Removes the layers that were made from the names of these files alone, which now have another use. */
    private removeRowsOf(files: IShelved[]): void {
        const isAmong = ({ path }: IShelved): boolean => files.some((file) => isSameFile(file.path, path));
        [...this.layers]
            .filter((layer) => !layer.path && clipsOf(layer).every(isAmong))
            .forEach(({ listed }) => listed.remove());
    }

    /** Asks for the clips that a layer lacks, and plays a sample of it. */
    private present({ box, database }: ILayer, report: Report): void {
        const missing = [...box.asked].flatMap(([path, file]) => (file ? [] : [path]));
        if (missing.length > 0) {
            report(`Drop its clips too: ${nameSome(missing)}.`, true);
        }
        const { steps = [], hits = [], sounds = {} } = database.json;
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
