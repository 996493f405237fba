/** Whether two values would be saved as the same JSON. */
export function areEqual(one: unknown, other: unknown): boolean {
    return one === other || JSON.stringify(one) === JSON.stringify(other);
}
