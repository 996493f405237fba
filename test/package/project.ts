// An empty project outside the checkout, with the package installed and the README's first example as its game.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";

import { build } from "esbuild";
import ts from "typescript";

const BABYLON = ["@babylonjs/core", "@babylonjs/loaders", "babylonjs-gltf2interface"];
const VITE = "vite@8.4.5";
/** Babylon's glTF loader for script tags, which brings the `babylon.js` of its version. */
const LOADERS = "babylonjs-loaders@9.28.0";
const INSTALL = ["install", "--prefer-offline", "--no-audit", "--no-fund"];
const WATCHERS = ["test/package/script-tag/count-takes.js", "test/browser/harness/tap.js"];

/** Someone else's character if FOLEY_DATA is set, else the project's own. `clip` has two steps in a cycle. */
export const CHARACTER = process.env.FOLEY_DATA
    ? { file: join(process.env.FOLEY_DATA, "more-characters/characters/kaykit/Knight.glb"), clip: "Walking_A" }
    : { file: "assets/character.glb", clip: "walk" };

const page = (module, scripts = []) =>
    [
        '<!doctype html><link rel="icon" href="data:,">',
        ...WATCHERS.map((path) => `<script>${readFileSync(path, "utf8")}</script>`),
        ...scripts.map((script) => `<script src="${script}"></script>`),
        `<script type="module" src="${module}"></script>`,
    ].join("\n");

/** Rewrites a module as a user of script tags would: its imports become globals. */
const withGlobals = (code) =>
    code
        .replace(/^import ({.*}) from "babylon-foley";/gm, "const $1 = BABYLON.Foley;")
        .replace(/^import ({.*}) from "@babylonjs\/.*";/gm, "const $1 = BABYLON;")
        .replace(/^import .*"@babylonjs\/.*";/gm, "")
        .replace('"#files"', '"./files.browser.js"');

export const run = (cwd, command, ...parameters) => execFileSync(command, parameters, { cwd, encoding: "utf8" });

export class Project {
    folder = mkdtempSync(join(tmpdir(), "babylon-foley-"));
    example = /```ts\n(.*?)```/s.exec(readFileSync("README.md", "utf8"))[1];

    /** `source` is what a user gives `npm install`. */
    install(source) {
        const { devDependencies } = JSON.parse(readFileSync("package.json", "utf8"));
        // The newest of each package up to this, as they are not all published at once.
        const version = process.env.BABYLON_VERSION ?? devDependencies["@babylonjs/core"];
        const havok = `@babylonjs/havok@${devDependencies["@babylonjs/havok"]}`;
        const babylon = [havok, ...BABYLON.map((name) => `${name}@<=${version}`)];
        const imports = { "#files": { node: "./files.node.js", default: "./files.browser.js" } };
        this.write("package.json", JSON.stringify({ private: true, type: "module", imports }));
        run(this.folder, "npm", ...INSTALL, source, VITE, ...babylon);
        run(this.folder, "npm", ...INSTALL, "--prefix", this.path("umd"), LOADERS);
        cpSync("test/package/game", this.folder, { recursive: true });
        this.write("character.glb", readFileSync(CHARACTER.file));
        this.write(
            "main.js",
            `import { actsOf, animationGroups, controller, crate, hero, scene } from "./game.js";
${this.example}
            globalThis.game = actsOf(foley);`,
        );
    }

    path(...parts) {
        return join(this.folder, ...parts);
    }

    write(name, text) {
        writeFileSync(this.path(name), text);
    }

    /** Returns the events of the drop, and of a walk of so many cycles. */
    runInNode(cycles) {
        this.write(
            "node.js",
            `import { writeFileSync } from "node:fs";
            import "./main.js";
            const events = [await game.dropAsync(), await game.walkAsync("${CHARACTER.clip}", ${cycles})];
            writeFileSync("events.json", JSON.stringify(events));`,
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

    async buildWithEsbuildAsync({ splitting }) {
        const outdir = this.path(splitting ? "esbuild-chunks" : "esbuild-one-file");
        await build({ entryPoints: [this.path("main.js")], outdir, bundle: true, format: "esm", splitting });
        // esbuild does not follow `new URL(..., import.meta.url)`.
        this.#copy(outdir, "character.glb", "node_modules/@babylonjs/havok/lib/esm/HavokPhysics.wasm");
        writeFileSync(join(outdir, "index.html"), page("main.js"));
        return outdir;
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

    /** The site has the example as its index, and `effects.html`. */
    buildWithScriptTags() {
        const folder = this.path("script-tag");
        const scripts = [
            "umd/node_modules/babylonjs/babylon.js",
            "umd/node_modules/babylonjs-loaders/babylon.glTF2FileLoader.js",
            "node_modules/@babylonjs/havok/lib/umd/HavokPhysics_umd.js",
            "node_modules/babylon-foley/dist/babylon.foley.js",
        ];
        const wasm = "node_modules/@babylonjs/havok/lib/umd/HavokPhysics.wasm";
        cpSync("test/package/script-tag", folder, { recursive: true });
        this.#copy(folder, ...scripts, wasm, "character.glb", "files.browser.js");
        for (const name of ["main.js", "game.js"]) {
            writeFileSync(join(folder, name), withGlobals(readFileSync(this.path(name), "utf8")));
        }
        const names = scripts.map((path) => basename(path));
        writeFileSync(join(folder, "index.html"), page("main.js", names));
        return folder;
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

    #copy(folder, ...paths) {
        paths.forEach((path) => copyFileSync(this.path(path), join(folder, basename(path))));
    }

    #node(...parameters) {
        run(this.folder, process.execPath, ...parameters);
    }
}
