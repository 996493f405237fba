import { foldName, splitWords } from "../../core/names.js";

/**
 * Whether each word of the filter is found: anywhere in an item's own `text`, or at the start of a word of its
 * `headings`, which are the names of its list and its fields.
 */
export function passesFilter(filter: string, text: string, headings: string): boolean {
    const own = foldName(text);
    const shared = splitWords(headings);
    const isHeading = (part: string): boolean => shared.some((word) => word.startsWith(part));
    return filter.split(/\s+/).every((word) => {
        const parts = splitWords(word);
        return own.includes(foldName(word)) || (parts.length > 0 && parts.every(isHeading));
    });
}
