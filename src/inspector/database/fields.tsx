import { PropertyLine } from "@babylonjs/inspector";
import { Select, Slider, Switch } from "@fluentui/react-components";
import { createContext, useContext, type ReactElement, type ReactNode } from "react";

import type { FoleyRange } from "../../core/range.js";
import { Entry } from "../entry.js";
import { readNumbers } from "../read-numbers.js";
import { gestureProps } from "../undo.js";
import type { ViewState } from "./view-state.js";

export const ViewContext = createContext<ViewState | null>(null);

export function useView(): ViewState {
    return useContext(ViewContext)!;
}

interface IField<Value> {
    readonly label: string;
    readonly hint?: string;
    readonly placeholder?: string;
    readonly value: Value | undefined;
    /** May throw: the message is shown, and the field goes back to `value`. */
    onChange(value: Value | undefined): void;
}

function FieldLine(line: { label: string; description?: string; children: ReactNode }): ReactElement {
    return (
        <div style={{ padding: "0 6px" }}>
            <PropertyLine {...line} />
        </div>
    );
}

function FieldEntry({
    label,
    placeholder,
    value = "",
    onChange,
    width,
}: IField<string> & { width: number }): ReactElement {
    const view = useView();
    return (
        <Entry
            {...{ label, placeholder, value, width }}
            onCommit={(text) => view.attempt(() => onChange(text || undefined))}
        />
    );
}

export function TextField(field: IField<string>): ReactElement {
    return (
        <FieldLine label={field.label} description={field.hint}>
            <FieldEntry {...field} width={168} />
        </FieldLine>
    );
}

/** With a placeholder, it can be left empty. */
export function ChoiceField(field: IField<string> & { choices: readonly string[] }): ReactElement {
    const { label, hint, placeholder, choices, value = "", onChange } = field;
    const view = useView();
    return (
        <FieldLine label={label} description={hint}>
            <Select
                size="small"
                aria-label={label}
                style={{ width: 168 }}
                value={value}
                onChange={(_, data) => view.attempt(() => onChange(data.value || undefined))}
            >
                {placeholder && <option value="">{placeholder}</option>}
                {choices.map((choice) => (
                    <option key={choice}>{choice}</option>
                ))}
            </Select>
        </FieldLine>
    );
}

export function SwitchField({ label, hint, value = false, onChange }: IField<boolean>): ReactElement {
    const view = useView();
    return (
        <FieldLine label={label} description={hint}>
            <Switch
                aria-label={label}
                checked={value}
                onChange={(_, { checked }) => view.attempt(() => onChange(checked || undefined))}
            />
        </FieldLine>
    );
}

interface ISliderField<Value> extends IField<Value> {
    readonly byDefault: number;
    /** Of the slider. What is typed is limited only by the format. */
    readonly min?: number;
    readonly max: number;
    readonly isWhole?: boolean;
    onRelease?(): void;
}

const SLIDER_STEPS = 200;

/** A number, or a range typed as "0.8 to 1", whose ends the slider moves together. */
export function SliderField<Value extends FoleyRange>(props: ISliderField<Value>): ReactElement {
    const { label, hint, value, onChange, byDefault, min = 0, max, isWhole, onRelease } = props;
    const view = useView();
    const ends = [value ?? byDefault].flat() as number[];
    const top = ends.at(-1)!;
    const isLogarithmic = min > 0 && max / min >= 10;
    // A range from zero whose default is near zero, such as a short time, gets most of the travel at its low end.
    const power = min === 0 && byDefault > 0 && byDefault < max / 50 ? 3 : 1;
    const position = isLogarithmic
        ? Math.log(top / min) / Math.log(max / min)
        : ((top - min) / (max - min)) ** (1 / power);
    const set = (numbers: number[]): void =>
        onChange((numbers.length === 1 ? numbers[0] : numbers) as unknown as Value);
    const slide = (share: number): void => {
        const next = isLogarithmic ? min * (max / min) ** share : min + (max - min) * share ** power;
        const moved = ends.map((end) => (top > 0 ? (end / top) * next : next));
        set(moved.map((end) => (isWhole ? Math.round(end) : Number(end.toPrecision(3)))));
    };
    return (
        <FieldLine label={label} description={hint}>
            <div style={{ display: "flex", alignItems: "center" }}>
                <Slider
                    size="small"
                    aria-label={`${label} slider`}
                    style={{ minWidth: 84, width: 84 }}
                    max={SLIDER_STEPS}
                    value={Math.round(position * SLIDER_STEPS)}
                    onChange={(_, data) => view.attempt(() => slide(data.value / SLIDER_STEPS))}
                    {...gestureProps(view.editor.history, onRelease)}
                />
                <FieldEntry
                    label={label}
                    width={84}
                    placeholder={String(byDefault)}
                    value={value === undefined ? "" : ends.join("–")}
                    onChange={(text) => {
                        if (text) {
                            set(readNumbers(label, text));
                        } else {
                            onChange(undefined);
                        }
                        onRelease?.();
                    }}
                />
            </div>
        </FieldLine>
    );
}
