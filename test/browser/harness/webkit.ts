// WebKitGTK through WebDriver, with a display and a sound server of its own. `.ci/run` lists the Debian packages.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "./site.js";

const PATIENCE_MS = 90_000;

async function findFreePortAsync() {
    const probe = createServer();
    await once(probe.listen(0, "127.0.0.1"), "listening");
    const { port } = probe.address();
    await once(probe.close(), "close");
    return port;
}

/** Asks until the answer is truthy, and returns it. */
async function pollAsync(ask, awaited) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(50)) {
        const answer = await ask();
        if (answer) {
            return answer;
        }
    }
    throw new Error(`Never came true: ${awaited}`);
}

/** One built page, open in its own WebKit. Its methods are those of `Visit`. */
export class WebKitVisit {
    #home = mkdtempSync(join(tmpdir(), "foley-webkit-"));
    #env = {
        ...process.env,
        HOME: this.#home,
        XDG_RUNTIME_DIR: this.#home,
        PULSE_SERVER: `unix:${this.#home}/sound`,
        LIBGL_ALWAYS_SOFTWARE: "1",
        NO_AT_BRIDGE: "1",
    };
    #programs = [];
    #server;
    /** The driver's URL, and later its session's. */
    #url;

    static async open(folder) {
        const visit = new WebKitVisit();
        try {
            await visit.#openAsync(folder);
            return visit;
        } catch (error) {
            await visit.close();
            throw error;
        }
    }

    evaluate(inPage, ...parameters) {
        return this.#askAsync("/execute/sync", { script: `return (${inPage})(...arguments);`, args: parameters });
    }

    until(inPage, ...parameters) {
        return pollAsync(() => this.evaluate(inPage, ...parameters), inPage);
    }

    async click(x, y) {
        const actions = [
            { type: "pointerMove", x, y },
            { type: "pointerDown", button: 0 },
            { type: "pointerUp", button: 0 },
        ];
        await this.#askAsync("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    }

    async close() {
        for (const program of this.#programs.reverse()) {
            if (program.exitCode === null && program.signalCode === null) {
                // The whole group, which holds the browser's own processes.
                process.kill(-program.pid);
                await once(program, "exit");
            }
        }
        this.#server?.close();
        rmSync(this.#home, { recursive: true, force: true, maxRetries: 10 });
    }

    async #openAsync(folder) {
        this.#server = await serve(folder);
        const display = await this.#startAsync("Xvfb", "-displayfd", "1", "-nolisten", "tcp");
        const [number] = await once(display.stdout, "data");
        this.#env.DISPLAY = `:${parseInt(number)}`;
        // WebKit's audio context does not run without a sound card.
        const modules = ["module-null-sink", `module-native-protocol-unix socket=${this.#home}/sound`];
        await this.#startAsync("pulseaudio", "-n", "--exit-idle-time=-1", ...modules.map((name) => `--load=${name}`));

        const port = await findFreePortAsync();
        (await this.#startAsync("dbus-run-session", "WebKitWebDriver", `--port=${port}`)).stdout.resume();
        this.#url = `http://127.0.0.1:${port}`;
        await pollAsync(() => fetch(`${this.#url}/status`).catch(() => null), "WebKitWebDriver listens");
        const alwaysMatch = { timeouts: { script: PATIENCE_MS } };
        const { sessionId } = await this.#askAsync("/session", { capabilities: { alwaysMatch } });
        this.#url += `/session/${sessionId}`;
        await this.#askAsync("/url", { url: this.#server.origin });
    }

    async #startAsync(command, ...parameters) {
        const stdio = ["ignore", "pipe", "ignore"];
        const program = spawn(command, parameters, { env: this.#env, stdio, detached: true });
        await once(program, "spawn");
        this.#programs.push(program);
        return program;
    }

    async #askAsync(path, body) {
        const response = await fetch(this.#url + path, { method: "POST", body: JSON.stringify(body) });
        const { value } = await response.json();
        if (!response.ok) {
            throw new Error(`WebKit: ${value.error}: ${value.message}`);
        }
        return value;
    }
}
