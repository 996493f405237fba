import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Foley, IFoleyClip, IFoleyRow } from "babylon-foley";

import type { IStage } from "../stage.js";
import type { IRecording } from "./shelf.js";

const TABLE_WORDS = Object.entries({ steps: /step|walk/i, slides: /slid|scrap/i, rolls: /roll/i, hits: /hit|impact/i });
/** A recording of steps or hits that is longer than this holds several. */
const LONGEST_TAKE_SECONDS = 3;

export interface IRecordingGroup {
    table: string;
    row: IFoleyRow;
    /** Their names. */
    files: string[];
}

/**
 * Makes a database row of the recordings for each kind and surface. A file's name tells both, or else its folders' do.
 * What names no kind is a hit, and what names no surface plays for any.
 */
export function groupRecordings({ scene }: IStage, foley: Foley, recordings: IRecording[]): IRecordingGroup[] {
    // Foley finds a surface in a node's name.
    const namesake = new TransformNode("", scene);
    const surfaceIn = (name: string): string | null => foley.getSurface(Object.assign(namesake, { name }));
    const tableIn = (name: string): string | undefined => TABLE_WORDS.find(([, words]) => words.test(name))?.[0];

    const groups = new Map<string, IRecordingGroup>();
    for (const { path, seconds } of recordings) {
        const names = path.split("/").reverse();
        const table = names.map(tableIn).find(Boolean) ?? "hits";
        const surface = names.map(surfaceIn).find(Boolean) ?? undefined;
        const clip: IFoleyClip = { url: path.replace(/[%?{}\\]/g, encodeURIComponent) };
        if (seconds > LONGEST_TAKE_SECONDS && (table === "steps" || table === "hits")) {
            clip.slice = "auto";
        }
        const key = `${table} ${surface}`;
        const { row, files = [] } = groups.get(key) ?? {};
        groups.set(key, { table, row: { surface, clips: [...(row?.clips ?? []), clip] }, files: [...files, names[0]] });
    }
    namesake.dispose();
    return [...groups.values()];
}
