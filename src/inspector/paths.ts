/** A file's path as a database writes it: these letters would otherwise mean an escape, a query or a range. */
export function writtenPath(path: string): string {
    return path.replace(/[%?{}\\]/g, encodeURIComponent);
}

/** The file on disk that a written path names. */
export function plainPath(written: string): string {
    const [path] = written.trim().replaceAll("\\", "/").split("?");
    return path.replace(/%(25|3F|5C|7B|7D)/g, decodeURIComponent);
}

/** The name on disk of the file at a URL, if it has one. */
export function fileNameOf(url = ""): string | undefined {
    const name = /^(?!data:|blob:)(?:[^?#]*\/)?([^/?#]+)(?:[?#]|$)/.exec(url)?.[1];
    return name?.replace(/(%[\da-f]{2})+/gi, (escapes) => new URLSearchParams(`_=${escapes}`).get("_")!);
}
