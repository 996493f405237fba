import { tokens } from "@fluentui/react-components";
import {
    useEffect,
    useImperativeHandle,
    useLayoutEffect,
    useRef,
    useState,
    type KeyboardEvent,
    type MouseEvent,
    type ReactNode,
    type Ref,
} from "react";

import { clamp } from "../../core/range.js";
import type { FootfallEditor } from "./footfall-editor.js";
import { Row } from "./parts.js";

const [WIDTH, LEFT, RIGHT, TOP, BOTTOM] = [300, 10, 290, 22, 96];
const COLORS = [
    tokens.colorBrandForeground1,
    tokens.colorPaletteMarigoldForeground1,
    tokens.colorPaletteGreenForeground1,
    tokens.colorPaletteBerryForeground1,
];
const PLAIN = tokens.colorNeutralForeground3;
const NUDGES: Record<string, number | undefined> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

export interface ITimeline {
    /** Adds a mark, and gives it the focus. */
    add(frame: number): void;
}

interface ITimelineProps {
    readonly handle: Ref<ITimeline>;
    readonly editor: FootfallEditor;
    readonly selected: number | null;
    /** Also called after each edit. */
    onSelect(index: number | null): void;
}

/** One clip's foot heights, its footfall marks and its playhead. */
export function Timeline({ handle, editor, selected, onSelect }: ITimelineProps): ReactNode {
    const { group, marks, heights } = editor;
    const { feet } = editor.walker;
    const { from, to } = group;
    const svg = useRef<SVGSVGElement>(null);
    const playhead = useRef<SVGPathElement>(null);
    // Each edit analyses the clip again, so a drag is only shown until it is let go.
    const [drag, setDrag] = useState<{ index: number; grip: number; frame: number } | null>(null);
    useEffect(() => {
        const observer = group.getScene().onAfterRenderObservable.add(() => {
            const share = (group.getCurrentFrame() - group.from) / (group.to - group.from || 1);
            playhead.current?.setAttribute(
                "d",
                group.isStarted ? `M${LEFT + share * (RIGHT - LEFT)} ${TOP}V${BOTTOM}` : "",
            );
        });
        return () => observer.remove(true);
    }, [group]);

    const x = (frame: number): number => LEFT + ((frame - from) / (to - from || 1)) * (RIGHT - LEFT);
    const frameAt = ({ clientX }: MouseEvent): number => {
        const { left, width } = svg.current!.getBoundingClientRect();
        return from + ((((clientX - left) / width) * WIDTH - LEFT) / (RIGHT - LEFT)) * (to - from);
    };
    const colorOf = (foot: number): string => (foot < 0 ? PLAIN : COLORS[foot % COLORS.length]);
    const lowest = Math.min(...heights.map((curve) => Math.min(...curve)));
    const span = Math.max(...heights.map((curve) => Math.max(...curve))) - lowest || 1;
    const pointsOf = (curve: Float32Array): string =>
        Array.from(curve, (height, index) => {
            const frame = from + (index / (curve.length - 1 || 1)) * (to - from);
            return `${x(frame)},${BOTTOM - ((height - lowest) / span) * (BOTTOM - TOP)}`;
        }).join(" ");
    // A new mark is yet to be drawn, and one that passes another changes its index: the focus follows after the render.
    const toFocus = useRef(-1);
    useLayoutEffect(() => {
        svg.current?.querySelectorAll<SVGGElement>("[role=slider]")[toFocus.current]?.focus();
        toFocus.current = -1;
    });
    const select = (index: number): void => onSelect((toFocus.current = index));
    const add = (frame: number): void => select(editor.add(frame));
    useImperativeHandle(handle, () => ({ add }));
    // React may not have rendered the last move yet, so both handlers take the frame from their own event.
    const onPointerMove = (event: MouseEvent): void => {
        const pointer = frameAt(event);
        setDrag((last) => last && { ...last, frame: clamp(pointer - last.grip, from, to) });
    };
    const onPointerUp = (event: MouseEvent, index: number): void => {
        if (drag) {
            const frame = frameAt(event) - drag.grip;
            setDrag(null);
            select(Math.abs(frame - marks[index].frame) < 0.01 ? index : editor.change(index, { frame }));
        }
    };
    const onKeyDown = (event: KeyboardEvent, index: number): void => {
        const nudge = NUDGES[event.key];
        if (nudge) {
            select(editor.change(index, { frame: marks[index].frame + nudge * (event.shiftKey ? 0.1 : 1) }));
        } else if (event.key === "Delete" || event.key === "Backspace") {
            editor.remove(index);
            onSelect(null);
        } else {
            return;
        }
        event.preventDefault();
    };
    return (
        <>
            <svg
                ref={svg}
                data-foley="timeline"
                viewBox={`0 0 ${WIDTH} 114`}
                fontSize={10}
                fill={PLAIN}
                style={{ touchAction: "none", userSelect: "none" }}
                onDoubleClick={(event) => add(frameAt(event))}
            >
                <rect
                    x={LEFT}
                    y={TOP}
                    width={RIGHT - LEFT}
                    height={BOTTOM - TOP}
                    fill={tokens.colorNeutralBackground3}
                />
                <text x={LEFT} y={BOTTOM + 14}>{`frame ${+from.toFixed(1)}`}</text>
                <text x={RIGHT} y={BOTTOM + 14} textAnchor="end">
                    {+to.toFixed(1)}
                </text>
                {heights.map((curve, foot) => (
                    <polyline
                        key={foot}
                        points={pointsOf(curve)}
                        fill="none"
                        stroke={colorOf(foot)}
                        strokeWidth={1.5}
                    />
                ))}
                <path ref={playhead} data-foley="playhead" stroke={tokens.colorPaletteRedForeground1} />
                {marks.map(({ frame, foot }, index) => {
                    const color = colorOf(foot ? feet.indexOf(foot) : -1);
                    return (
                        <g
                            key={index}
                            role="slider"
                            tabIndex={0}
                            data-foley="footfall"
                            aria-label={`Footfall ${index + 1}`}
                            aria-valuemin={from}
                            aria-valuemax={to}
                            aria-valuenow={frame}
                            transform={`translate(${x(drag?.index === index ? drag.frame : frame)})`}
                            style={{ cursor: "ew-resize", outline: "none" }}
                            onFocus={() => onSelect(index)}
                            onKeyDown={(event) => onKeyDown(event, index)}
                            onDoubleClick={(event) => event.stopPropagation()}
                            onPointerDown={(event) => {
                                event.currentTarget.setPointerCapture(event.pointerId);
                                setDrag({ index, frame, grip: frameAt(event) - frame });
                            }}
                            onPointerMove={onPointerMove}
                            onPointerUp={(event) => onPointerUp(event, index)}
                            onLostPointerCapture={() => setDrag(null)}
                        >
                            <rect x={-7} width={14} height={BOTTOM} fill="transparent" />
                            <path d={`M0 16V${BOTTOM}`} stroke={color} strokeWidth={index === selected ? 2.5 : 1} />
                            <path
                                d="M-6 3H6V11L0 18L-6 11Z"
                                fill={color}
                                strokeWidth={2}
                                stroke={index === selected ? tokens.colorNeutralForeground1 : "none"}
                            />
                        </g>
                    );
                })}
            </svg>
            <Row>
                {feet.map((foot, index) => (
                    <span
                        key={index}
                        style={{ color: colorOf(index), overflowWrap: "anywhere" }}
                    >{`— ${foot.name}`}</span>
                ))}
            </Row>
        </>
    );
}
