import { makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import { TextPropertyLine } from "@babylonjs/inspector";
import { useEffect, useState, type ReactElement } from "react";

import { mean } from "../../core/statistics.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import { useListStyles } from "../list-styles.js";

/** Milliseconds between readings. */
const METER_PERIOD = 100;
const TIMER_PERIOD = 500;
/** Decibels: the meter's left end, where it turns to a warning, and how far it falls between readings. */
const FLOOR = -60;
const HOT = -3;
const FALL = 3;

const useStyles = makeStyles({
    channel: { width: "32px" },
    track: { flex: 1, height: "8px", backgroundColor: tokens.colorNeutralBackground5, overflow: "hidden" },
    bar: { height: "100%", transformOrigin: "left", backgroundColor: tokens.colorStatusSuccessForeground1 },
    hot: { backgroundColor: tokens.colorStatusWarningForeground1 },
    level: { width: "48px", textAlign: "right" },
});

/** For a Foley that has audio. */
export function OutputMeter({ diagnostics }: { diagnostics: Diagnostics }): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    const [levels, setLevels] = useState([FLOOR, FLOOR]);
    useEffect(() => {
        const meter = diagnostics.createMeter()!;
        const timer = setInterval(() => {
            const peaks = meter.read();
            setLevels((last) => peaks.map((peak, channel) => Math.max(peak, last[channel] - FALL, FLOOR)));
        }, METER_PERIOD);
        return () => {
            clearInterval(timer);
            meter.dispose();
        };
    }, [diagnostics]);
    return (
        <div className={list.block}>
            {["Left", "Right"].map((name, channel) => {
                const level = levels[channel];
                return (
                    <div
                        key={name}
                        className={list.line}
                        role="meter"
                        aria-label={`${name} peak`}
                        aria-valuemin={FLOOR}
                        aria-valuemax={0}
                        aria-valuenow={Math.round(level)}
                    >
                        <span className={styles.channel}>{name}</span>
                        <div className={styles.track}>
                            <div
                                className={mergeClasses(styles.bar, level > HOT && styles.hot)}
                                style={{ transform: `scaleX(${1 - level / FLOOR})` }}
                            />
                        </div>
                        <span className={mergeClasses(list.figure, styles.level)}>
                            {level > FLOOR ? `${Math.round(level)} dB` : "silent"}
                        </span>
                    </div>
                );
            })}
        </div>
    );
}

export function FrameTime({ diagnostics }: { diagnostics: Diagnostics }): ReactElement {
    const [frames, setFrames] = useState<readonly number[]>([]);
    useEffect(() => {
        const frameTimer = diagnostics.timeFrames();
        const timer = setInterval(() => setFrames(frameTimer.read()), TIMER_PERIOD);
        return () => {
            clearInterval(timer);
            frameTimer.dispose();
        };
    }, [diagnostics]);
    return (
        <TextPropertyLine
            label="Time per frame"
            description="Foley's mean and longest time on the main thread in the last 60 frames. It includes its physics callbacks, this log, and the game's event observers."
            value={
                frames.length > 0
                    ? `${mean(frames).toFixed(2)} ms, peak ${Math.max(...frames).toFixed(1)}`
                    : "no frame yet"
            }
        />
    );
}
