/** Milliseconds after a failed request for which `poll` makes no other, so that frames do not flood the network. */
const RETRY_PAUSE = 2000;

/** Code that is fetched when it is first needed. A request that fails is made again at the next need. */
export class OnDemand<Value> {
    /** Undefined until it has arrived. */
    value?: Value;
    private request?: Promise<Value>;
    private failedAt = -Infinity;

    /** @param importAsync Holds the `import()`, with a literal path so that bundlers can follow it. */
    constructor(private readonly importAsync: () => Promise<Value>) {}

    /** Callers that overlap share one request. */
    loadAsync(): Promise<Value> {
        return (this.request ??= this.importAsync().then(
            (value) => (this.value = value),
            (error) => {
                this.request = undefined;
                this.failedAt = Date.now();
                throw error;
            },
        ));
    }

    /** For callers that cannot wait: the value if it has arrived. If not, it is asked for. */
    poll(reportError: (error: unknown) => void): Value | undefined {
        if (!this.request && Date.now() - this.failedAt >= RETRY_PAUSE) {
            this.loadAsync().catch(reportError);
        }
        return this.value;
    }
}
