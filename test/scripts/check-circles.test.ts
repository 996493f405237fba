import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve, sep } from "node:path";

/** Checks a.ts, which imports parts/b.tsx, which imports c.ts, whose text is given. */
function check(text) {
    const cwd = mkdtempSync(join(tmpdir(), "foley-circles-"));
    mkdirSync(join(cwd, "parts"));
    writeFileSync(join(cwd, "a.ts"), 'import { b } from "./parts/b.js";\nimport { c } from "./c.js";');
    writeFileSync(join(cwd, "parts/b.tsx"), 'import { c } from "../c.js";');
    writeFileSync(join(cwd, "c.ts"), text);
    const { status, stderr } = spawnSync(process.execPath, [resolve("scripts/check-circles.js"), "."], { cwd });
    rmSync(cwd, { recursive: true });
    return { status, message: String(stderr).replaceAll(sep, "/") };
}

test.each([
    'import { a } from "./a.js";',
    'import type { A } from "./a.js";',
    'export type { A } from "./a.js";',
    'const a = await import("./a.js");',
])("a circle closed by %s fails, and is named", (text) => {
    expect(check(text)).toEqual({ status: 1, message: expect.stringContaining("a.ts -> parts/b.tsx -> c.ts -> a.ts") });
});

test("a file imported by two others, a package and a comment are no circle", () => {
    expect(check('import "a";\n// import { a } from "./a.js";')).toEqual({ status: 0, message: "" });
});
