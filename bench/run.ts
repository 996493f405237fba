// `npm run bench` runs every bench/*.bench.ts; `npm run bench -- pile` runs those named.
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";

import { buildLibraryAsync } from "./support/library.js";
import { holds, type IRow } from "./support/rows.js";

const SUFFIX = ".bench.ts";

const known = readdirSync(import.meta.dirname)
    .filter((file) => file.endsWith(SUFFIX))
    .map((file) => file.slice(0, -SUFFIX.length));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0) {
    console.error(`No benchmark is called ${unknown.join(" or ")}. There are: ${known.join(", ")}.`);
    process.exit(2);
}

await buildLibraryAsync();
for (const name of asked.length > 0 ? asked : known) {
    console.log(`\n${name}`);
    const rows = runAlone(name);
    rows.forEach((row) => console.log(format(row)));
    if (!rows.every(holds)) {
        process.exitCode = 1;
    }
}

/** A process of its own keeps one benchmark's heap and compiled code from the next. Rows come back on a fourth pipe. */
function runAlone(name: string): IRow[] {
    const script = `${import.meta.dirname}/support/run-one.ts`;
    const { status, output } = spawnSync(process.execPath, [...process.execArgv, script, `../${name}${SUFFIX}`], {
        stdio: ["ignore", "inherit", "inherit", "pipe"],
        encoding: "utf8",
    });
    return status === 0 ? JSON.parse(output[3]!) : [{ name: "Ran to its end", figure: false }];
}

function format(row: IRow): string {
    const { name, figure, atMost, atLeast } = row;
    const isCheck = typeof figure === "boolean";
    const shown = isCheck ? (figure ? "yes" : "no") : Number.isInteger(figure) ? String(figure) : figure?.toFixed(2);
    const limit = [atLeast === undefined ? "" : `≥ ${atLeast}`, atMost === undefined ? "" : `≤ ${atMost}`].join("");
    const verdict = !holds(row) ? "MISSED" : isCheck || limit ? "ok" : "";
    return `  ${name.padEnd(64)}${String(shown).padStart(9)}  ${limit.padEnd(9)}${verdict}`.trimEnd();
}
