import { once } from "node:events";
import { createServer } from "node:http";

import { jest } from "@jest/globals";

import { downloadAsync } from "../../src/core/download.js";

const server = createServer();
let url;

beforeAll(async () => {
    await once(server.listen(0, "127.0.0.1"), "listening");
    url = `http://127.0.0.1:${server.address().port}/file`;
});
afterAll(() => server.close().closeAllConnections());
beforeEach(() => jest.useFakeTimers({ doNotFake: ["nextTick", "setImmediate", "queueMicrotask", "performance"] }));
afterEach(() => jest.useRealTimers().restoreAllMocks());

/** Starts a download, and returns once the server holds its request. `outcome` is the result or the error. */
async function startAsync(options = {}) {
    const requested = once(server, "request");
    const outcome = downloadAsync(url, options).catch((error) => error);
    const [, response] = await requested;
    return { outcome, response, closed: once(response, "close") };
}

/** Sends text, and waits until the download has restarted its stall timer. */
async function sendAsync(response, text) {
    const restart = jest.spyOn(globalThis, "clearTimeout");
    response.write(text);
    while (restart.mock.calls.length === 0) {
        await new Promise(setImmediate);
    }
    restart.mockRestore();
}

test("a file arrives with its type, and leaves no timer", async () => {
    const { outcome, response } = await startAsync({ maxBytes: 3 });
    response.writeHead(200, { "content-type": "audio/wav" }).end("abc");
    const { bytes, ...rest } = await outcome;
    expect([...new Uint8Array(bytes)]).toEqual([97, 98, 99]);
    expect(rest).toEqual({ url, contentType: "audio/wav" });
    expect(jest.getTimerCount()).toBe(0);
});

test.each(["headers", "body"])("a request is given up after 30 s without its %s", async (part) => {
    const { outcome, response, closed } = await startAsync();
    if (part === "body") {
        await sendAsync(response, "a");
    }
    jest.advanceTimersByTime(30_000);
    expect((await outcome).message).toContain("nothing arrived for 30 s");
    await closed;
});

test("a slow file that keeps arriving is not given up", async () => {
    const { outcome, response } = await startAsync();
    for (const letter of "slow") {
        jest.advanceTimersByTime(29_999);
        await sendAsync(response, letter);
    }
    response.end();
    expect(new TextDecoder().decode((await outcome).bytes)).toBe("slow");
});

test("aborting rejects with the signal's reason and closes the request", async () => {
    const [controller, reason] = [new AbortController(), new Error("disposed")];
    const { outcome, closed } = await startAsync({ signal: controller.signal });
    controller.abort(reason);
    expect(await outcome).toBe(reason);
    await closed;
    await expect(downloadAsync(url, { signal: controller.signal })).rejects.toBe(reason);
    expect(jest.getTimerCount()).toBe(0);
});

test.each([
    ["stated", { "content-length": 100 }, "a"],
    ["counted", {}, "abcd"],
])("a %s size past maxBytes is refused before the file ends", async (_, headers, text) => {
    const { outcome, response, closed } = await startAsync({ maxBytes: 3 });
    response.writeHead(200, headers).write(text);
    expect(await outcome).toEqual(new RangeError("it is larger than 3 bytes"));
    await closed;
});

test("a connection that drops in the body is an error, not a short file", async () => {
    const { outcome, response } = await startAsync();
    await sendAsync(response, "a");
    response.destroy();
    expect((await outcome).message).toContain("the request failed");
});

test("a reply with status 0 is accepted", async () => {
    const reply = Object.defineProperties(new Response("abc"), { status: { value: 0 }, ok: { value: false } });
    jest.spyOn(globalThis, "fetch").mockResolvedValue(reply);
    expect((await downloadAsync(url)).bytes.byteLength).toBe(3);
});

test("a request that waits its turn is kept while another arrives, and given up 30 s after that", async () => {
    const [slow, queued] = [await startAsync(), await startAsync()];
    for (const letter of "slow") {
        jest.advanceTimersByTime(29_999);
        await sendAsync(slow.response, letter);
    }
    expect(jest.getTimerCount()).toBe(2);
    jest.advanceTimersByTime(30_000);
    expect((await queued.outcome).message).toContain("nothing arrived for 30 s");
});

test("a request that waits behind the game's own files is kept", async () => {
    const queued = await startAsync();
    jest.advanceTimersByTime(29_999);
    const restart = jest.spyOn(globalThis, "clearTimeout");
    server.once("request", (_, response) => response.end("a texture"));
    await (await fetch(url)).text();
    while (restart.mock.calls.length === 0) {
        await new Promise(setImmediate);
    }
    jest.advanceTimersByTime(29_999);
    queued.response.end("abc");
    expect((await queued.outcome).bytes.byteLength).toBe(3);
});

test("a reply with no body stream is read whole, and held to maxBytes", async () => {
    const replyAsync = async () => Object.defineProperty(new Response("abc"), "body", { value: undefined });
    jest.spyOn(globalThis, "fetch").mockImplementation(replyAsync);
    expect(new TextDecoder().decode((await downloadAsync(url)).bytes)).toBe("abc");
    await expect(downloadAsync(url, { maxBytes: 2 })).rejects.toThrow("larger than 2 bytes");
});
