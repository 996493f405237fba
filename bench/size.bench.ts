// What the main entry adds to a game's bundle: its dependencies and built-in database, but none of Babylon.
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import type { IRow } from "./support/rows.js";

export async function measureAsync(): Promise<IRow[]> {
    return [
        { name: "The whole entry, minified and gzipped, kB", figure: await kilobytesAsync("*"), atMost: 110 },
        {
            name: "Without FootstepBehavior, kB",
            figure: await kilobytesAsync("{ CreateFoleyAsync, SetSurface }", ["*/footstep-behavior.js"]),
        },
    ];
}

/** In one file, so the effects count, though a game fetches them only when it first shows one. */
async function kilobytesAsync(imported: string, unfetched: string[] = []): Promise<number> {
    const { outputFiles } = await build({
        stdin: { contents: `export ${imported} from "./src/index.js";`, resolveDir: "." },
        external: ["@babylonjs/*", ...unfetched],
        bundle: true,
        minify: true,
        format: "esm",
        target: "es2022",
        write: false,
    });
    return gzipSync(outputFiles[0].contents).length / 1000;
}
