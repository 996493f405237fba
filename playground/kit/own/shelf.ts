/** Stands in for a clip that was not dropped. It fails to decode, so the next row plays. */
const NO_CLIP = "data:,";

/** A dropped file, by its path in the drop. */
export interface IShelved {
    path: string;
    url: string;
}

/** The clips of one database. */
export interface IClipBox {
    readonly baseUrl: string;
    /** Each path that the database has asked for, with the file that it got. */
    readonly asked: ReadonlyMap<string, IShelved | undefined>;
}

const fold = (path: string): string => `/${path.normalize().toLowerCase()}`;

/** Whether `tail` is `path`, or `path` without its first folders. */
export const endsIn = (path: string, tail: string): boolean => fold(path).endsWith(fold(tail));

/** The file at a path. It may have come without its folders, as picked files do, but not in other ones. */
export function findFile(path: string, files: readonly IShelved[]): IShelved | undefined {
    return files.filter((file) => endsIn(path, file.path)).sort((a, b) => b.path.length - a.path.length)[0];
}

/** The URL of a dropped file under `root`, against which the paths inside that file resolve. */
export const urlOf = (root: string, path: string): string => root + path.split("/").map(encodeURIComponent).join("/");

/** Serves dropped recordings to the databases that name them. */
export class Shelf {
    private readonly finders: ((path: string) => IShelved | undefined)[] = [];

    /**
     * For the database at `path`. The files of `exactOnly` answer to their own paths alone. Each box has a URL of its
     * own, as Foley would reuse a clip that it knew by its URL.
     */
    openBox(path: string, files: readonly IShelved[], exactOnly: readonly IShelved[]): IClipBox {
        const asked = new Map<string, IShelved | undefined>();
        const count = this.finders.push((clip) => {
            const allowed = files.filter((file) => !exactOnly.includes(file) || endsIn(file.path, clip));
            return asked.set(clip, findFile(clip, allowed)).get(clip);
        });
        return { baseUrl: urlOf(`dropped://${count - 1}/`, path), asked };
    }

    /** For Foley's option of the same name. */
    readonly resolveUrl = (url: string): string => {
        const [, box, path] = /^dropped:\/\/(\d+)\/([^?]*)/.exec(url) ?? [];
        return box ? (this.finders[Number(box)](decodeURIComponent(path))?.url ?? NO_CLIP) : url;
    };

    /** Whether an error of Foley's is about a clip that was not dropped. */
    isAboutMissing({ message }: Error): boolean {
        return message.includes(`${NO_CLIP}:`);
    }
}
