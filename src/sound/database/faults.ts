/** One thing wrong with a database. */
export interface IFault {
    path: readonly (string | number)[];
    message: string;
    /** Characters into the text. Absent: wherever `path` leads. */
    offset?: number;
    line?: number;
}

/** Gives faults their lines, and puts them in the order of the text. */
export type PlaceFaults = (faults: IFault[]) => IFault[];

const MAX_LISTED = 100;

export const UNREADABLE = "a letter here is unreadable: save the file as UTF-8.";

/** Spaces other than the ordinary one, and characters of no width. Text pasted from a web page or a chat has them. */
const INVISIBLE = /(?! )[\p{Zs}\p{Zl}\p{Zp}\p{Cf}]/u;

/** Names the first character of `text` that cannot be told from a space or from nothing, with its fix. */
export function describeInvisible(text: string): string | undefined {
    const [character] = INVISIBLE.exec(text) ?? [];
    const code = character?.codePointAt(0)!.toString(16).toUpperCase().padStart(4, "0");
    const name = code === "00A0" || code === "202F" ? "a no-break space" : "an invisible character";
    return code && `there is ${name} (U+${code}) here: delete it, or type an ordinary space.`;
}

export function refusal(url: string | undefined, reason: string, options?: ErrorOptions): Error {
    const name = url?.startsWith("data:") ? "in a data: URL" : url;
    return new Error(`Cannot use the Foley database${name ? ` ${name}` : ""}: ${reason}`, options);
}

/** One line for each fault. */
export function listFaults(faults: readonly IFault[], place: PlaceFaults = (listed) => listed): string {
    const lines = place(faults.slice(0, MAX_LISTED)).map(({ path, message, line }) => {
        const where = [line && `line ${line}`, formatPath(path)];
        return `\n  ${where.filter(Boolean).join(", ") || "top level"}: ${message}`;
    });
    const unlisted = faults.length > MAX_LISTED ? `\n  and ${faults.length - MAX_LISTED} more.` : "";
    return `it has ${faults.length} ${faults.length === 1 ? "fault" : "faults"}.${lines.join("")}${unlisted}`;
}

/** A value as a message shows it: short, whatever its size. */
export function quote(value: unknown): string {
    if (typeof value === "string") {
        return JSON.stringify(value.length > 60 ? `${value.slice(0, 60)}…` : value);
    }
    if (typeof value === "object" && value) {
        const tag = Object.prototype.toString.call(value).slice(8, -1);
        return Array.isArray(value) ? `a list of ${value.length}` : tag === "Object" ? "an object" : `a ${tag}`;
    }
    return typeof value === "function" ? "a function" : String(value);
}

/** The fix for a word that is none of `choices`: the one that it is close to, or else all of them. */
export function suggest(word: unknown, choices: readonly string[]): string {
    const invisible = describeInvisible(String(word));
    if (invisible) {
        return invisible;
    }
    const typed = String(word).slice(0, 40).toLowerCase();
    let nearest: string | undefined;
    let fewestEdits = Math.max(1, Math.round(typed.length / 3)) + 1;
    for (const choice of choices) {
        const edits = editDistance(typed, choice.toLowerCase());
        if (edits < fewestEdits) {
            [nearest, fewestEdits] = [choice, edits];
        }
    }
    return nearest ? `did you mean "${nearest}"?` : `use one of ${choices.map(quote).join(", ")}.`;
}

export function editDistance(from: string, to: string): number {
    let above = Array.from({ length: to.length + 1 }, (_, column) => column);
    for (let row = 0; row < from.length; row++) {
        const costs = [row + 1];
        for (let column = 0; column < to.length; column++) {
            const replace = above[column] + (from[row] === to[column] ? 0 : 1);
            costs.push(Math.min(replace, above[column + 1] + 1, costs[column] + 1));
        }
        above = costs;
    }
    return above[to.length];
}

function formatPath(path: IFault["path"]): string {
    return path
        .map((key) => (typeof key === "string" && /^[a-z_$]\w{0,59}$/i.test(key) ? `.${key}` : `[${quote(key)}]`))
        .join("")
        .replace(/^\./, "");
}
