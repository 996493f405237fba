// An empty project outside the checkout, with the package installed and the README's first example as its game.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import ts from "typescript";

const BABYLON = ["@babylonjs/core", "@babylonjs/havok", "@babylonjs/loaders", "babylonjs-gltf2interface"];
const VITE = "vite@8.4.5";
const COUNT_TAKES = readFileSync("test/package/script-tag/count-takes.js", "utf8");
const page = (script) =>
    `<!doctype html><link rel="icon" href="data:,"><script>${COUNT_TAKES}</script><script type="module" src="${script}"></script>`;

export const run = (cwd, command, ...parameters) => execFileSync(command, parameters, { cwd, encoding: "utf8" });

export class Project {
    folder = mkdtempSync(join(tmpdir(), "babylon-foley-"));
    example = /```ts\n(.*?)```/s.exec(readFileSync("README.md", "utf8"))[1];

    /** `source` is what a user gives `npm install`. */
    install(source) {
        const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
        const babylon = BABYLON.map((name) => `${name}@${devDependencies[name]}`);
        const imports = { "#files": { node: "./files.node.js", default: "./files.browser.js" } };
        this.write("package.json", JSON.stringify({ private: true, type: "module", imports }));
        run(this.folder, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", source, VITE, ...babylon);
        cpSync("test/package/game", this.folder, { recursive: true });
        copyFileSync("assets/character.glb", this.path("character.glb"));
        this.write(
            "main.js",
            `import { animationGroups, controller, crate, hero, play, scene } from "./game.js";
            ${this.example}
            globalThis.gameEvents = play(foley, 4.25);`,
        );
    }

    path(...parts) {
        return join(this.folder, ...parts);
    }

    write(name, text) {
        writeFileSync(this.path(name), text);
    }

    /** Returns the game's events. */
    runInNode() {
        this.write(
            "node.js",
            `import { writeFileSync } from "node:fs";
            import "./main.js";
            writeFileSync("events.json", JSON.stringify(gameEvents));`,
        );
        this.#node("node.js");
        return JSON.parse(readFileSync(this.path("events.json"), "utf8"));
    }

    /** Each of these builds returns the folder of a site. The bundlers shake trees, but do not minify, for speed. */
    buildWithWebpack() {
        const options = ["--mode=production", "--no-optimization-minimize", "--stats=errors-only"];
        this.#node(resolve("node_modules/webpack/bin/webpack.js"), "./main.js", ...options, "--output-path", "webpack");
        this.write("webpack/index.html", page("main.js").replace('type="module"', "defer"));
        return this.path("webpack");
    }

    buildWithVite() {
        this.write("index.html", page("./main.js"));
        this.#node("node_modules/vite/bin/vite.js", "build", "--minify=false", "--logLevel=error", "--outDir=vite");
        return this.path("vite");
    }

    /** Starts Vite's development server on a loopback port, and returns its `origin` and a way to `close` it. */
    async serveWithViteAsync() {
        this.write("index.html", page("./main.js"));
        this.write(
            "serve.js",
            `import { createServer } from "vite";
            const server = await createServer({
                logLevel: "error",
                server: { host: "127.0.0.1", port: 0 },
                // The sites that other tests build here are not part of the game.
                // Havok finds its .wasm file only beside its own script.
                optimizeDeps: { entries: ["index.html"], exclude: ["@babylonjs/havok"] },
            });
            await server.listen();
            process.send(server.httpServer.address().port);`,
        );
        const child = spawn(process.execPath, ["serve.js"], { cwd: this.folder, stdio: [0, 1, 2, "ipc"] });
        const [port] = await once(child, "message");
        return { origin: `http://127.0.0.1:${port}`, close: () => child.kill() };
    }

    buildWithScriptTags() {
        cpSync("test/package/script-tag", this.path("script-tag"), { recursive: true });
        cpSync(this.path("node_modules/@babylonjs/havok/lib/umd"), this.path("script-tag"), { recursive: true });
        copyFileSync("node_modules/babylonjs/babylon.js", this.path("script-tag/babylon.js"));
        copyFileSync(
            this.path("node_modules/babylon-foley/dist/babylon.foley.js"),
            this.path("script-tag/babylon.foley.js"),
        );
        return this.path("script-tag");
    }

    /** The errors in `code` and in every declaration of the package that it reaches. Babylon's own are not checked. */
    typeErrors(code, options) {
        this.write("typed.ts", code);
        const compilerOptions = { ...options, target: "es2022", strict: true, types: [] };
        const program = ts.createProgram(
            [this.path("typed.ts")],
            ts.convertCompilerOptionsFromJson(compilerOptions, this.folder).options,
        );
        return program
            .getSourceFiles()
            .filter(({ fileName }) => /\/typed\.ts$|\/node_modules\/babylon-foley\/dist\//.test(fileName))
            .flatMap((file) => program.getSemanticDiagnostics(file))
            .map(({ file, messageText }) => `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, " ")}`);
    }

    remove() {
        rmSync(this.folder, { recursive: true, force: true });
    }

    #node(...parameters) {
        run(this.folder, process.execPath, ...parameters);
    }
}
