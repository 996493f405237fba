import type { Node } from "@babylonjs/core/node.js";
import { Button } from "@babylonjs/inspector";
import { tokens } from "@fluentui/react-components";
import { useEffect, useMemo, type ReactNode } from "react";

import { clamp } from "../../core/range.js";
import type { Diagnostics } from "../../diagnostics/diagnostics.js";
import type { IContactSample } from "../../diagnostics/snapshots.js";
import { Note, Row } from "./parts.js";
import { behaviorsOf } from "./selection.js";

const [LEFT, RIGHT, TOP, BOTTOM] = [30, 290, 8, 128];
const HIT = tokens.colorPaletteRedForeground1;
const OTHER = tokens.colorNeutralForeground3;
const SPEED_LIMIT = tokens.colorBrandForeground1;
const ANGLE_LIMIT = tokens.colorPaletteMarigoldForeground1;

/** The speed and angle of a node's latest contacts, against the two thresholds of a hit. */
export function ContactPlot({ diagnostics, node }: { diagnostics: Diagnostics; node: Node }): ReactNode {
    const samples = useMemo(() => diagnostics.createContactRecorder(node), [diagnostics, node]);
    useEffect(() => {
        samples.start();
        return () => samples.stop();
    }, [samples]);
    const { mover } = behaviorsOf(node);
    const minSpeed = mover?.minHitSpeed ?? diagnostics.minHitSpeed;
    const slideAngle = mover?.slideAngle ?? diagnostics.slideAngle;
    const fastest = Math.max(2, minSpeed, ...[...samples.hits, ...samples.others].map(({ speed }) => speed));
    const topSpeed = 2 * Math.ceil(fastest / 2);
    const x = (speed: number): number => LEFT + (speed / topSpeed) * (RIGHT - LEFT);
    const y = (angle: number): number => BOTTOM - (clamp(angle || 0, 0, 90) / 90) * (BOTTOM - TOP);
    const curve = (from: number, angleAt: (speed: number) => number): string =>
        Array.from({ length: 41 }, (_, index) => from + (topSpeed - from) * (index / 40) ** 2)
            .map((speed) => `${x(speed)},${y(angleAt(speed))}`)
            .join(" ");
    const dots = (list: readonly IContactSample[], fill: string, radius: number): ReactNode =>
        list.map(({ speed, angle }, index) => (
            <circle key={index} cx={x(speed)} cy={y(angle)} r={radius} fill={fill} />
        ));
    return (
        <div data-foley="contact-plot">
            <svg viewBox="0 0 300 160" role="img" aria-label="Speed and angle of contacts" fontSize={10} fill={OTHER}>
                {[0, 30, 60, 90].map((angle) => (
                    <g key={angle}>
                        <path d={`M${LEFT} ${y(angle)}H${RIGHT}`} stroke={tokens.colorNeutralStroke2} />
                        <text x={LEFT - 4} y={y(angle) + 3} textAnchor="end">{`${angle}°`}</text>
                    </g>
                ))}
                {[0, topSpeed / 2, topSpeed].map((speed) => (
                    <text key={speed} x={x(speed)} y={BOTTOM + 14} textAnchor="middle">
                        {speed}
                    </text>
                ))}
                <text x={x(topSpeed / 2)} y={BOTTOM + 28} textAnchor="middle">
                    speed at contact, m/s
                </text>
                <g fill="none" strokeWidth={1.5}>
                    <polyline
                        stroke={SPEED_LIMIT}
                        points={curve(minSpeed, (speed) => (Math.asin(Math.min(1, minSpeed / speed)) * 180) / Math.PI)}
                    />
                    <polyline
                        stroke={ANGLE_LIMIT}
                        strokeDasharray="4 3"
                        points={curve(0, (speed) => (typeof slideAngle === "number" ? slideAngle : slideAngle(speed)))}
                    />
                </g>
                {dots(samples.others, OTHER, 1.5)}
                {dots(samples.hits, HIT, 3)}
            </svg>
            <Row>
                <span style={{ color: HIT }}>● hit</span>
                <span style={{ color: OTHER }}>• no hit</span>
                <span style={{ color: SPEED_LIMIT }}>— min hit speed</span>
                <span style={{ color: ANGLE_LIMIT }}>- - slide angle</span>
            </Row>
            <Note>
                90° is head-on. A hit lies above the solid line and, while the body slides or rolls, above the dashed
                one. Rocking and settling are no hits either.
            </Note>
            <Row>
                <Button label="Clear plot" onClick={() => samples.clear()} />
            </Row>
        </div>
    );
}
