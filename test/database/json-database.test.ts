import { createBuiltInDatabase } from "../../src/sound/database/built-in.js";
import { toDatabaseAsync } from "../../src/sound/database/load.js";
import { FoleyDatabase } from "../../src/index.js";

test.each([
    ["the built-in database", async () => createBuiltInDatabase()],
    ["a database given as JSON", () => toDatabaseAsync({ hits: [] })],
])("%s is a FoleyDatabase, which refuses a bad edit at once and writes a good one", async (_, make) => {
    class Own extends FoleyDatabase {}
    const database = await make();
    expect([database instanceof FoleyDatabase, database instanceof Own]).toEqual([true, false]);
    expect([new Own({}) instanceof Own, database.json instanceof FoleyDatabase]).toEqual([true, false]);

    expect(() => database.update({ hit: [] } as never)).toThrow('did you mean "hits"?');
    database.update({ steps: [] });
    expect(database.serialize()).toBe('{\n    "steps": []\n}\n');
});
