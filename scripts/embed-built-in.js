// Turns the built-in database into a module, so that no bundler or runtime has to know how to import JSON.
import { readFileSync, writeFileSync } from "node:fs";

import { parse, printParseErrorCode } from "jsonc-parser";

const SOURCE = "assets/built-in.foley.json";

const errors = [];
const json = parse(readFileSync(SOURCE, "utf8"), errors, { allowTrailingComma: true });
if (errors.length > 0) {
    throw new Error(`${SOURCE}: ${printParseErrorCode(errors[0].error)} at character ${errors[0].offset}`);
}
delete json.$schema;

writeFileSync(
    "src/sound/database/built-in.generated.ts",
    `// Generated from ${SOURCE} by scripts/embed-built-in.js.
import type { IFoleyDatabaseJson } from "./format.js";

export const BUILT_IN_JSON: IFoleyDatabaseJson = ${JSON.stringify(json)};
`,
);
