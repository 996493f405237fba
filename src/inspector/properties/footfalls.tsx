import { Button, MessageBar, StringDropdownPropertyLine } from "@babylonjs/inspector";
import { useReducer, useRef, useState, type ReactNode } from "react";

import type { FootstepBehavior } from "../../features/steps/footstep-behavior.js";
import { NumberLine } from "../entry-lines.js";
import type { Edits } from "../history.js";
import { firstSteppingClip, FootfallEditor } from "./footfall-editor.js";
import { Note, Row } from "./parts.js";
import { Timeline, type ITimeline } from "./timeline.js";

/** Picks one of a walker's clips, and edits its footfalls. */
export function Footfalls({ walker, edits }: { walker: FootstepBehavior; edits: Edits }): ReactNode {
    const groups = [...new Set([...walker.groups, ...walker.marks.keys()])];
    const [chosen, choose] = useState(() => firstSteppingClip(walker, groups));
    const [{ index }, select] = useReducer((_: object, next: number | null) => ({ index: next }), { index: null });
    // The frame's field starts afresh for each mark that is picked, without the last one's refusal.
    const [picks, countPick] = useReducer((count: number) => count + 1, 0);
    const timeline = useRef<ITimeline>(null);
    if (groups.length === 0) {
        return <Note>This walker was given no animation clips, so it has no footfalls to mark.</Note>;
    }
    const clip = Math.max(0, groups.indexOf(chosen!));
    const group = groups[clip];
    const editor = new FootfallEditor(walker, group, edits);
    let marks;
    try {
        marks = editor.marks;
    } catch (error) {
        return <MessageBar intent="error" title="No footfalls" message={(error as Error).message} />;
    }
    const mark = index === null ? undefined : marks[index];
    const feet = [...new Set([...walker.feet, ...(mark?.foot ? [mark.foot] : [])])];
    const optionsOf = (items: readonly { name: string }[]): { label: string; value: string }[] =>
        items.map(({ name }, at) => ({ label: name, value: String(at) }));
    return (
        <>
            <div data-foley="clip">
                <StringDropdownPropertyLine
                    label="Clip"
                    options={optionsOf(groups)}
                    value={String(clip)}
                    onChange={(value) => {
                        choose(groups[Number(value)]);
                        select(null);
                    }}
                />
            </div>
            {walker.mode !== "animation" && (
                <MessageBar intent="warning" message="Marks sound only in animation mode." />
            )}
            <Timeline
                key={clip}
                handle={timeline}
                editor={editor}
                selected={index}
                onSelect={(picked) => {
                    select(picked);
                    countPick();
                }}
            />
            {mark && index !== null && (
                <>
                    <NumberLine
                        key={picks}
                        label="Mark's frame"
                        min={group.from}
                        max={group.to}
                        step={0.1}
                        value={mark.frame}
                        onChange={(frame) => select(editor.change(index, { frame: frame! }))}
                    />
                    <StringDropdownPropertyLine
                        label="Mark's foot"
                        options={[...optionsOf(feet), { label: "None", value: "-1" }]}
                        value={String(mark.foot ? feet.indexOf(mark.foot) : -1)}
                        onChange={(value) => select(editor.change(index, { foot: feet[Number(value)] }))}
                    />
                </>
            )}
            <Row>
                <Button
                    label="Add mark"
                    onClick={() =>
                        timeline.current?.add(group.isStarted ? group.getCurrentFrame() : (group.from + group.to) / 2)
                    }
                />
                <Button
                    label="Delete mark"
                    disabled={!mark}
                    onClick={() => {
                        editor.remove(index!);
                        select(null);
                    }}
                />
                <Button
                    label="Reset"
                    title="Back to the detected footfalls, or the model's own"
                    disabled={!editor.isEdited}
                    onClick={() => {
                        editor.reset();
                        select(null);
                    }}
                />
            </Row>
            <Note>
                {marks.length === 0
                    ? "No marks: this clip is silent."
                    : editor.isEdited
                      ? "Marked by hand."
                      : "Found automatically."}{" "}
                The curves are the feet's heights. Drag a mark, or move it with the arrow keys; double-click to add one.
            </Note>
        </>
    );
}
