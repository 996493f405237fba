// Bundles the main entry with esbuild as a game would, leaving Babylon out.
import { resolve } from "node:path";

import { build, type Metafile } from "esbuild";

export interface IChunk {
    contents: Uint8Array;
    /** The paths of the files that have code in it. */
    sources: string[];
}

/** What every game with audio fetches on demand. */
const WORKER = "src/sound/clips/worker.generated.ts";

/** Everything in one file, so what loads on demand counts too. */
export async function wholeEntryAsync(): Promise<IChunk[]> {
    return bundleAsync("*", false);
}

/** The chunks that a game with these imports fetches while it sets no option and loads no file. */
export async function fetchedAsync(...imports: string[]): Promise<IChunk[]> {
    return bundleAsync(`{ ${imports.join(", ")} }`, true);
}

async function bundleAsync(imported: string, splitting: boolean): Promise<IChunk[]> {
    const { outputFiles, metafile } = await build({
        stdin: { contents: `export ${imported} from "./src/index.js";`, resolveDir: "." },
        external: ["@babylonjs/*"],
        bundle: true,
        splitting,
        minify: true,
        format: "esm",
        target: "es2022",
        outdir: "out",
        metafile: true,
        write: false,
    });
    return fetchedPaths(metafile).map((path) => ({
        contents: outputFiles.find((file) => file.path === resolve(path))!.contents,
        sources: Object.entries(metafile.outputs[path].inputs).flatMap(([source, { bytesInOutput }]) =>
            bytesInOutput > 0 ? source : [],
        ),
    }));
}

/** The game's chunk, the worker's, and all that they import statically. */
function fetchedPaths({ outputs }: Metafile): string[] {
    const paths = new Set(
        Object.keys(outputs).filter((path) => ["<stdin>", WORKER].includes(outputs[path].entryPoint!)),
    );
    for (const path of paths) {
        for (const imported of outputs[path].imports) {
            if (!imported.external && imported.kind === "import-statement") {
                paths.add(imported.path);
            }
        }
    }
    return [...paths];
}
