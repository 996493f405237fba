import { PropertyLine } from "@babylonjs/inspector";
import { tokens } from "@fluentui/react-components";
import { useEffect, useState, type ReactElement } from "react";

import { clamp } from "../core/range.js";
import { Entry, type IEntryProps } from "./entry.js";
import { readNumber } from "./read-numbers.js";

interface ILine<Value> extends Pick<IEntryProps, "label" | "placeholder"> {
    readonly description?: string;
    readonly value: Value;
    /** May throw: the message is shown under the field, which goes back to `value`. */
    onChange(value: Value): void;
}

/** A property that is typed. An empty field gives null. */
export function TextLine(props: ILine<string | null> & Pick<IEntryProps, "unit" | "stepped">): ReactElement {
    const { description, value, onChange, ...entry } = props;
    const [refusal, setRefusal] = useState<string | null>(null);
    useEffect(() => setRefusal(null), [value]);
    const onCommit = (text: string): void => {
        try {
            onChange(text || null);
            setRefusal(null);
        } catch (error) {
            setRefusal((error as Error).message);
        }
    };
    const style = { color: tokens.colorStatusDangerForeground1, fontSize: tokens.fontSizeBase200 };
    return (
        <>
            <PropertyLine label={entry.label} description={description}>
                <Entry {...entry} width={150} value={value ?? ""} onCommit={onCommit} />
            </PropertyLine>
            {refusal && (
                <div role="alert" style={{ ...style, overflowWrap: "anywhere" }}>
                    {refusal}
                </div>
            )}
        </>
    );
}

export interface INumberRules {
    readonly min?: number;
    readonly max?: number;
    /** Of the up and down arrows. */
    readonly step: number;
    readonly unit?: string;
    /** Lets the field be empty, for null. It is the number from which the arrows then start. */
    readonly automatic?: number;
}

/** In place of the Inspector's own number field, which takes its text for JavaScript: there, "0,7" is 7. */
export function NumberLine(props: Omit<ILine<number | null>, "placeholder"> & INumberRules): ReactElement {
    const { label, description, value, onChange, min = -Infinity, max = Infinity, step, unit, automatic } = props;
    const write = (number: number): string => String(Number(number.toPrecision(7)));
    const isOptional = automatic !== undefined;
    return (
        <TextLine
            label={label}
            unit={unit}
            description={description}
            placeholder={isOptional ? "automatic" : undefined}
            value={value === null ? null : write(value)}
            stepped={(direction) => write(clamp(+((value ?? automatic!) + direction * step).toFixed(6), min, max))}
            onChange={(text) => onChange(text === null && isOptional ? null : readNumber(label, text ?? "", min, max))}
        />
    );
}
