import { Button, ToggleButton } from "@babylonjs/inspector";
import { makeStyles, mergeClasses, SearchBox, Select, tokens } from "@fluentui/react-components";
import { DeleteRegular, PauseFilled, PauseRegular } from "@fluentui/react-icons";
import { useCallback, useReducer, type ReactElement } from "react";

import { usePolling, useRender } from "../hooks.js";
import { useListStyles } from "../list-styles.js";
import { KINDS } from "../words.js";
import type { IPanel, Workspace } from "../workspace.js";
import { Entry } from "./entry.js";
import { EventLog, type ILogFilter } from "./event-log.js";
import { Explanation } from "./explanation.js";
import type { IEventRecord } from "../../diagnostics/snapshots.js";

/** Entries shown at first, and milliseconds between redraws: a pile replaces every entry each time. */
const PAGE = 20;
const REDRAW_EVERY = 400;

const useStyles = makeStyles({
    entries: { flex: 1, minHeight: 0, overflowY: "auto", borderTop: `1px solid ${tokens.colorNeutralStroke2}` },
    control: { flex: 1, minWidth: 0, maxWidth: "none" },
    faults: {
        flexShrink: 0,
        maxHeight: "96px",
        overflowY: "auto",
        overflowWrap: "anywhere",
        whiteSpace: "pre-wrap",
        color: tokens.colorStatusDangerForeground1,
        backgroundColor: tokens.colorStatusDangerBackground1,
    },
});

export function createLogPanel(workspace: Workspace): IPanel {
    const log = new EventLog(workspace.diagnostics);
    return { Content: () => <LogPanel workspace={workspace} log={log} />, dispose: () => log.dispose() };
}

function LogPanel({ workspace, log }: { workspace: Workspace; log: EventLog }): ReactElement {
    usePolling(REDRAW_EVERY);
    const [shown, showMore] = useReducer((count: number) => count + 2 * PAGE, PAGE);
    const [list, styles] = [useListStyles(), useStyles()];
    const render = useRender();
    const select = useCallback(
        (record: IEventRecord | null) => {
            log.selected = record;
            render();
        },
        [log],
    );
    const filter = (changes: Partial<ILogFilter>): void => {
        Object.assign(log.filter, changes);
        render();
    };
    const { text, kind, outcome } = log.filter;
    const records = log.list();
    const isFiltered = text !== "" || kind !== "all" || outcome !== "all";
    return (
        <>
            <div className={mergeClasses(list.block, list.line)}>
                <SearchBox
                    size="small"
                    className={styles.control}
                    aria-label="Filter the log"
                    placeholder="Node, surface, clip or outcome"
                    value={text}
                    onChange={(_, { value }) => filter({ text: value })}
                />
                <ToggleButton
                    title="Freeze the log"
                    checkedIcon={PauseFilled}
                    uncheckedIcon={PauseRegular}
                    value={log.isFrozen}
                    onChange={(isFrozen) => (log.isFrozen = isFrozen)}
                />
                <Button
                    title="Clear the log"
                    icon={DeleteRegular}
                    appearance="subtle"
                    onClick={() => {
                        log.clear();
                        render();
                    }}
                />
            </div>
            <div className={mergeClasses(list.block, list.line)}>
                <Select
                    size="small"
                    className={styles.control}
                    aria-label="Kind"
                    value={kind}
                    onChange={(_, { value }) => filter({ kind: value as ILogFilter["kind"] })}
                >
                    <option value="all">All kinds</option>
                    {KINDS.map((each) => (
                        <option key={each} value={each}>{`Only ${each}s`}</option>
                    ))}
                </Select>
                <Select
                    size="small"
                    className={styles.control}
                    aria-label="Outcome"
                    value={outcome}
                    onChange={(_, { value }) => filter({ outcome: value as ILogFilter["outcome"] })}
                >
                    <option value="all">Heard or not</option>
                    <option value="heard">Only heard</option>
                    <option value="unheard">Only unheard</option>
                </Select>
            </div>
            {log.faults.size > 0 && (
                <div data-foley="faults" className={mergeClasses(list.block, styles.faults)}>
                    {[...log.faults].reverse().map(([message, count]) => (
                        <div key={message}>{count > 1 ? `${message} (${count} times)` : message}</div>
                    ))}
                </div>
            )}
            {log.isFrozen && (
                <div className={mergeClasses(list.block, list.warning)}>Frozen: new events are not shown.</div>
            )}
            <div data-foley="log" className={styles.entries}>
                {records.slice(0, shown).map((record) => (
                    <Entry key={record.serial} record={record} isSelected={record === log.selected} onSelect={select} />
                ))}
                <div className={mergeClasses(list.block, list.faint)}>
                    {records.length === 0 &&
                        (isFiltered
                            ? "No event passes the filter."
                            : "Steps, hits, slides and rolls appear here as they happen. Select one to see why it sounded as it did.")}
                    {records.length > shown && (
                        <Button label={`Show older events (${records.length - shown})`} onClick={() => showMore()} />
                    )}
                </div>
            </div>
            {log.selected && (
                <Explanation
                    key={log.selected.serial}
                    workspace={workspace}
                    record={log.selected}
                    onClose={() => select(null)}
                />
            )}
        </>
    );
}
