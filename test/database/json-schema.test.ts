import { readFileSync } from "node:fs";

import { createJsonSchema, SCHEMA_FILE } from "../../scripts/write-schema.js";
import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { FoleyDatabase } from "../../src/sound/database/database.js";

test("the shipped JSON Schema is up to date (if not, run `npx tsx scripts/write-schema.ts`)", () => {
    expect(JSON.parse(readFileSync(SCHEMA_FILE, "utf8"))).toEqual(createJsonSchema());
});

test("the built-in database is valid, and each caller gets a copy of its own", () => {
    const [edited, other] = [createBuiltInDatabase(), createBuiltInDatabase()];
    const before = other.json;
    edited.update({ hits: [{ silent: true }] });
    expect(createBuiltInDatabase().json).toEqual(before);
    expect(other.json).toBe(before);
});

test("every example file in the reference loads", () => {
    const examples = [...readFileSync("docs/database.md", "utf8").matchAll(/```jsonc\n([^]*?)```/g)];
    expect(examples.length).toBeGreaterThan(0);
    examples.forEach(([, text]) => expect(new FoleyDatabase(text).serialize()).toBe(text));
});
