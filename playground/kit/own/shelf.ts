import type { IDroppedFile, Report } from "./drop-panel.js";

const MOST_MEGABYTES = 100;
/** Stands in for a clip that was not dropped. It fails to decode, so the next row plays. */
const NO_CLIP = "data:,";
const UNDECODABLE = "is not audio that this browser decodes. Save it as WAV, MP3 or FLAC.";
const UNKNOWN = "is not a .glb, a recording or a .json database.";

export interface IRecording {
    path: string;
    seconds: number;
}

const pathOf = (address: string): string => decodeURIComponent(address.split("?")[0]);
const partsOf = (path: string): string[] => path.normalize().toLowerCase().split("/").reverse();

/** Keeps dropped recordings and pictures, for the databases and models that name them. */
export class Shelf {
    private readonly urls = new Map<string, string>();
    private readonly asked = new Set<string>();
    private readonly missing = new Set<string>();

    /** Sorts a drop by kind, and reports what is of no use. */
    async sortAsync(
        files: IDroppedFile[],
        report: Report,
    ): Promise<{ models: File[]; databases: IDroppedFile[]; recordings: IRecording[] }> {
        const sorted = { models: [] as File[], databases: [] as IDroppedFile[], recordings: [] as IRecording[] };
        for (const dropped of files.filter(({ file }) => !file.name.startsWith("."))) {
            const { path, file } = dropped;
            if (file.size === 0 || file.size > MOST_MEGABYTES * 1e6) {
                report(`${path} is ${file.size === 0 ? "empty" : `over ${MOST_MEGABYTES} MB`}.`, true);
            } else if (/\.glb$/i.test(path)) {
                sorted.models.push(file);
            } else if (/\.jsonc?$/i.test(path)) {
                sorted.databases.push(dropped);
            } else if (/\.(gltf|fbx|obj|blend)$/i.test(path)) {
                report(`${path} is not a GLB. Export it as glTF Binary.`, true);
            } else if (file.type.startsWith("image/")) {
                this.keep(dropped);
                report(`${path} is kept for a GLB that names it.`);
            } else {
                try {
                    const decoder = new OfflineAudioContext(1, 1, 8000);
                    const { duration } = await decoder.decodeAudioData(await file.arrayBuffer());
                    sorted.recordings.push({ path, seconds: duration });
                    this.keep(dropped);
                } catch {
                    report(`${path} ${/audio|ogg/.test(file.type) ? UNDECODABLE : UNKNOWN}`, true);
                }
            }
        }
        return sorted;
    }

    /** A URL for the file that a relative address names. Of several, the one whose folders agree the most, then the newest. */
    find(address: string): string | undefined {
        const wanted = partsOf(pathOf(address));
        let best = { path: "", score: 1 };
        for (const path of this.urls.keys()) {
            const parts = partsOf(path);
            const differsAt = wanted.findIndex((part, at) => part !== parts[at]);
            const score = differsAt < 0 ? wanted.length : differsAt;
            best = score >= best.score ? { path, score } : best;
        }
        this.asked.add(best.path);
        return this.urls.get(best.path);
    }

    /** For Foley's option of the same name. */
    readonly resolveUrl = (path: string): string => {
        const url = /^(data|blob|https?):/i.test(path) ? path : this.find(path);
        if (!url) {
            this.missing.add(pathOf(path));
        }
        return url ?? NO_CLIP;
    };

    /** Whether a database has named this recording. */
    isInUse({ path }: IRecording): boolean {
        return this.asked.has(path);
    }

    /** Whether an error of Foley's is about a clip that `takeMissing` lists. */
    isAboutMissing({ message }: Error): boolean {
        return message.includes(`${NO_CLIP}:`);
    }

    /** The clips that were asked for in vain since the last call. */
    takeMissing(): string[] {
        const paths = [...this.missing];
        this.missing.clear();
        return paths;
    }

    private keep({ path, file }: IDroppedFile): void {
        this.urls.delete(path);
        this.asked.delete(path);
        this.urls.set(path, URL.createObjectURL(file));
    }
}
