import { Button } from "@babylonjs/inspector";
import { Link, makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import { DismissRegular } from "@fluentui/react-icons";
import type { ReactElement } from "react";

import { tableOf } from "../../sound/database/tables.js";
import { useListStyles } from "../list-styles.js";
import { NodeLink } from "../node-link.js";
import { PathView } from "../path-view.js";
import { FORM_NAMES, formatGain, nameNode, titleOf } from "../words.js";
import type { Workspace } from "../workspace.js";
import {
    explainSearch,
    explainSilence,
    explainSurface,
    mixFactorsOf,
    volumeFactorsOf,
    type Factor,
} from "./explain.js";
import type { IDatabaseRow, IEventRecord, ISideRecord, ISoundRecord } from "../../diagnostics/snapshots.js";
import { outcomeOf, summarise } from "./summary.js";

const useStyles = makeStyles({
    root: { flex: "0 0 62%", minHeight: 0, overflowY: "auto", borderTop: `2px solid ${tokens.colorBrandStroke1}` },
    side: {
        marginTop: "8px",
        padding: "4px 6px",
        backgroundColor: tokens.colorNeutralBackground3,
        overflowWrap: "anywhere",
    },
    heading: { marginTop: "8px", fontWeight: tokens.fontWeightSemibold, overflowWrap: "anywhere" },
    total: { borderTop: `1px solid ${tokens.colorNeutralStroke2}`, fontWeight: tokens.fontWeightSemibold },
    turn: { paddingLeft: "12px" },
});

interface ISideProps {
    readonly workspace: Workspace;
    readonly side: ISideRecord;
}

export function Explanation(props: { workspace: Workspace; record: IEventRecord; onClose(): void }): ReactElement {
    const { workspace, record } = props;
    const { event, sides } = record;
    const [list, styles] = [useListStyles(), useStyles()];
    const { what, speed, surfaces } = summarise(record);
    return (
        <section data-foley="explanation" aria-label="Explanation" className={mergeClasses(list.block, styles.root)}>
            <div className={list.line}>
                <span className={mergeClasses(list.wrap, list.strong)}>
                    {what} at {event.time.toFixed(2)} s, {speed}
                </span>
                <Button
                    title="Close the explanation"
                    icon={DismissRegular}
                    appearance="subtle"
                    onClick={props.onClose}
                />
            </div>
            <div className={list.wrap}>
                <NodeLink workspace={workspace} node={event.node} instanceIndex={event.instanceIndex} />
                {event.other && " on "}
                {event.other && (
                    <NodeLink workspace={workspace} node={event.other} instanceIndex={event.otherInstanceIndex} />
                )}
                {` (${surfaces})`}
                {event.foot && ", with "}
                {event.foot && <NodeLink workspace={workspace} node={event.foot} />}
            </div>
            {event.phase === "stop" && <p>The loop ended. The event of its start explains its sound.</p>}
            {event.phase === "start" && <div className={list.faint}>A loop: these are its figures as it began.</div>}
            {sides.map((side, index) => (
                <div key={index}>
                    {sides.length > 1 && (
                        <div className={mergeClasses(styles.side, list.strong)}>
                            Side {index + 1} of 2: {nameNode(side.node)}
                        </div>
                    )}
                    <Side workspace={workspace} side={side} />
                </div>
            ))}
        </section>
    );
}

function Side({ workspace, side }: ISideProps): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    const { winner: row } = side;
    return (
        <>
            <div className={styles.heading}>Surface</div>
            <div className={list.wrap}>{explainSurface(side)}</div>
            {side.sounds.map((sound, index) => (
                <Sound key={index} workspace={workspace} side={side} sound={sound} />
            ))}
            {row && !side.sounds.some(({ from }) => from?.row === row.row) && (
                <>
                    <div className={styles.heading}>Effects and tags</div>
                    <RowLink workspace={workspace} side={side} set={row} />
                </>
            )}
            <div className={styles.heading}>Rows tried</div>
            {explainSearch(side, (layer) => workspace.editor.nameOf(layer)).map((line, index) => (
                <div
                    key={index}
                    className={mergeClasses(
                        list.wrap,
                        line.startsWith(" ") && styles.turn,
                        line.startsWith(" ") &&
                            (/(gives the sound\.|is silent: the search ends\.)$/.test(line) ? list.good : list.faint),
                    )}
                >
                    {line}
                </div>
            ))}
        </>
    );
}

function Sound({ workspace, side, sound }: ISideProps & { sound: ISoundRecord }): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    const { from, firstChoice, clip, pitch, volume } = sound;
    const silence = explainSilence(sound);
    const isOverlay = from?.row.overlay;
    const isStandIn = from && !isOverlay && from.row !== firstChoice?.row;
    const mixFactors = mixFactorsOf(sound);
    return (
        <>
            <div className={styles.heading}>
                {isOverlay ? "Overlay" : "Sound"}:{" "}
                <span className={silence ? list.warning : list.good}>{outcomeOf(sound)}</span>
            </div>
            {silence && (
                <div data-foley="why-silent" className={mergeClasses(list.wrap, list.warning)}>
                    {silence}
                </div>
            )}
            {from && <RowLink workspace={workspace} side={side} set={from} />}
            {isStandIn && (
                <div className={list.warning}>
                    It stands in: the clips of the row that won failed to load, or their limits rule them out.
                </div>
            )}
            {clip && (
                <>
                    <div className={list.wrap}>
                        Clip: {clip}, at pitch {pitch.toFixed(2)}
                    </div>
                    {sound.ringing && (
                        <div className={list.wrap}>
                            Rings as: {FORM_NAMES[sound.ringing.form]}, with modes at{" "}
                            {sound.ringing.modes.slice(0, 3).map(Math.round).join(", ")} Hz
                        </div>
                    )}
                    <Product factors={volumeFactorsOf(sound)} total={["Volume", volume]} name="volume" />
                </>
            )}
            {mixFactors.length > 0 && (
                <Product
                    factors={mixFactors}
                    total={["At the listener", mixFactors.reduce((product, [, gain]) => product * gain, volume)]}
                    name="volume-at-listener"
                />
            )}
            {sound.mix?.path && (
                <>
                    <div className={styles.heading}>Path, and loss at 250 Hz / 1 kHz / 4 kHz</div>
                    <PathView workspace={workspace} path={sound.mix.path} />
                </>
            )}
        </>
    );
}

function RowLink({ workspace, side, set }: ISideProps & { set: IDatabaseRow }): ReactElement {
    const { database, row } = set;
    const table = tableOf(side.query.kind);
    return (
        <div className={useListStyles().wrap}>
            {"Row: "}
            <Link
                as="span"
                inline
                data-foley="go-to-row"
                style={{ fontSize: "inherit" }}
                onClick={() => workspace.showRow({ database, row, table })}
            >
                {titleOf(row)}, in {workspace.editor.nameOf(database)}
            </Link>
        </div>
    );
}

function Product({ factors, total, name }: { factors: readonly Factor[]; total: Factor; name: string }): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    return (
        <div className={styles.turn} style={{ marginTop: 4 }}>
            {factors.map(([label, gain]) => (
                <div key={label} className={mergeClasses(list.line, gain === 1 && list.faint)}>
                    <span className={list.wrap}>{label}</span>
                    <span className={list.figure}>× {formatGain(gain)}</span>
                </div>
            ))}
            <div className={mergeClasses(list.line, styles.total)}>
                <span className={list.wrap}>{total[0]}</span>
                <span data-foley={name} className={list.figure}>
                    {formatGain(total[1])}
                </span>
            </div>
        </div>
    );
}
