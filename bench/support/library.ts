// tsx wraps every function to keep its name, which users never pay for: benchmarks load a plain bundle instead.
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

const BUNDLE = new URL("../../out/bench/library.mjs", import.meta.url);

export async function buildLibraryAsync(): Promise<void> {
    await build({
        entryPoints: [fileURLToPath(new URL("../../src/index.ts", import.meta.url))],
        outfile: fileURLToPath(BUNDLE),
        bundle: true,
        packages: "external",
        format: "esm",
        target: "es2022",
    });
}

export function loadLibraryAsync(): Promise<typeof import("../../src/index.js")> {
    return import(BUNDLE.href);
}
