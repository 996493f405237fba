import { Menu, MenuItem, MenuList, MenuPopover } from "@fluentui/react-components";
import type { ReactElement } from "react";

import { tableOf } from "../../sound/database/tables.js";
import { titleOf } from "../words.js";
import type { Workspace } from "../workspace.js";
import { ownRowOf, type ICell } from "./grid.js";

export interface IClickedCell {
    readonly cell: ICell;
    readonly surface: string;
    readonly target: HTMLElement;
}

/** What can be done about a cell for which the surface has no row of its own. */
export function CellMenu(props: IClickedCell & { workspace: Workspace; onClose(): void }): ReactElement {
    const { workspace, cell, surface, target, onClose } = props;
    const { kind, set } = cell;
    const wanted = ownRowOf(cell, surface);
    return (
        <Menu
            open
            positioning={{ target, position: "below", align: "start" }}
            onOpenChange={(_, { open }) => open || onClose()}
        >
            <MenuPopover>
                <MenuList>
                    <MenuItem onClick={() => workspace.addSurfaceRow(wanted)}>
                        Add a {kind} row for {titleOf(wanted)}
                    </MenuItem>
                    {set && (
                        <MenuItem onClick={() => workspace.showRow({ ...set, table: tableOf(kind) })}>
                            Go to the shared row "{titleOf(set.row)}"
                        </MenuItem>
                    )}
                </MenuList>
            </MenuPopover>
        </Menu>
    );
}
