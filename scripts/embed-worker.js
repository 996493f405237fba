// Bundles the worker into a string, so that no bundler or server has to know that there is one.
import { writeFileSync } from "node:fs";

import { build } from "esbuild";

const SOURCE = "src/sound/clips/worker-main.ts";

const { outputFiles } = await build({
    entryPoints: [SOURCE],
    bundle: true,
    minify: true,
    format: "iife",
    target: "es2022",
    write: false,
});

writeFileSync(
    "src/sound/clips/worker.generated.ts",
    `// Generated from ${SOURCE} by scripts/embed-worker.js.
export const WORKER_SOURCE: string = ${JSON.stringify(outputFiles[0].text)};
`,
);
