const RANGE = /\{(\d+)\.\.(\d+)\}/g;

/** Two numbers in braces, joined by anything but two dots. */
export const MISTYPED_RANGE = /\{(?!\d+\.\.\d+\}) *\d+[^\w{}]+\d+ *\}/;

/** How many paths `expandRanges` would give, without making them. */
export function countRangeNames(path: string): number {
    let count = 1;
    for (const [, first, last] of path.matchAll(RANGE)) {
        const isCountable = Number.isSafeInteger(Number(first)) && Number.isSafeInteger(Number(last));
        count *= isCountable ? Math.abs(Number(last) - Number(first)) + 1 : Infinity;
    }
    return count;
}

/** `a{08..10}` gives `a08`, `a09` and `a10`. Several ranges give every combination. */
export function expandRanges(path: string): string[] {
    let paths = [""];
    let copiedTo = 0;
    for (const { 0: range, 1: first, 2: last, index } of path.matchAll(RANGE)) {
        const before = path.slice(copiedTo, index);
        const numbers = numbersBetween(first, last);
        paths = paths.flatMap((start) => numbers.map((number) => start + before + number));
        copiedTo = index + range.length;
    }
    return paths.map((start) => start + path.slice(copiedTo));
}

function numbersBetween(first: string, last: string): string[] {
    const width = Math.max(...[first, last].map((end) => (/^0\d/.test(end) ? end.length : 0)));
    const span = Number(last) - Number(first);
    return Array.from({ length: Math.abs(span) + 1 }, (_, step) =>
        String(Number(first) + step * Math.sign(span)).padStart(width, "0"),
    );
}
