import type { IFoleyQuery } from "../../core/event.js";
import { foldName, lineage } from "../../core/names.js";
import { REFERENCE_SIZE } from "../../core/response.js";
import type { IRowRecording } from "./bank-row.js";
import { isBuiltIn } from "./built-in.js";
import type { ILayerClips } from "./clip-sets.js";
import type { Layer } from "./layer.js";
import { clipUrl } from "./load.js";

/**
 * The `recording` of the query's surface, if it takes the place of this row's clips. It leaves the game's own rows
 * alone, and those for a state or a condition: a break, a splash or a hinge is no strike.
 */
export function recordingFor(
    { row, database, clips }: ILayerClips,
    { kind, surface }: IFoleyQuery,
    layers: readonly Layer[],
): IRowRecording | undefined {
    const hasBuiltInSound = isBuiltIn(database) || (row.replaces && clips[0]?.synth);
    const names = hasBuiltInSound && !row.state && !row.condition ? lineage(foldName(surface)) : [];
    for (const name of names) {
        for (const layer of layers) {
            const written = layer.sections.surfaces.get(name)?.recording;
            if (written) {
                const { url, size = REFERENCE_SIZE } = typeof written === "string" ? { url: written } : written;
                return { url: clipUrl(layer.database, url), size, sound: row.striker === "bullet" ? "shot" : kind };
            }
        }
    }
    return undefined;
}
