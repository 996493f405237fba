// Bundles each worker into a string, so that no bundler or server has to know that there is one.
import { writeFileSync } from "node:fs";

import { build } from "esbuild";

for (const folder of ["src/sound/clips", "src/sound/clips/recorded", "src/sound/clips/struck"]) {
    const source = `${folder}/worker-main.ts`;
    const { outputFiles } = await build({
        entryPoints: [source],
        bundle: true,
        minify: true,
        format: "iife",
        target: "es2022",
        write: false,
    });
    writeFileSync(
        `${folder}/worker.generated.ts`,
        `// Generated from ${source} by scripts/embed-worker.js.
export const WORKER_SOURCE: string = ${JSON.stringify(outputFiles[0].text)};
`,
    );
}
