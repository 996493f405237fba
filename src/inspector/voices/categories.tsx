import { Slider, ToggleButton } from "@fluentui/react-components";
import type { ReactElement } from "react";

import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { usePolling, useRender } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { gestureProps, useUndo } from "../undo.js";

/** The volume and pause of each `foley.category`. */
export function Categories({ diagnostics }: { diagnostics: Diagnostics }): ReactElement {
    usePolling();
    const list = useListStyles();
    const render = useRender();
    const { history } = useUndo();
    const set: Diagnostics["setCategory"] = (name, changes) => {
        diagnostics.setCategory(name, changes);
        render();
    };
    return (
        <div className={list.block}>
            {diagnostics.categories().map(({ name, volume, paused }) => (
                <div key={name} className={list.line} style={{ height: 28 }}>
                    <span className={list.grow} title={name}>
                        {name}
                    </span>
                    <Slider
                        size="small"
                        aria-label={`Volume of ${name}`}
                        style={{ minWidth: 100, width: 100 }}
                        max={200}
                        value={Math.round(volume * 100)}
                        onChange={(_, { value }) =>
                            history.set(volume, value / 100, (gain) => set(name, { volume: gain }), name)
                        }
                        {...gestureProps(history)}
                    />
                    <span className={list.figure}>{volume.toFixed(2)}</span>
                    <ToggleButton
                        size="small"
                        style={{ minWidth: 56 }}
                        appearance={paused ? "primary" : "secondary"}
                        aria-label={`Pause ${name}`}
                        checked={paused}
                        onClick={() => set(name, { paused: !paused })}
                    >
                        Pause
                    </ToggleButton>
                </div>
            ))}
        </div>
    );
}
