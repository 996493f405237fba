/** The value that `share` (0 to 1) of the values lie below; NaN if there are none. */
export function quantile(values: ArrayLike<number>, share: number): number {
    return new Float64Array(values).sort()[Math.round(share * (values.length - 1))] ?? NaN;
}

/** 0 if there are no values. */
export function mean(values: readonly number[] | Float32Array): number {
    return (values as number[]).reduce((sum, value) => sum + value, 0) / (values.length || 1);
}

/** The first of the items with the highest score. There must be one. */
export function best<Item>(items: readonly Item[], score: (item: Item) => number): Item {
    let winner = items[0];
    let top = -Infinity;
    for (let index = 0; index < items.length; index++) {
        const value = score(items[index]);
        if (value > top) {
            top = value;
            winner = items[index];
        }
    }
    return winner;
}
