/** Does `work` for each item. An item that throws is reported, and does not keep the others from their turn. */
export function forEachIsolated<Item>(
    items: Iterable<Item>,
    reportError: (error: unknown) => void,
    work: (item: Item) => void,
): void {
    for (const item of items) {
        try {
            work(item);
        } catch (error) {
            reportError(error);
        }
    }
}
