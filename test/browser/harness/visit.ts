import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { Recording } from "./recording.js";
import { serve } from "./site.js";

const PATIENCE_MS = 90_000;
const FLAGS = [
    "--autoplay-policy=document-user-activation-required",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-sync",
];

function findChromium() {
    const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
        process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
    );
    const path = process.env.CHROME_BIN || onPath.find((candidate) => existsSync(candidate));
    if (!path) {
        throw new Error("No Chromium on PATH. Install it, or set CHROME_BIN to its executable.");
    }
    return path;
}

/** One built page, open in its own Chromium, with its sound being recorded. */
export class Visit {
    /** Playwright's page: for the mouse, the keyboard and screenshots. */
    page;
    /** Console errors and uncaught exceptions. */
    errors = [];
    /** URLs asked of any other origin. They are refused. */
    foreignRequests = [];
    #server;
    #browser;
    #devTools;

    /** `site` is a folder to serve, or a running server with an `origin` and a `close`. */
    static async open(
        site,
        { query = "", isRecorded = true, viewport = { width: 320, height: 200 }, hasTouch = false } = {},
    ) {
        const visit = new Visit();
        visit.#browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
        visit.#server = typeof site === "string" ? await serve(site) : site;
        const { origin } = visit.#server;
        const page = (visit.page = await visit.#browser.newPage({ viewport, hasTouch }));
        page.setDefaultTimeout(PATIENCE_MS);
        page.on("console", (message) => message.type() === "error" && visit.errors.push(message.text()));
        page.on("pageerror", (error) => visit.errors.push(error.stack));
        await page.route(
            (url) => url.origin !== origin,
            (route) => {
                visit.foreignRequests.push(route.request().url());
                return route.abort();
            },
        );
        if (isRecorded) {
            await page.addInitScript({ path: fileURLToPath(new URL("tap.js", import.meta.url)) });
        }
        visit.#devTools = await page.context().newCDPSession(page);
        await page.goto(`${origin}/${query}`);
        return visit;
    }

    /** Runs a function in the page. Playwright's own `evaluate` counts as a user's gesture, and would unlock audio. */
    async evaluate(inPage, ...parameters) {
        const { result, exceptionDetails } = await this.#devTools.send("Runtime.evaluate", {
            expression: `(${inPage})(...${JSON.stringify(parameters)})`,
            awaitPromise: true,
            returnByValue: true,
        });
        if (exceptionDetails) {
            throw new Error(exceptionDetails.exception.description);
        }
        return result.value;
    }

    /** Waits for a function in the page to give something truthy, and returns that. A page error ends the wait. */
    async until(inPage, ...parameters) {
        const deadline = Date.now() + PATIENCE_MS;
        while (this.errors.length === 0 && Date.now() < deadline) {
            const value = await this.evaluate(inPage, ...parameters);
            if (value) {
                return value;
            }
            await sleep(50);
        }
        throw new Error([`Never came true: ${inPage}`, ...this.errors].join("\n"));
    }

    async click(x, y) {
        await this.page.mouse.click(x, y);
    }

    /** Drops files or folders from the disk on the middle of the page, as the desktop does. */
    async drop(...files) {
        const { width, height } = this.page.viewportSize();
        await this.dropAt({ x: width / 2, y: height / 2 }, ...files);
    }

    async dropAt({ x, y }, ...files) {
        const data = { items: [], files, dragOperationsMask: 1 };
        for (const type of ["dragEnter", "dragOver", "drop"]) {
            await this.#devTools.send("Input.dispatchDragEvent", { type, x, y, data });
        }
    }

    /** Presses, moves, releases and moves on, with no wait in between: as a busy page gets a quick drag. */
    async flick(from, to, away) {
        const held = { button: "left", buttons: 1, clickCount: 1 };
        const events = [
            { type: "mousePressed", ...from, ...held },
            { type: "mouseMoved", ...to, ...held },
            { type: "mouseReleased", ...to, ...held, buttons: 0 },
            { type: "mouseMoved", ...away },
        ];
        await Promise.all(events.map((event) => this.#devTools.send("Input.dispatchMouseEvent", event)));
    }

    /** Presses the key at the place `code`, on a layout that has the letter `key` there. */
    async pressKey(code, key, { isControlHeld = false } = {}) {
        const modifiers = isControlHeld ? 2 : 0;
        for (const type of ["keyDown", "keyUp"]) {
            await this.#devTools.send("Input.dispatchKeyEvent", { type, code, key, modifiers });
        }
    }

    /** Sends `touchStart`, `touchMove` or `touchEnd`, with the fingers that are then on the screen. */
    async touch(type, ...touchPoints) {
        await this.#devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    }

    /** Waits until the output has been silent for `seconds` from now on, and returns the time recorded up to. */
    async untilSilent(seconds) {
        const now = await this.evaluate(() => window.audioTap.context.currentTime);
        return this.until(
            (from, length) => {
                const { recordedUntil, lastSoundAt } = window.audioTap;
                return recordedUntil > Math.max(from, lastSoundAt) + length && recordedUntil;
            },
            now,
            seconds,
        );
    }

    /** All that has reached the destination so far. */
    async recording() {
        const [sampleRate, ...channels] = await this.evaluate(() => {
            const { context, recordedUntil, read } = window.audioTap;
            const length = Math.round(recordedUntil * context.sampleRate);
            return [context.sampleRate, read(0, length), read(1, length)];
        });
        const decode = (text) => new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
        return new Recording(sampleRate, ...channels.map(decode));
    }

    /** Returns the errors and foreign requests so far, and forgets them: the next test starts clean. */
    takeProblems() {
        return [...this.errors.splice(0), ...this.foreignRequests.splice(0)];
    }

    async close() {
        await this.#browser.close();
        this.#server.close();
    }
}
