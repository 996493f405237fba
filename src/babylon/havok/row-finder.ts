/** A power of two. */
const SLOTS = 4096;

/** The row of the table for the word that names a body in an event. A map alone is a third of reading a pile's. */
export class RowFinder {
    private readonly rows = new Map<number, number>();
    /** In each slot, the last word that was asked for, and its row. */
    private readonly recent = new Int32Array(2 * SLOTS).fill(-1);

    /** -1 for a word that names no row. */
    find(word: number): number {
        const { recent } = this;
        const at = slotOf(word);
        if (recent[at] !== word) {
            recent[at] = word;
            recent[at + 1] = this.rows.get(word) ?? -1;
        }
        return recent[at + 1];
    }

    set(word: number, row: number): void {
        this.rows.set(word, row);
        this.recent.set([word, row], slotOf(word));
    }

    delete(word: number): void {
        this.rows.delete(word);
        this.recent.set([word, -1], slotOf(word));
    }
}

/** Words are addresses, a little over 512 apart, so this keeps the slots in use side by side. */
function slotOf(word: number): number {
    return 2 * ((word >> 9) & (SLOTS - 1));
}
