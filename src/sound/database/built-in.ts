import { BUILT_IN_JSON } from "./built-in.generated.js";
import { FoleyDatabase } from "./database.js";

const copies = new WeakSet<FoleyDatabase>();

/** A copy of its own for each caller, so that editing one scene's sounds leaves another's alone. */
export function createBuiltInDatabase(): FoleyDatabase {
    const database = new FoleyDatabase(BUILT_IN_JSON);
    copies.add(database);
    return database;
}

export function isBuiltIn(database: FoleyDatabase): boolean {
    return copies.has(database);
}
