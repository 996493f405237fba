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

const partsOf = (path: string): string[] => path.normalize().toLowerCase().split("/").reverse();

/** How many names two paths share at their ends, and whether that is the whole of either. */
export function agreementOf(one: string, other: string): { count: number; isWhole: boolean } {
    const [shorter, longer] = [partsOf(one), partsOf(other)].sort((a, b) => a.length - b.length);
    const differsAt = shorter.findIndex((part, at) => part !== longer[at]);
    return { count: differsAt < 0 ? shorter.length : differsAt, isWhole: differsAt < 0 };
}

/**
 * The file that a path names, from the first of `groups` that has one whose folders do not disagree. Failing that, the
 * namesake whose folders agree the most.
 */
export function findFile(path: string, groups: readonly (readonly IShelved[])[]): IShelved | undefined {
    const namesakes = groups
        .flatMap((files, group) => files.map((file) => ({ file, group, ...agreementOf(path, file.path) })))
        .filter(({ count }) => count > 0);
    const whole = namesakes.filter(({ isWhole }) => isWhole);
    whole.sort((a, b) => a.group - b.group || b.count - a.count);
    return (whole.at(0) ?? namesakes.sort((a, b) => b.count - a.count).at(0))?.file;
}

/** Serves dropped recordings to the databases that name them. */
export class Shelf {
    private readonly finders: ((path: string) => IShelved | undefined)[] = [];

    /** For the database at `path`. Each box has a URL of its own, as Foley would reuse a clip that it knew by its URL. */
    openBox(path: string, groups: readonly (readonly IShelved[])[]): IClipBox {
        const asked = new Map<string, IShelved | undefined>();
        const count = this.finders.push((clip) => asked.set(clip, findFile(clip, groups)).get(clip));
        return { baseUrl: `dropped://${count - 1}/${path.split("/").map(encodeURIComponent).join("/")}`, asked };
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
