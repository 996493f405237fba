type List = readonly unknown[] | Uint8Array | Float64Array;

/** Whether two lists hold the very same items, in the same order. */
export function areSame(first: List, second: List): boolean {
    return first.length === second.length && first.every((item: unknown, index: number) => item === second[index]);
}

/** The entry of a map or a weak map, which `create` makes if there is none. */
export function entryOf<Key, Value>(
    map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
    key: Key,
    create: (key: Key) => NoInfer<Value>,
): Value {
    let value = map.get(key);
    if (value === undefined) {
        map.set(key, (value = create(key)));
    }
    return value;
}

/** Does `work` for the first `most` items and moves them to the end, so that repeated calls go round the set. */
export function forSomeInTurn<Item>(items: Set<Item>, most: number, work: (item: Item) => void): void {
    let left = Math.min(most, items.size);
    for (const item of items) {
        if (left-- === 0) {
            break;
        }
        items.delete(item);
        items.add(item);
        work(item);
    }
}
