import { MessageBar, TextPropertyLine } from "@babylonjs/inspector";
import type { ReactElement } from "react";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { Strength } from "../../diagnostics/snapshots.js";
import { NumberLine } from "../entry-lines.js";
import { usePolling, useRender } from "../hooks.js";
import { useUndo } from "../undo.js";

const BANDS = ["250 Hz", "1 kHz", "4 kHz"];
const STRENGTHS: readonly [key: Strength, label: string, description: string][] = [
    ["occlusion", "Occlusion", "Multiplies the decibels that walls and corners take. 0 for none."],
    ["reverb", "Reverb", "Linear gain on the reverb. 0 for none."],
    ["doppler", "Doppler", "Multiplies the speeds that bend pitch. 0 for none."],
];
const OFF = "Acoustics is off: walls and rooms change no sound. Pass acoustics: true to CreateFoleyAsync.";

/** The listener's room, and the strengths of `foley.acoustics`. */
export function Acoustics({ diagnostics }: { diagnostics: Diagnostics }): ReactElement {
    usePolling();
    const render = useRender();
    const { history } = useUndo();
    const acoustics = diagnostics.acoustics();
    if (!acoustics) {
        return <MessageBar intent="info" message={OFF} />;
    }
    return (
        <>
            <div data-foley="decay">
                {acoustics.decay.map((seconds, band) => (
                    <TextPropertyLine
                        key={band}
                        label={`Decay at ${BANDS[band]}`}
                        description="The time in which the first listener's room dies by 60 dB. Next to 0 in the open."
                        value={`${seconds.toFixed(2)} s`}
                    />
                ))}
            </div>
            {STRENGTHS.map(([key, label, description]) => (
                <div key={key} data-foley={`acoustics-${key}`}>
                    <NumberLine
                        {...{ label, description }}
                        min={0}
                        step={0.1}
                        value={acoustics[key]}
                        onChange={(value) =>
                            history.set(acoustics[key], value!, (strength) => {
                                diagnostics.setStrength(key, strength);
                                render();
                            })
                        }
                    />
                </div>
            ))}
        </>
    );
}
