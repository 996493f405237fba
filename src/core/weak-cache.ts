/** Finds values by name for as long as something else holds them. */
export class WeakCache<Value extends object> {
    private readonly references = new Map<string, WeakRef<Value>>();
    private readonly sweeper = new FinalizationRegistry<string>((key) => this.get(key) ?? this.delete(key));

    get(key: string): Value | undefined {
        return this.references.get(key)?.deref();
    }

    values(): Value[] {
        return [...this.references.keys()].flatMap((key) => this.get(key) ?? []);
    }

    set(key: string, value: Value): void {
        this.references.set(key, new WeakRef(value));
        this.sweeper.register(value, key);
    }

    delete(key: string): void {
        this.references.delete(key);
    }
}
