/** How long a request may go without receiving its headers or more of its body. */
const STALL_SECONDS = 30;
/** Bytes read or copied in one task. Fresh memory can cost several milliseconds a megabyte. */
const BYTES_PER_TASK = 2 ** 21;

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
        let stallTimer: ReturnType<typeof setTimeout> | undefined;

        const release = (): void => {
            clearTimeout(stallTimer);
            signal?.removeEventListener("abort", onAbort);
        };
        // Rejects without waiting for fetch, which a native shell may have replaced with one that ignores signals.
        const fail = (reason: unknown): void => {
            release();
            reject(reason);
            request.abort();
        };
        const onAbort = (): void => fail(signal?.reason);
        const onStall = (): void =>
            fail(new Error(`nothing arrived for ${STALL_SECONDS} s. Check the network, and load it again`));
        const onProgress = (): void => {
            request.signal.throwIfAborted();
            clearTimeout(stallTimer);
            stallTimer = setTimeout(onStall, STALL_SECONDS * 1000);
        };

        signal?.addEventListener("abort", onAbort);
        onProgress();
        receiveAsync(url, request.signal, maxBytes, onProgress).then((download) => {
            release();
            resolve(download);
        }, fail);
    });
}

async function receiveAsync(
    url: string,
    signal: AbortSignal,
    maxBytes: number,
    onProgress: () => void,
): Promise<IDownload> {
    const response = await fetch(url, { signal }).catch(throwNetworkError);
    // Capacitor on iOS serves an app's own media files with status 0.
    if (!response.ok && response.status !== 0) {
        throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
    }
    const checkSize = (size: number): void => {
        if (size > maxBytes) {
            throw new RangeError(`it is larger than ${maxBytes} bytes`);
        }
    };
    checkSize(Number(response.headers.get("content-length")));

    // Compressed and chunked replies do not state their size, so it is counted as they arrive.
    const reader = response.body?.getReader();
    const chunks: Uint8Array[] = [];
    let size = 0;
    let handled = 0;
    // Chunks that have already arrived are read in microtasks, between which no frame is drawn.
    const paceAsync = async ({ length }: Uint8Array): Promise<void> => {
        if ((handled += length) >= BYTES_PER_TASK) {
            handled = 0;
            await nextTaskAsync();
        }
    };
    while (reader) {
        onProgress();
        const { done, value } = await reader.read().catch(throwNetworkError);
        if (done) {
            break;
        }
        checkSize((size += value.length));
        for (let from = 0; from < value.length; from += BYTES_PER_TASK) {
            chunks.push(value.subarray(from, from + BYTES_PER_TASK));
        }
        await paceAsync(value);
    }
    const bytes = new Uint8Array(size);
    // From the end, so that each chunk is let go once it is copied.
    for (let chunk = chunks.pop(); chunk; chunk = chunks.pop()) {
        onProgress();
        bytes.set(chunk, (size -= chunk.length));
        await paceAsync(chunk);
    }
    return {
        bytes: bytes.buffer,
        url: response.url || url,
        contentType: response.headers.get("content-type") ?? "",
    };
}

/** Not a timer: a hidden tab runs those once a second. */
function nextTaskAsync(): Promise<void> {
    return new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        // An open port keeps Node from exiting.
        port1.onmessage = () => resolve(port1.close());
        port2.postMessage(null);
    });
}

function throwNetworkError(cause: Error): never {
    throw new Error(`the request failed (${cause.message}). Check the URL, the network and CORS`, { cause });
}
