import { BUILT_IN_JSON } from "./built-in.generated.js";
import type { FoleyDatabase } from "./database.js";
import { JsonDatabase } from "./json-database.js";

/** A copy of its own for each caller, so that editing one scene's sounds leaves another's alone. */
export function createBuiltInDatabase(): FoleyDatabase {
    return new JsonDatabase(BUILT_IN_JSON);
}
