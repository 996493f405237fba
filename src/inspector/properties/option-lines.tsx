import { StringDropdownPropertyLine, SwitchPropertyLine, TextPropertyLine } from "@babylonjs/inspector";
import type { ReactNode } from "react";

import type { DatabaseSource } from "../../sound/database/load.js";
import type { IFoleyReverb } from "../../scene/zone-registry.js";
import { NumberLine, TextLine } from "../entry-lines.js";
import type { Edits } from "../history.js";
import { readOption, type Option } from "./options.js";

/** How the choice `null` is shown. */
const AUTOMATIC = "automatic";

interface IOptionLinesProps {
    readonly behavior: object;
    readonly options: readonly Option[];
    readonly edits: Edits;
}

export function OptionLines({ behavior, options, edits }: IOptionLinesProps): ReactNode {
    return options.map((option) => {
        const write = (value: unknown): void => void Reflect.set(behavior, option.key, value);
        const value = readOption(behavior, option.key);
        return (
            <div key={option.key} data-foley={`option-${option.key}`}>
                {lineOf(option, value, (next) => edits.set(value, next, write))}
            </div>
        );
    });
}

function lineOf(option: Option, value: unknown, onChange: (value: unknown) => void): ReactNode {
    const line = { label: option.label, description: option.description };
    if (option.type === "code" || typeof value === "function") {
        return <TextPropertyLine {...line} value={value ? "Set in code" : "None"} />;
    }
    switch (option.type) {
        case "switch":
            return <SwitchPropertyLine {...line} value={value as boolean} onChange={onChange} />;
        case "choice": {
            const options = option.choices.map((choice) => ({
                label: choice ?? AUTOMATIC,
                value: choice ?? AUTOMATIC,
            }));
            return (
                <StringDropdownPropertyLine
                    {...line}
                    options={options}
                    value={(value as string | null) ?? AUTOMATIC}
                    onChange={(choice) => onChange(choice === AUTOMATIC ? null : choice)}
                />
            );
        }
        case "number": {
            const { min, max, step, unit, automatic } = option;
            return (
                <NumberLine
                    {...{ ...line, min, max, step, unit, automatic, onChange }}
                    value={value as number | null}
                />
            );
        }
        case "reverb": {
            const reverb = value as IFoleyReverb | null;
            const decay = { type: "number", min: 0, step: 0.1, unit: "s", automatic: 2 } as const;
            const volume = { key: "volume", label: "Reverb volume", description: "Linear gain on the zone's reverb." };
            return (
                <>
                    {lineOf({ ...option, ...decay }, reverb?.decay ?? null, (seconds) =>
                        onChange(seconds === null ? null : { ...reverb, decay: seconds }),
                    )}
                    {reverb &&
                        lineOf({ ...volume, type: "number", min: 0, step: 0.05 }, reverb.volume ?? 1, (gain) =>
                            onChange({ ...reverb, volume: gain }),
                        )}
                </>
            );
        }
        default: {
            // A group may be a number, which is not the same group as its digits.
            const parse = (name: string | null): unknown =>
                option.key === "group" && name === String(Number(name)) ? Number(name) : name;
            return <TextLine {...line} value={String(value ?? "")} onChange={(name) => onChange(parse(name))} />;
        }
    }
}

/** A behavior's own layers, and an empty field for one more. */
export function DatabaseLines({
    behavior,
    edits,
}: {
    behavior: { databases: readonly DatabaseSource[] };
    edits: Edits;
}): ReactNode {
    const { databases } = behavior;
    const description = "The URL of a database that is searched before the project's. Empty the field to remove it.";
    const replace = (index: number, url: string | null): void => {
        const changed = [...databases.slice(0, index), ...(url ? [url] : []), ...databases.slice(index + 1)];
        edits.set(databases, changed, (sources) => (behavior.databases = sources));
    };
    return [...databases, ""].map((source, index) => {
        const label = index < databases.length ? `Own layer ${index + 1}` : "Add own layer";
        return typeof source === "string" ? (
            <TextLine
                key={`${index} ${source}`}
                {...{ label, description }}
                value={source}
                onChange={(url) => replace(index, url)}
            />
        ) : (
            <TextPropertyLine key={index} label={label} value="Set in code" />
        );
    });
}
