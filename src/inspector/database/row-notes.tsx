import { Button, MessageBar } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import { titleOf } from "../words.js";
import { useView } from "./fields.js";
import { Line, Note } from "./parts.js";
import { rowAt, type IRowPlace } from "./rows.js";

/** Tells where a built-in row's edits go, and what keeps an edit from being heard. */
export function RowNotes({ place, isBuiltIn }: { place: IRowPlace; isBuiltIn: boolean }): ReactElement {
    const view = useView();
    const { editor } = view;
    const row = rowAt(place);
    const hider = editor.hiderOf(place);
    const explain = ({ database, list, id, takesSound }: NonNullable<typeof hider>): string => {
        const title = list === "sounds" ? id : titleOf(rowAt({ database, list, id })!);
        const loss = takesSound ? "This row is not heard" : "This row's particle, decal and gameplay are not used";
        const scope = editor.projectLayers.includes(database) ? "" : " for some behaviors";
        return `${loss}${scope}: "${title}" in ${editor.nameOf(database)} comes first.`;
    };
    return (
        <>
            {hider && (
                <div data-foley="hidden-row">
                    <MessageBar intent="warning" message={explain(hider)} />
                    <Line>
                        <Button label="Go to that row" onClick={() => view.reveal(hider)} />
                    </Line>
                </div>
            )}
            {!row?.clips?.length && !row?.silent && (
                <Note>It has no clips yet, so its volume and pitch change nothing.</Note>
            )}
            {isBuiltIn && <Note>Edits are saved to {editor.nameOf(editor.writable(place.database))}.</Note>}
        </>
    );
}
