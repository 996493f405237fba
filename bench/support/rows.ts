/** One line of the table. A benchmark is a file that exports `measureAsync(): Promise<IRow[]>`. */
export interface IRow {
    /** With the unit. */
    name: string;
    /** A boolean is a check, which must be true. A number without a limit is only reported. */
    figure: number | boolean;
    atMost?: number;
    atLeast?: number;
}

export function holds({ figure, atMost = Infinity, atLeast = -Infinity }: IRow): boolean {
    return typeof figure === "boolean" ? figure : Number.isFinite(figure) && figure <= atMost && figure >= atLeast;
}
