import type { ReactElement } from "react";

import { REFERENCE_SIZE } from "../../core/response.js";
import type { IFoleySurfaceRecording } from "../../sound/database/format.js";
import { readNumbers } from "../read-numbers.js";
import type { Control, Controls } from "./controls.js";
import { ChoiceField, SliderField, SwitchField, TextField } from "./fields.js";

interface IFieldsProps<Value> {
    readonly controls: Controls<Value>;
    readonly value: Value;
    /** What an empty field stands for, where that is not the format's default. */
    readonly inherited?: Value;
    set(changes: Partial<Value>): void;
    /** Called when a slider is let go. */
    onRelease?(): void;
}

/** A line for each of the controls. */
export function Fields<Value extends object>(props: IFieldsProps<Value>): ReactElement {
    const { controls, value, inherited, set, onRelease } = props;
    return (
        <>
            {(Object.keys(controls) as (keyof Value & string)[]).map((key) => (
                <Field
                    key={key}
                    control={controls[key]!}
                    value={value[key]}
                    inherited={inherited?.[key]}
                    onChange={(next) => set({ [key]: next } as Partial<Value>)}
                    onRelease={onRelease}
                />
            ))}
        </>
    );
}

interface IFieldProps {
    readonly control: Control;
    readonly value: unknown;
    readonly inherited: unknown;
    onChange(value: unknown): void;
    onRelease?(): void;
}

function Field({ control, value, inherited, onChange, onRelease }: IFieldProps): ReactElement {
    switch (control.type) {
        case "slider": {
            const byDefault = [inherited ?? control.byDefault].flat().at(-1) as number;
            return <SliderField {...control} {...{ byDefault, onChange, onRelease }} value={value as number} />;
        }
        case "switch":
            return (
                <SwitchField
                    {...control}
                    value={value === control.on}
                    onChange={(isOn) => onChange(isOn && control.on)}
                />
            );
        case "choice":
            return <ChoiceField {...control} value={value as string} onChange={onChange} />;
        case "recording":
            return <RecordingFields {...{ control, value, inherited, onChange }} />;
        default: {
            const joint = (control.type === "numbers" && control.joint) || ", ";
            const write = (what: unknown): string => [what].flat().join(joint);
            return (
                <TextField
                    {...control}
                    placeholder={write(inherited) || control.placeholder}
                    value={write(value)}
                    onChange={(text) => onChange(text && read(control, text))}
                />
            );
        }
    }
}

const RECORDED_SIZE: Control = {
    type: "numbers",
    label: "Recorded size",
    placeholder: String(REFERENCE_SIZE),
    hint: "Metres across the thing that was struck.",
};

/** A path and, once there is one, a size. Without a size it is written as the path alone. */
function RecordingFields({ control, value, inherited, onChange }: IFieldProps): ReactElement {
    const partsOf = (written: unknown): Partial<IFoleySurfaceRecording> =>
        typeof written === "string" ? { url: written } : (written ?? {});
    const { url, size } = partsOf(value);
    const write = (path: unknown, metres: unknown): void =>
        onChange(path && (metres === undefined || metres === "" ? path : { url: path, size: metres }));
    return (
        <>
            <Field
                control={{ ...control, type: "text" }}
                value={url}
                inherited={partsOf(inherited).url}
                onChange={(path) => write(path, size)}
            />
            {url && (
                <Field
                    control={RECORDED_SIZE}
                    value={size}
                    inherited={undefined}
                    onChange={(metres) => write(url, metres)}
                />
            )}
        </>
    );
}

function read({ type, label }: Control, text: string): unknown {
    if (type === "numbers") {
        const numbers = readNumbers(label, text);
        return numbers.length === 1 ? numbers[0] : numbers;
    }
    return type === "names" ? text.split(",").flatMap((name) => name.trim() || []) : text;
}
