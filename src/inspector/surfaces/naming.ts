import type { SurfaceList } from "../../scene/surface-finder.js";
import type { Editor } from "../database/editor.js";

/** Gives an exact name a surface, in the layer that lists it already or else in the user's. Null takes it off the list. */
export function nameSurface(
    editor: Editor,
    { list, name }: { list: SurfaceList; name: string },
    surface: string | null,
): void {
    const layers = editor.projectLayers;
    const holder = layers.find(({ json }) => Object.hasOwn(json[list] ?? {}, name));
    if (!holder && surface === null) {
        return;
    }
    editor.edit(holder ?? layers.at(-1)!, ({ ...json }) => {
        const entries = new Map(Object.entries(json[list] ?? {}));
        if (surface === null) {
            entries.delete(name);
        } else {
            entries.set(name, surface);
        }
        json[list] = Object.fromEntries(entries);
        if (entries.size === 0) {
            delete json[list];
        }
        return json;
    });
}
