import { FoleyDatabase } from "babylon-foley";
import { unzipSync } from "fflate";

import type { IDroppedFile, Report } from "./drop-panel.js";
import type { IShelved } from "./shelf.js";

const MOST_MEGABYTES = 100;
const UNDECODABLE = "is not audio that this browser decodes. Save it as WAV, MP3 or FLAC.";
const UNKNOWN = "is not a .glb, a recording, a .json database or a .zip.";
/** Keys by which a database with a mistake in it is told from other JSON, such as a package.json. */
const DATABASE_KEY = /\b(steps|hits|slides|rolls|sounds|surfaces?|strikers|clips)["']?\s*:/;

export interface IDatabaseFile {
    path: string;
    text: string;
}

export interface IRecording extends IShelved {
    seconds: number;
}

export interface ISortedFiles {
    models: IDroppedFile[];
    databases: IDatabaseFile[];
    recordings: IRecording[];
    pictures: IShelved[];
}

/** Sorts a drop by kind, with what its zips hold, and reports what is of no use. Throws at a bad zip or database. */
export async function sortFilesAsync(dropped: IDroppedFile[], report: Report): Promise<ISortedFiles> {
    const sorted: ISortedFiles = { models: [], databases: [], recordings: [], pictures: [] };
    const files = (await Promise.all(dropped.map(unpackAsync))).flat();
    for (const { path, file } of files.filter(({ file }) => !file.name.startsWith("."))) {
        if (file.size === 0 || file.size > MOST_MEGABYTES * 1e6) {
            report(`${path} is ${file.size === 0 ? "empty" : `over ${MOST_MEGABYTES} MB`}.`, true);
        } else if (/\.glb$/i.test(path)) {
            sorted.models.push({ path, file });
        } else if (/\.jsonc?$/i.test(path)) {
            const text = await file.text();
            try {
                new FoleyDatabase(text, path);
                sorted.databases.push({ path, text });
            } catch (error) {
                if (files.length === 1 || DATABASE_KEY.test(text)) {
                    throw error;
                }
                report(`Left out: ${path}, which is not a sound database.`);
            }
        } else if (/\.(gltf|fbx|obj|blend)$/i.test(path)) {
            report(`${path} is not a GLB. Export it as glTF Binary.`, true);
        } else if (/\.(png|jpe?g|webp|avif|gif|bmp)$/i.test(path)) {
            sorted.pictures.push({ path, url: URL.createObjectURL(file) });
        } else {
            try {
                const decoder = new OfflineAudioContext(1, 1, 8000);
                const { duration } = await decoder.decodeAudioData(await file.arrayBuffer());
                sorted.recordings.push({ path, url: URL.createObjectURL(file), seconds: duration });
            } catch {
                report(`${path} ${/audio|ogg/.test(file.type) ? UNDECODABLE : UNKNOWN}`, true);
            }
        }
    }
    return sorted;
}

/** A zip gives its files as if it had been unpacked where it lies. Any other file gives itself. */
async function unpackAsync({ path, file }: IDroppedFile): Promise<IDroppedFile[]> {
    if (!/\.zip$/i.test(path)) {
        return [{ path, file }];
    }
    let size = 0;
    const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean =>
        (size += originalSize) <= MOST_MEGABYTES * 1e6 && !name.endsWith("/");
    const entries = await file
        .arrayBuffer()
        .then((bytes) => unzipSync(new Uint8Array(bytes), { filter }))
        .catch((cause: Error) => {
            throw new Error(`${path} is damaged (${cause.message}).`, { cause });
        });
    if (size > MOST_MEGABYTES * 1e6) {
        throw new Error(`${path} holds over ${MOST_MEGABYTES} MB.`);
    }
    return Object.entries(entries).map(([name, bytes]) => ({
        path: path.replace(/[^/]*$/, () => name),
        file: new File([bytes as BlobPart], name.split("/").at(-1)!),
    }));
}
