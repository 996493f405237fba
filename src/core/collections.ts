/** Whether two lists hold the very same items, in the same order. */
export function areSame(first: readonly unknown[], second: readonly unknown[]): boolean {
    return first.length === second.length && first.every((item, index) => item === second[index]);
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

/** The same numbers, in an array that holds at least `length` of them. */
export function withRoom(numbers: Float64Array<ArrayBuffer>, length: number): Float64Array<ArrayBuffer> {
    if (length <= numbers.length) {
        return numbers;
    }
    const grown = new Float64Array(2 * length);
    grown.set(numbers);
    return grown;
}
