/** How long a request may go without progress. */
const STALL_SECONDS = 30;

/**
 * Restarts the stall timer of each request that has no answer yet. A browser sends a few requests at a time and queues
 * the rest, and nothing tells which are queued. So these wait for as long as other files arrive.
 */
const unanswered = new Set<() => void>();

function prolongUnanswered(): void {
    unanswered.forEach((restartTimer) => restartTimer());
}

/** The server sent nothing at all. The request may never have left the browser's queue. */
export class UnansweredError extends Error {}

export interface IDownloadOptions {
    /** Aborts the request, which then rejects with the signal's reason. */
    readonly signal?: AbortSignal;
    /** A larger file is refused with a `RangeError`. No limit by default. */
    readonly maxBytes?: number;
}

export interface IDownload {
    readonly bytes: ArrayBuffer;
    /** Where the file was found, after redirects. */
    readonly url: string;
    /** Empty if the server sent none. */
    readonly contentType: string;
}

/** Fetches a whole file. An error's message is a lower-case clause with no full stop, to follow the file's name. */
export function downloadAsync(url: string, { signal, maxBytes = Infinity }: IDownloadOptions = {}): Promise<IDownload> {
    return new Promise((resolve, reject) => {
        signal?.throwIfAborted();
        const request = new AbortController();
        // The game's own files are in the same queue. A native shell may have no such observer.
        const pageFiles = globalThis.PerformanceObserver && new PerformanceObserver(prolongUnanswered);
        let stallTimer: ReturnType<typeof setTimeout> | undefined;

        const release = (): void => {
            clearTimeout(stallTimer);
            unanswered.delete(restartTimer);
            pageFiles?.disconnect();
            signal?.removeEventListener("abort", onAbort);
        };
        // Rejects without waiting for fetch, which a native shell may have replaced with one that ignores signals.
        const fail = (reason: unknown): void => {
            release();
            reject(reason);
            request.abort();
        };
        const onAbort = (): void => fail(signal?.reason);
        const onStall = (): void => {
            const Fault = unanswered.has(restartTimer) ? UnansweredError : Error;
            fail(new Fault(`nothing arrived for ${STALL_SECONDS} s. Check the network`));
        };
        const restartTimer = (): void => {
            clearTimeout(stallTimer);
            stallTimer = setTimeout(onStall, STALL_SECONDS * 1000);
        };
        const onProgress = (size: number): void => {
            if (size > maxBytes) {
                fail(new RangeError(`it is larger than ${maxBytes} bytes`));
            } else if (!request.signal.aborted) {
                unanswered.delete(restartTimer);
                restartTimer();
                prolongUnanswered();
            }
        };

        signal?.addEventListener("abort", onAbort);
        pageFiles?.observe({ type: "resource" });
        unanswered.add(restartTimer);
        restartTimer();
        receiveAsync(url, request.signal, onProgress).finally(release).then(resolve, fail);
    });
}

/** `onProgress` is given the bytes that the file is so far known to have. */
async function receiveAsync(url: string, signal: AbortSignal, onProgress: (size: number) => void): Promise<IDownload> {
    const response = await fetch(url, { signal }).catch(throwNetworkError);
    // Capacitor on iOS serves an app's own media files with status 0.
    if (!response.ok && response.status !== 0) {
        throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    }
    onProgress(Number(response.headers.get("content-length")));
    // React Native's responses have content but no `body`.
    const content = response.body ? new Response(response.body.pipeThrough(countBytes(onProgress))) : response;
    const bytes = await content.arrayBuffer().catch(throwNetworkError);
    onProgress(bytes.byteLength);
    return { bytes, url: response.url || url, contentType: response.headers.get("content-type") ?? "" };
}

/** Compressed and chunked replies do not state their size, so it is counted as they arrive. */
function countBytes(onProgress: (size: number) => void): TransformStream<Uint8Array, Uint8Array> {
    let size = 0;
    return new TransformStream({
        transform(chunk, stream) {
            onProgress((size += chunk.length));
            stream.enqueue(chunk);
        },
    });
}

function throwNetworkError(cause: Error): never {
    throw new Error(`the request failed (${cause.message}). Check the URL, the network and CORS`, { cause });
}
