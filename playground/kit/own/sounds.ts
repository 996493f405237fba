import { type Foley, FoleyDatabase, type IFoleyDatabaseJson } from "babylon-foley";

import type { IStage } from "../stage.js";
import type { Report } from "./drop-panel.js";
import { type ILoaded, type LoadedList, nameSome } from "./loaded-list.js";
import { databaseOf } from "./recordings.js";
import { endsIn, type IClipBox, type IShelved, type Shelf } from "./shelf.js";
import type { IDatabaseFile, IRecording } from "./sort-files.js";

interface ILoad {
    database: FoleyDatabase;
    box: IClipBox;
}

interface ILayer extends ILoaded {
    /** The paths of the database's file, or of the recordings whose names gave the rows. */
    sources: string[];
}

const pathOf = ({ path }: IShelved): string => path;
const clipsOf = ({ box }: ILoad): IShelved[] => [...box.asked.values()].filter((file) => !!file);

/** Makes layers of dropped databases and recordings, and plays a sample of each. No drop uses another's files. */
export class OwnSounds {
    private readonly layers = new Set<ILayer>();

    constructor(
        private readonly stage: IStage,
        private readonly foley: Foley,
        private readonly shelf: Shelf,
        private readonly loaded: LoadedList,
    ) {}

    async addAsync(databases: IDatabaseFile[], recordings: IRecording[], report: Report): Promise<void> {
        const faults = this.foley.onErrorObservable.add((error) => {
            if (!this.shelf.isAboutMissing(error)) {
                report(error.message, true);
            }
        });
        try {
            if (databases.length > 0) {
                await this.addDatabasesAsync(databases, recordings, report);
            } else if (recordings.length > 0) {
                await this.addRecordingsAsync(recordings, report);
            }
        } finally {
            faults.remove();
        }
    }

    private async addDatabasesAsync(files: IDatabaseFile[], recordings: IRecording[], report: Report): Promise<void> {
        const earlier = [...this.layers];
        const unused = new Set<IShelved>(recordings);
        for (const { path, text } of files) {
            const load = await this.loadAsync(text, path, recordings);
            earlier
                .filter(({ sources: [source] }) => endsIn(source, path) || endsIn(path, source))
                .forEach((layer) => layer.remove());
            clipsOf(load).forEach((clip) => unused.delete(clip));
            report(`${path} is now the first layer.`);
            const missing = [...load.box.asked].flatMap(([clip, file]) => (file ? [] : [clip]));
            if (missing.length > 0) {
                report(`It lacks ${nameSome(missing)}. Drop it again together with all its clips.`, true);
            }
            this.present(path, [path], load);
        }
        // Rows made from their names would hide those of the database.
        if (unused.size > 0) {
            report(`Left out, as no database in this drop names them: ${nameSome([...unused].map(pathOf))}.`, true);
        }
    }

    private async addRecordingsAsync(recordings: IRecording[], report: Report): Promise<void> {
        const load = await this.loadAsync(databaseOf(recordings, this.foley, report), "", recordings);
        const paths = recordings.map(pathOf);
        [...this.layers]
            .filter(({ sources }) => sources.every((source) => paths.includes(source)))
            .forEach((layer) => layer.remove());
        const tops = new Set(paths.map((path) => path.replace(/\/.*/, "/")));
        this.present(nameSome([...tops]), paths, load);
    }

    private async loadAsync(source: string | IFoleyDatabaseJson, path: string, files: IShelved[]): Promise<ILoad> {
        const openAsync = async (exactOnly: IShelved[]): Promise<ILoad> => {
            const box = this.shelf.openBox(path, files, exactOnly);
            return { box, database: await this.foley.loadDatabaseAsync(new FoleyDatabase(source, box.baseUrl)) };
        };
        const load = await openAsync([]);
        // A loose "1.wav" fits both "wood/1.wav" and "stone/1.wav", so it may play for neither.
        const ambiguous = clipsOf(load).filter((clip, at, clips) => clips.indexOf(clip) !== at);
        if (ambiguous.length === 0) {
            return load;
        }
        this.foley.removeDatabase(load.database);
        return openAsync(ambiguous);
    }

    /** Lists a layer, and plays a sample of it. */
    private present(label: string, sources: string[], { database }: ILoad): void {
        const unload = (): void => {
            this.layers.delete(layer);
            this.foley.removeDatabase(database);
        };
        const layer = { sources, ...this.loaded.add(label, unload) };
        this.layers.add(layer);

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
