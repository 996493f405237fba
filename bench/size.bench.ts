// What the main entry adds to a game's bundle: its dependencies and built-in database, but none of Babylon.
import { gzipSync } from "node:zlib";

import { fetchedAsync, type IChunk, wholeEntryAsync } from "../test/support/bundle.js";
import type { IRow } from "./support/rows.js";

export async function measureAsync(): Promise<IRow[]> {
    const game = await fetchedAsync("CreateFoleyAsync", "FootstepBehavior", "SetSurface");
    return [
        { name: "The whole entry, minified and gzipped, kB", figure: kilobytes(await wholeEntryAsync()), atMost: 180 },
        { name: "Fetched by a game with props and footsteps, kB", figure: kilobytes(game), atMost: 135 },
    ];
}

/** Each chunk is compressed alone, as a server sends it. */
function kilobytes(chunks: readonly IChunk[]): number {
    return chunks.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0) / 1000;
}
