import type { Foley, IFoleyDatabaseJson } from "babylon-foley";
import { RowsFromRecordings } from "babylon-foley/inspector";

import type { Report } from "./drop-panel.js";
import { nameSome } from "./loaded-list.js";
import type { IRecording } from "./sort-files.js";

/** Makes a database of recordings by their names, as the Inspector does, and reports where each went. */
export function databaseOf(recordings: IRecording[], foley: Foley, report: Report): IFoleyDatabaseJson {
    const rows = RowsFromRecordings(recordings, foley.databases);
    const hasSurfaces = rows.some(({ row }) => row.surface);
    const json: IFoleyDatabaseJson = {};
    for (const { list, name, row } of rows) {
        const urls = row.clips!.map((clip) => (typeof clip === "string" ? clip : clip.url!));
        const files = nameSome(urls.map((url) => decodeURIComponent(url.split("/").at(-1)!)));
        if (list === "sounds") {
            json.sounds = { ...json.sounds, [name!]: row };
            report(`sound "${name}": ${files}. To hear it in the scene, put step, hit, slide or roll in its name.`);
        } else if (!row.surface && hasSurfaces) {
            report(
                `Left out: ${files}. They would replace every surface's ${list}. Put one, such as wood, in their names.`,
                true,
            );
        } else {
            json[list] = [...(json[list] ?? []), row];
            const keys = [row.state, row.surface ?? "every surface", row.condition].filter(Boolean);
            report(`${list} (${keys.join(", ")}): ${files}.`);
        }
    }
    return json;
}
