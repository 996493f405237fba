import { foldName } from "../../core/names.js";
import type { FoleyDatabase } from "../../sound/database/database.js";
import { layerOf } from "../../sound/database/layer.js";
import { writtenPath } from "../paths.js";
import { isAudio, type IDroppedFile } from "./dropped-files.js";
import type { Editor } from "./editor.js";
import { refusalOf } from "./local-clips.js";
import type { INotice } from "./view-state.js";

/** Makes one dropped file a surface's `recording`. For the built-in layer, it replaces the recording that is heard. */
export async function dropOnSurfaceAsync(
    editor: Editor,
    layer: FoleyDatabase,
    surface: string,
    files: readonly IDroppedFile[],
): Promise<INotice> {
    const audio = files.some(isAudio) ? files.filter(isAudio) : files;
    if (audio.length > 1) {
        throw new Error("A surface takes one recording, of one strike. Drop several takes on a row instead.");
    }
    const { recordings, undecodable } = await editor.localClips.readAsync(audio);
    if (recordings.length === 0) {
        throw refusalOf(undecodable);
    }
    const hasRecording = (other: FoleyDatabase): boolean =>
        !!layerOf(other).sections.surfaces.get(foldName(surface))?.recording;
    const database = editor.writable((editor.isBuiltIn(layer) && editor.projectLayers.find(hasRecording)) || layer);
    const [recording] = editor.localClips.keep(database, [writtenPath(recordings[0].path)], recordings);
    editor.changeSettings(database, "surfaces", surface, { recording });
    return {
        intent: "success",
        message: `The built-in sounds of ${surface} are now made from ${recordings[0].path}. Export to keep the audio.`,
    };
}
