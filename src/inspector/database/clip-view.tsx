import { Button } from "@babylonjs/inspector";
import { DeleteRegular, PlayRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import { RECIPE_PARAMETERS, type IFoleyRecipe, type IFoleyRecipeChanges } from "../../core/recipe.js";
import { clipOf } from "../../database/written-clips.js";
import type { IFoleyClip } from "../../database/format.js";
import { plainPath } from "../paths.js";
import { capitalise } from "../words.js";
import { NumbersField, SliderField, SwitchField, TextField, useView } from "./fields.js";
import { Group } from "./parts.js";
import { RECIPE_HINTS } from "./recipe-hints.js";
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
                {!synth && <TextField label="Path" value={url} onChange={(url) => set({ url })} />}
                <SliderField
                    label="Clip volume"
                    value={clip.volume}
                    byDefault={1}
                    max={2}
                    onChange={(volume) => set({ volume })}
                    onRelease={onPlay}
                />
                <SliderField
                    label="Clip pitch"
                    value={clip.pitch}
                    byDefault={1}
                    min={0.25}
                    max={4}
                    onChange={(pitch) => set({ pitch })}
                    onRelease={onPlay}
                />
                <SliderField
                    label="Weight"
                    hint="How often it is picked, against the other clips."
                    value={clip.weight}
                    byDefault={1}
                    max={5}
                    onChange={(weight) => set({ weight })}
                />
                <NumbersField
                    label="Speed"
                    hint="Plays only from and to these metres per second."
                    placeholder="any, or 0 to 2"
                    joint=" to "
                    value={speed}
                    onChange={(speed) => set({ speed })}
                />
                <NumbersField
                    label="Mass"
                    hint="Plays only for movers from and to these kilograms."
                    placeholder="any, or 0 to 10"
                    joint=" to "
                    value={clip.mass}
                    onChange={(mass) => set({ mass })}
                />
                {synth ? (
                    <RecipeSliders recipe={synth} onChange={(synth) => set({ synth })} onRelease={onPlay} />
                ) : (
                    <SwitchField
                        label="Slice"
                        hint="Cuts a long recording at each attack, and plays one piece at a time."
                        value={clip.slice === "auto"}
                        onChange={(isOn) => set({ slice: isOn ? "auto" : undefined })}
                    />
                )}
            </Group>
        </div>
    );
}

function RecipeSliders(props: {
    recipe: IFoleyRecipe;
    onChange(recipe: IFoleyRecipe): void;
    onRelease(): void;
}): ReactElement {
    const { recipe, onChange, onRelease } = props;
    const names = (Object.keys(RECIPE_PARAMETERS) as (keyof IFoleyRecipeChanges)[]).filter((name) => {
        // A description such as "Steps: ..." names the models that heed the parameter.
        const models = /^(?:Hits|Steps|Slides|Creaks)[^:]*:/.exec(RECIPE_HINTS[name])?.[0];
        return !models || models.toLowerCase().includes(recipe.model);
    });
    return (
        <>
            {names.map((name) => (
                <SliderField
                    key={name}
                    label={capitalise(name.replace(/[A-Z]/g, " $&").toLowerCase()).replace("frequency", "Hz")}
                    hint={RECIPE_HINTS[name]}
                    value={recipe[name]}
                    byDefault={RECIPE_PARAMETERS[name].default}
                    min={RECIPE_PARAMETERS[name].min}
                    max={RECIPE_PARAMETERS[name].max}
                    isWhole={name === "modes"}
                    onChange={(value) => onChange(patched(recipe, { [name]: value }))}
                    onRelease={onRelease}
                />
            ))}
        </>
    );
}
