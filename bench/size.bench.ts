// What the whole main entry adds to a game's bundle: its dependencies and built-in database, but none of Babylon.
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import type { IRow } from "./support/rows.js";

export async function measureAsync(): Promise<IRow[]> {
    const { outputFiles } = await build({
        entryPoints: ["src/index.ts"],
        external: ["@babylonjs/*"],
        bundle: true,
        minify: true,
        format: "esm",
        target: "es2022",
        write: false,
    });
    return [{ name: "Minified and gzipped, kB", figure: gzipSync(outputFiles[0].contents).length / 1000, atMost: 60 }];
}
