import { makeStyles, mergeClasses, tokens } from "@fluentui/react-components";
import { useState, type ReactElement } from "react";

import type { FoleyDatabase } from "../../sound/database/database.js";
import { tableOf } from "../../sound/database/tables.js";
import { useListStyles } from "../list-styles.js";
import { KINDS, titleOf } from "../words.js";
import type { Workspace } from "../workspace.js";
import { CellMenu, type IClickedCell } from "./cell-menu.js";
import { coverageOf, type ICell } from "./grid.js";

const useStyles = makeStyles({
    table: { borderSpacing: "2px", "& td, & th": { padding: 0, fontWeight: "inherit" } },
    kind: { borderBottom: `1px solid ${tokens.colorNeutralStroke1}` },
    state: { writingMode: "vertical-rl", transform: "rotate(180deg)", margin: "2px auto", whiteSpace: "nowrap" },
    surface: {
        position: "sticky",
        left: 0,
        zIndex: 1,
        textAlign: "left",
        backgroundColor: tokens.colorNeutralBackground2,
    },
    name: { width: "max-content", maxWidth: "96px", paddingRight: "2px", overflowWrap: "anywhere" },
    cell: {
        display: "block",
        boxSizing: "border-box",
        flexShrink: 0,
        width: "18px",
        height: "18px",
        margin: "0 auto",
        padding: 0,
        border: "none",
        borderRadius: tokens.borderRadiusSmall,
        font: "inherit",
        lineHeight: "18px",
        textAlign: "center",
        ":enabled": { cursor: "pointer" },
    },
    own: { backgroundColor: tokens.colorBrandBackground, color: tokens.colorNeutralForegroundOnBrand },
    builtIn: { backgroundColor: tokens.colorNeutralStroke2, color: tokens.colorNeutralForeground1 },
    fallback: {
        backgroundColor: tokens.colorStatusWarningBackground1,
        color: tokens.colorStatusWarningForeground1,
        outline: `1px dashed ${tokens.colorStatusWarningForeground1}`,
        outlineOffset: "-1px",
    },
    none: { backgroundColor: tokens.colorStatusDangerBackground1, color: tokens.colorStatusDangerForeground1 },
    silent: { textDecorationLine: "line-through" },
});

/** `inScene` holds the surfaces of the scene's colliders. */
export function CoverageTable({
    workspace,
    inScene,
}: {
    workspace: Workspace;
    inScene: ReadonlySet<string>;
}): ReactElement {
    const [list, styles] = [useListStyles(), useStyles()];
    const [clicked, setClicked] = useState<IClickedCell | null>(null);
    const { databases, builtIn } = workspace.diagnostics;
    const { columns, lines } = coverageOf(workspace.diagnostics, inScene);
    const markOf = (layer: FoleyDatabase): string => (layer === builtIn ? "B" : `${databases.indexOf(layer) + 1}`);
    const toneOf = (layer: FoleyDatabase): string => (layer === builtIn ? styles.builtIn : styles.own);
    const renderCell = (cell: ICell, surface: string | undefined): ReactElement => {
        const { kind, state, set, fit } = cell;
        const lacksRow = surface !== undefined && fit !== "own";
        const asked = `${surface ?? "no surface"}, ${kind}${state ? ` (${state})` : ""}`;
        const verb = fit === "fallback" ? "falls back to" : "uses";
        const answer = set
            ? `${verb} the ${set.row.silent ? "silent " : ""}row "${titleOf(set.row)}" in ${workspace.editor.nameOf(set.database)}`
            : "no row has a sound";
        return (
            <button
                data-foley="coverage-cell"
                data-fit={fit}
                title={`${asked}: ${answer}`}
                aria-label={`${asked}: ${answer}`}
                disabled={!set && !lacksRow}
                className={mergeClasses(
                    styles.cell,
                    set && fit === "own" ? toneOf(set.database) : styles[fit],
                    set?.row.silent && styles.silent,
                )}
                onClick={({ currentTarget: target }) =>
                    lacksRow
                        ? setClicked({ cell, surface, target })
                        : workspace.showRow({ ...set!, table: tableOf(kind) })
                }
            >
                {set ? markOf(set.database) : "×"}
            </button>
        );
    };
    const key = [
        ...databases.map((layer) => [toneOf(layer), markOf(layer), workspace.editor.nameOf(layer)]),
        [styles.fallback, "", "Falls back to a row that is not this surface's own"],
        [mergeClasses(styles.builtIn, styles.silent), "1", "A row that is silent on purpose"],
        [styles.none, "×", "No sound"],
    ];
    return (
        <div className={list.block} style={{ paddingInline: 0 }}>
            <div style={{ overflowX: "auto" }}>
                <table data-foley="coverage" className={styles.table}>
                    <thead>
                        <tr>
                            <td className={styles.surface} />
                            {KINDS.map((kind) => (
                                <th
                                    key={kind}
                                    className={styles.kind}
                                    colSpan={columns.filter((column) => column.kind === kind).length}
                                >
                                    {kind}
                                </th>
                            ))}
                        </tr>
                        <tr style={{ verticalAlign: "bottom" }}>
                            <td className={styles.surface} />
                            {columns.map(({ state }, index) => (
                                <th key={index} scope="col">
                                    <div className={mergeClasses(styles.state, !state && list.faint)}>
                                        {state ?? "plain"}
                                    </div>
                                </th>
                            ))}
                        </tr>
                    </thead>
                    <tbody>
                        {lines.map(({ surface, cells }) => (
                            <tr key={surface ?? ""}>
                                <th scope="row" className={styles.surface}>
                                    <div
                                        className={mergeClasses(
                                            styles.name,
                                            surface && inScene.has(surface) ? list.strong : list.faint,
                                        )}
                                    >
                                        {surface ?? "(none)"}
                                    </div>
                                </th>
                                {cells.map((cell, index) => (
                                    <td key={index}>{renderCell(cell, surface)}</td>
                                ))}
                            </tr>
                        ))}
                    </tbody>
                </table>
            </div>
            {clicked && <CellMenu {...clicked} workspace={workspace} onClose={() => setClicked(null)} />}
            {key.map(([tone, mark, meaning], index) => (
                <div key={index} className={list.line} style={{ marginTop: 3 }}>
                    <span className={mergeClasses(styles.cell, tone)}>{mark}</span>
                    <span className={list.wrap}>{meaning}</span>
                </div>
            ))}
            <div className={list.faint} style={{ marginTop: 6 }}>
                Click a cell to go to its row, or to add the one that it lacks. Surfaces in bold are on this scene's
                colliders. Rows for a condition or a striker, and behaviors' own layers, are left out.
            </div>
        </div>
    );
}
