import { Button } from "@babylonjs/inspector";
import { PlayRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import type { IFoleyClip, IFoleyRow } from "../../sound/database/format.js";
import { ClipView } from "./clip-view.js";
import { Fields } from "./controls-view.js";
import { CONTACT_ROW, LEVELS, PLAYBACK, SILENCE, STEP_ROW } from "./controls.js";
import { useView } from "./fields.js";
import { Adder, Group, Line } from "./parts.js";
import { kindOf, patched, summaryOf, type IRowPlace } from "./rows.js";

interface ISoundProps {
    readonly place: IRowPlace;
    readonly row: IFoleyRow;
    set(changes: Partial<IFoleyRow>): void;
}

/** The clips of the row at `place`, or of its lift, and the way to play them. */
export function SoundView({ place, row, set, isLift = false }: ISoundProps & { isLift?: boolean }): ReactElement {
    const view = useView();
    const { database, list } = place;
    const isRow = list !== "sounds" && !isLift;
    const clips = row.clips ?? [];
    const fields = { value: row, set, onRelease: () => view.play(place, { isLift }) };
    const setClip = (at: number, clip: string | IFoleyClip | null): void => {
        const next = clips.flatMap((other, index) => (index === at ? (clip ?? []) : [other]));
        if (next.length === 0 && isRow && view.editor.isBuiltIn(database)) {
            throw new Error("A built-in row keeps its last clip. Switch on Silent, or drop a recording on it.");
        }
        set({ clips: next });
    };
    const addClip = (clip: string | IFoleyClip): void => set({ clips: [...clips, clip] });
    const model = list === "sounds" ? "hit" : kindOf(list);
    return (
        <>
            <Fields<IFoleyRow> controls={{ ...LEVELS, ...(isRow && SILENCE) }} {...fields} />
            {clips.map((written, at) => (
                <ClipView
                    key={at}
                    {...{ database, list, written }}
                    onChange={(clip) => setClip(at, clip)}
                    onPlay={() => view.play(place, { isLift, clipIndex: at })}
                />
            ))}
            <Group title="More" startsOpen={clips.length === 0}>
                <Fields<IFoleyRow>
                    controls={{ ...PLAYBACK, ...(isRow && (list === "steps" ? STEP_ROW : CONTACT_ROW)) }}
                    {...fields}
                />
                <Adder title="Add a clip" placeholder="New clip's path" onAdd={addClip} />
                <Line>
                    <Button label="Add a recipe" onClick={() => view.attempt(() => addClip({ synth: { model } }))} />
                </Line>
            </Group>
        </>
    );
}

/** What a step's row plays when the foot leaves the ground. */
export function LiftView({ place, row: { lift = {} }, set }: ISoundProps): ReactElement {
    const view = useView();
    const hasClips = Boolean(lift.clips?.length);
    const setLift = (changes: Partial<IFoleyRow>): void =>
        set({ lift: changes.clips?.length === 0 ? undefined : patched(lift, changes) });
    return (
        <Group
            title="Lift"
            summary={hasClips ? summaryOf(lift) : "none"}
            buttons={
                hasClips && (
                    <Button
                        appearance="subtle"
                        title="Play lift"
                        icon={PlayRegular}
                        onClick={() => view.play(place, { isLift: true })}
                    />
                )
            }
        >
            <SoundView isLift place={place} row={lift} set={setLift} />
        </Group>
    );
}
