import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { FoleyDatabase } from "../../src/index.js";
import { blocksOf, PAGES } from "./pages.js";

test("every example of a database is a valid one", () => {
    const databases = PAGES.flatMap((page) => blocksOf(page, "jsonc?")).filter((code) => code.startsWith("{"));
    expect(databases.length).toBeGreaterThan(5);
    databases.forEach((text) => expect(() => new FoleyDatabase(text)).not.toThrow());
});

test("every link leads to a file", () => {
    const links = PAGES.flatMap((page) =>
        [...readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)#]+)/g)].map(([, to]) => join(dirname(page), to)),
    );
    expect(links.length).toBeGreaterThan(20);
    expect(links.filter((link) => !existsSync(link))).toEqual([]);
});
