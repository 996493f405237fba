import { Button } from "@babylonjs/inspector";
import { ArrowDownloadRegular } from "@fluentui/react-icons";
import { useState, type ReactElement, type ReactNode } from "react";

import type { FoleyDatabase } from "../../sound/database/database.js";
import { TABLES } from "../../sound/database/tables.js";
import { capitalise, countOf, titleOf } from "../words.js";
import { Fields } from "./controls-view.js";
import { SEARCH, SETTINGS } from "./controls.js";
import { DropPreview } from "./drop-preview.js";
import type { IDroppedFile } from "./dropped-files.js";
import type { SettingsSection } from "./editor.js";
import { exportLayerAsync } from "./export.js";
import { useView } from "./fields.js";
import { DropZone, Upload } from "./file-inputs.js";
import { passesFilter } from "./filter.js";
import { LayerDrop } from "./layer-drop.js";
import { Adder, Fold, Group, Line, Note } from "./parts.js";
import { RowView } from "./row-view.js";
import { rowsIn, summaryOf, type RowList } from "./rows.js";
import { SettingsView } from "./settings-view.js";
import type { INotice } from "./view-state.js";

const PAGE = 50;
const LISTS: readonly RowList[] = [...TABLES, "sounds"];
const SECTIONS = Object.keys(SETTINGS) as SettingsSection[];

const singularOf = (section: string): string => section.replace(/ies$/, "ys").slice(0, -1);

export function LayerView({ database }: { database: FoleyDatabase }): ReactElement {
    const view = useView();
    const { editor } = view;
    const name = editor.nameOf(database);
    const isBuiltIn = editor.isBuiltIn(database);
    const rowCount = TABLES.reduce((sum, table) => sum + (database.json[table]?.length ?? 0), 0);
    const namedCount =
        Object.keys(database.json.materials ?? {}).length + Object.keys(database.json.meshes ?? {}).length;
    const drop = view.drops.get(database);
    const setDrop = (next: LayerDrop | null): void => {
        view.drops.set(database, next);
        view.onChangedObservable.notifyObservers();
    };

    const takeAsync = async (files: IDroppedFile[]): Promise<void> => {
        view.tell({ intent: "success", message: `Reading ${countOf(files.length, "file")}…` });
        setDrop(await LayerDrop.readAsync(editor, database, files));
    };
    const exportAsync = async (): Promise<INotice> => {
        const file = await exportLayerAsync(editor, database);
        const href = URL.createObjectURL(new Blob([file.bytes as BlobPart]));
        Object.assign(document.createElement("a"), { href, download: file.name }).click();
        URL.revokeObjectURL(href);
        const missing =
            file.leftOut.length > 0 ? ` It lacks these, so keep them where they are: ${file.leftOut.join(", ")}.` : "";
        return { intent: missing ? "warning" : "success", message: `Exported ${file.name}.${missing}` };
    };
    return (
        <DropZone data-foley="layer" data-title={name} onFiles={takeAsync}>
            <Fold
                isLayer
                title={name}
                summary={
                    countOf(rowCount, "row") + (namedCount > 0 ? ` · ${namedCount} named in the Surfaces tab` : "")
                }
                isOpen={view.isOpen(database) ?? true}
                onToggle={(isOpen) => view.setOpen(isOpen, database)}
                preview={drop && <DropPreview drop={drop} onClose={() => setDrop(null)} />}
                buttons={
                    <>
                        <Upload isFolder onFiles={takeAsync} />
                        {!isBuiltIn && (
                            <Button
                                appearance="subtle"
                                title="Export"
                                icon={ArrowDownloadRegular}
                                onClick={() => view.attempt(exportAsync)}
                            />
                        )}
                    </>
                }
            >
                {LISTS.map((list) => (
                    <List
                        key={list}
                        database={database}
                        name={list}
                        items={Array.from(rowsIn(database.json, list), ([id, row]) => ({
                            id,
                            words: () => `${list === "sounds" ? id : titleOf(row)} ${summaryOf(row)}`,
                            render: () => <RowView key={id} place={{ database, list, id }} written={row} />,
                        }))}
                    >
                        <Adder
                            title={list === "sounds" ? "Add sound" : "Add row"}
                            placeholder={list === "sounds" ? "New sound's name" : "New row: surface, or state/surface"}
                            onAdd={(text) => view.reveal(editor.addRow(database, list, text))}
                        />
                    </List>
                ))}
                {SECTIONS.map((section) => (
                    <List
                        key={section}
                        database={database}
                        name={section}
                        labels={Object.values(SETTINGS[section]).map(({ label }) => label)}
                        items={Object.keys(database.json[section] ?? {}).map((id) => ({
                            id,
                            words: () => id,
                            render: () => <SettingsView key={id} database={database} section={section} name={id} />,
                        }))}
                    >
                        <Adder
                            title={`Add ${singularOf(section)}`}
                            placeholder={`New ${singularOf(section)}'s name`}
                            onAdd={(text) => editor.changeSettings(database, section, text, {})}
                        />
                    </List>
                ))}
                {!isBuiltIn && !view.filter && (
                    <Group title="Search">
                        <Fields
                            controls={SEARCH}
                            value={database.json}
                            set={(changes) => editor.changeFile(database, changes)}
                        />
                    </Group>
                )}
                {!isBuiltIn && <Note>Drop a folder here to get rows from its file names.</Note>}
            </Fold>
        </DropZone>
    );
}

interface IListProps {
    readonly database: FoleyDatabase;
    readonly name: string;
    /** Of the fields that each item has, for the filter. */
    readonly labels?: readonly string[];
    readonly items: readonly { id: string; words(): string; render(): ReactElement }[];
    /** The control that adds an item. */
    readonly children: ReactNode;
}

/** Shows a page of what passes the filter, and whatever is open. */
function List({ database, name, labels = [], items, children }: IListProps): ReactElement | null {
    const view = useView();
    const [limit, setLimit] = useState(PAGE);
    const isBuiltIn = view.editor.isBuiltIn(database);
    const filter = view.filter.trim();
    const headings = [name, ...labels].join(" ");
    const passing = filter ? items.filter(({ words }) => passesFilter(filter, words(), headings)) : items;
    const page = new Set(passing.slice(0, limit));
    const shown = items.filter((item) => page.has(item) || view.isOpen(database, name, item.id));
    if (shown.length === 0 && (filter || isBuiltIn)) {
        return null;
    }
    return (
        <Fold
            title={capitalise(name)}
            summary={filter ? `${passing.length} of ${items.length}` : String(items.length)}
            isOpen={view.isOpen(database, name) ?? Boolean(filter)}
            onToggle={(isOpen) => view.setOpen(isOpen, database, name)}
        >
            {shown.map(({ render }) => render())}
            {passing.length > limit && (
                <Line>
                    <Button
                        label={`Show more (${passing.length - limit} left)`}
                        onClick={() => setLimit(limit + PAGE)}
                    />
                </Line>
            )}
            {!isBuiltIn && children}
        </Fold>
    );
}
