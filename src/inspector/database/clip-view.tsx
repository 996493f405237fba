import { Button } from "@babylonjs/inspector";
import { DeleteRegular, PlayRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import { clipOf } from "../../sound/database/written-clips.js";
import type { IFoleyClip } from "../../sound/database/format.js";
import { plainPath } from "../paths.js";
import { Fields } from "./controls-view.js";
import { CLIP, MODEL, recipeControls, RECORDING, TAKES } from "./controls.js";
import { useView } from "./fields.js";
import { Group } from "./parts.js";
import { patched } from "./rows.js";
import { Waveform, type IWaveformProps } from "./waveform.js";

interface IClipProps extends IWaveformProps {
    /** Null removes the clip. */
    onChange(clip: string | IFoleyClip | null): void;
    /** Plays the clip as it is by then. */
    onPlay(): void;
}

export function ClipView(props: IClipProps): ReactElement {
    const view = useView();
    const { written, onChange, onPlay } = props;
    const clip = clipOf(written);
    const { url, synth, speed } = clip;
    const set = (changes: Partial<IFoleyClip>): void => {
        const next = patched(clip, changes);
        onChange(next.url && Object.keys(next).length === 1 ? next.url : next);
    };
    return (
        <div data-foley="clip">
            <Group
                title={synth ? `Recipe: ${synth.model}` : plainPath(url!).split("/").at(-1)!.slice(0, 80)}
                summary={speed && `${speed[0]}–${speed[1]} m/s`}
                preview={<Waveform {...props} />}
                buttons={
                    <>
                        <Button appearance="subtle" title="Play clip" icon={PlayRegular} onClick={onPlay} />
                        <Button
                            appearance="subtle"
                            title="Remove clip"
                            icon={DeleteRegular}
                            onClick={() => view.attempt(() => onChange(null))}
                        />
                    </>
                }
            >
                <Fields<IFoleyClip>
                    controls={synth ? { ...CLIP, ...TAKES } : { ...RECORDING, ...CLIP }}
                    value={clip}
                    set={set}
                    onRelease={onPlay}
                />
                {synth && (
                    <Fields<typeof synth>
                        controls={{ ...MODEL, ...recipeControls(synth.model) }}
                        value={synth}
                        set={(changes) => set({ synth: patched(synth, changes) })}
                        onRelease={onPlay}
                    />
                )}
            </Group>
        </div>
    );
}
