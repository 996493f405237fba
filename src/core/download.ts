/** How long a request may go without receiving its headers or more of its body. */
const STALL_SECONDS = 30;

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
    const statedSize = Number(response.headers.get("content-length")) || 0;
    checkSize(statedSize);

    // Compressed and chunked replies do not state their size, so it is counted as they arrive.
    const reader = response.body?.getReader();
    // Filled chunk by chunk: joining a large file at the end would hold the main thread.
    let bytes = new Uint8Array(statedSize);
    let size = 0;
    while (reader) {
        onProgress();
        const { done, value } = await reader.read().catch(throwNetworkError);
        if (done) {
            break;
        }
        checkSize(size + value.length);
        if (size + value.length > bytes.length) {
            const larger = new Uint8Array(2 * (size + value.length));
            larger.set(bytes);
            bytes = larger;
        }
        bytes.set(value, size);
        size += value.length;
    }
    return {
        bytes: size === bytes.length ? bytes.buffer : bytes.buffer.slice(0, size),
        url: response.url || url,
        contentType: response.headers.get("content-type") ?? "",
    };
}

function throwNetworkError(cause: Error): never {
    throw new Error(`the request failed (${cause.message}). Check the URL, the network and CORS`, { cause });
}
