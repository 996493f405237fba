import { findMissesAsync, THINGS } from "./things.js";

test.each(Object.keys(THINGS))("a %s sounds as real ones do, with every collider, floor and mass", async (name) => {
    expect(await findMissesAsync(name, 48, "matrix")).toEqual([]);
});
