import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";

/** Checks a.ts, which imports parts/b.tsx, which imports c.ts, whose text is given. */
function check(text) {
    return checkFiles({
        "a.ts": 'import { b } from "./parts/b.js";\nimport { c } from "./c.js";',
        "parts/b.tsx": 'import { c } from "../c.js";',
        "c.ts": text,
    });
}

function checkFiles(files) {
    const cwd = mkdtempSync(join(tmpdir(), "foley-circles-"));
    for (const [path, text] of Object.entries(files)) {
        mkdirSync(join(cwd, dirname(path)), { recursive: true });
        writeFileSync(join(cwd, path), text);
    }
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

test("two folders that import each other fail, though no two of their files do", () => {
    const oneWay = { "top/a/1.ts": 'import "../b/deep/1.js";', "top/a/2.ts": "", "top/b/deep/1.ts": "" };
    expect(checkFiles(oneWay).status).toBe(0);
    expect(checkFiles({ ...oneWay, "top/b/2.ts": 'import "../a/2.js";' })).toEqual({
        status: 1,
        message: expect.stringContaining("top/a/ -> top/b/ -> top/a/"),
    });
});

test("a file imported by two others, a package and a comment are no circle", () => {
    expect(check('import "a";\n// import { a } from "./a.js";')).toEqual({ status: 0, message: "" });
});
