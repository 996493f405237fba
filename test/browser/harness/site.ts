// Builds pages into out/ and serves them on a loopback port.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join, resolve } from "node:path";
import { json } from "node:stream/consumers";

import { build } from "esbuild";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

const havokForPages = {
    name: "Havok for pages",
    setup: (bundler) =>
        bundler.onResolve({ filter: /\/load-havok\.js$/ }, () => ({
            path: resolve("test/support/load-havok.browser.ts"),
        })),
};

/** Builds the playground as `npm run build:playground` does, once for all the tests of a run. Returns its folder. */
export function buildPlayground() {
    const folder = resolve("out/pages/playground");
    const stamp = join(folder, `built-by-${process.pid}-${performance.timeOrigin}`);
    if (existsSync(stamp)) {
        return folder;
    }
    const webpack = "node_modules/webpack/bin/webpack.js";
    execFileSync(process.execPath, [webpack, "--mode=production", "--stats=errors-warnings", "--output-path", folder], {
        stdio: "inherit",
    });
    writeFileSync(stamp, "");
    return folder;
}

/** Bundles one script into a page with a canvas, and returns its folder. Importing a .wasm or .glb gives its URL. */
export async function buildPage(script, name = basename(script, extname(script))) {
    const folder = resolve("out/pages", name);
    rmSync(folder, { recursive: true, force: true });
    await build({
        entryPoints: { page: script },
        outdir: folder,
        bundle: true,
        // In a single file, esbuild leaves some of Babylon's classes uninitialised until a dynamic import runs.
        splitting: true,
        format: "esm",
        // React's development build complains of the Inspector's own components.
        define: { "process.env.NODE_ENV": '"production"' },
        // The Inspector loads these when a button asks for them, and they would triple the build.
        external: ["@babylonjs/gui-editor", "@babylonjs/node-*"],
        loader: { ".wasm": "file", ".glb": "file" },
        plugins: [havokForPages],
    });
    writeFileSync(
        join(folder, "index.html"),
        '<!doctype html><link rel="icon" href="data:,"><canvas></canvas><script type="module" src="page.js"></script>',
    );
    return folder;
}

/** Serves a folder's files. `posted` gives the first JSON that a page posts to /result. */
export async function serve(folder) {
    let onPost;
    const posted = new Promise((resolve) => (onPost = resolve));
    const server = createServer(async (request, response) => {
        if (request.url === "/result") {
            onPost(await json(request));
            response.end();
            return;
        }
        const { pathname } = new URL(request.url, "http://localhost");
        const file = join(folder, pathname === "/" ? "index.html" : decodeURIComponent(pathname));
        try {
            const body = await readFile(file);
            response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
        } catch {
            response.writeHead(404).end();
        }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    return { origin: `http://127.0.0.1:${server.address().port}`, posted, close: () => server.close() };
}
