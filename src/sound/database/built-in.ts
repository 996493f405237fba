import { BUILT_IN_JSON } from "./built-in.generated.js";
import { FoleyDatabase } from "./database.js";

/** A copy of its own for each caller, so that editing one scene's sounds leaves another's alone. */
export function createBuiltInDatabase(): FoleyDatabase {
    return new FoleyDatabase(BUILT_IN_JSON);
}
