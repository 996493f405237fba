// Bundles the built main entry into one classic script, which takes Babylon from the global `BABYLON`.
import { readFileSync } from "node:fs";

import { build } from "esbuild";

const LICENSES = {
    "babylon-foley": "LICENSE",
    "jsonc-parser": "node_modules/jsonc-parser/LICENSE.md",
    valibot: "node_modules/valibot/LICENSE.md",
};

const GLOBAL_BABYLON = `
    if (!globalThis.BABYLON?.Scene) {
        throw new Error("Load babylon.js before babylon.foley.js.");
    }
    module.exports = globalThis.BABYLON;`;

const globalBabylon = {
    name: "global-babylon",
    setup(builder) {
        builder.onResolve({ filter: /^@babylonjs\/core\// }, () => ({ path: "BABYLON", namespace: "global" }));
        builder.onLoad({ filter: /./, namespace: "global" }, () => ({ contents: GLOBAL_BABYLON }));
    },
};

const notices = Object.entries(LICENSES).map(([name, path]) => `${name}\n${readFileSync(path, "utf8").trim()}`);

await build({
    entryPoints: ["dist/index.js"],
    outfile: "dist/babylon.foley.js",
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    globalName: "BABYLON.Foley",
    footer: { js: `/*!\n${notices.join("\n\n")}\n*/` },
    plugins: [globalBabylon],
});
