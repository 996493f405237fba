import type { IFoleyQuery } from "../../core/event.js";
import { foldName } from "../../core/names.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { ILookupSnapshot } from "../../diagnostics/snapshots.js";
import type { IFoleyRow } from "../../sound/database/format.js";
import { patched } from "./rows.js";

export type SurfaceQuery = IFoleyQuery & { surface: string };

/**
 * The name that a surface's own rows have. One that no layer knows, such as "concrete", sounds as another only until a
 * row names it. Its rows are therefore for "stone.concrete", which inherits the rest of stone's sounds and settings.
 */
export function rowNameOf(diagnostics: Diagnostics, surface: string): string {
    const name = foldName(surface);
    const soundsAs = diagnostics.lookup({ kind: "step", surface }).surface;
    return soundsAs === name || soundsAs.endsWith(`.${name}`) ? soundsAs : `${soundsAs}.${name}`;
}

/** A row for a surface and a state that gives what `lookup` does. Where that is no sound, it gets a plain recipe. */
export function surfaceRowFor({ kind, state, surface }: SurfaceQuery, lookup: ILookupSnapshot): IFoleyRow {
    const { particle, decal, actions, tags, lift } = lookup.winner?.row ?? {};
    const sound: IFoleyRow = lookup.sound?.row ?? { clips: [{ synth: { model: kind } }] };
    const keys = { state, surface, condition: undefined, striker: undefined };
    // A surface's `recording` plays only for built-in rows, and for those marked `replaces`.
    const replaces = lookup.playsRecording || undefined;
    return patched<IFoleyRow>(
        { ...keys, ...sound },
        { ...keys, replaces, particle, decal, actions, tags, lift: lift ?? sound.lift },
    );
}
