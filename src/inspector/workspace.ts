import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { IDisposable } from "@babylonjs/core/scene.js";
import type { IPropertiesService, ISceneExplorerService, ISelectionService, IShellService } from "@babylonjs/inspector";
import type { ComponentType } from "react";

import type { FoleyDatabase } from "../sound/database/database.js";
import type { IFoleyClipSet } from "../sound/database/format.js";
import type { Table } from "../sound/database/tables.js";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import type { SurfaceQuery } from "./database/surface-row.js";
import { fileNameOf } from "./paths.js";

export const PANE_KEY = "Foley";

export type TabName = "Log" | "Voices" | "Surfaces" | "Database" | "Coverage";

/** One tab of the pane. It lives as long as its workspace, shown or not; `Content` is mounted only while shown. */
export interface IPanel extends IDisposable {
    readonly Content: ComponentType;
    /** Shown above the tabs, whichever is in front. */
    readonly Banner?: ComponentType;
}

export interface IInspectorServices {
    readonly shell: IShellService;
    readonly selection: ISelectionService;
    readonly properties: IPropertiesService;
    readonly explorer: ISceneExplorerService;
}

/** A row as it was in some version of its database. An edit since then may have replaced the object. */
export interface IRowAddress {
    readonly database: FoleyDatabase;
    readonly row: IFoleyClipSet;
    readonly table: Table;
}

/** What the panels share while the Inspector is open on one Foley. */
export class Workspace {
    readonly onTabChangedObservable = new Observable<void>();
    /** Notified before the database's tab is shown. */
    readonly onRowWantedObservable = new Observable<IRowAddress>();
    readonly onSurfaceRowWantedObservable = new Observable<SurfaceQuery>();
    readonly onSurfaceWantedObservable = new Observable<string>();
    tab: TabName = "Log";

    constructor(
        readonly diagnostics: Diagnostics,
        readonly services: IInspectorServices,
    ) {}

    showTab(tab: TabName): void {
        this.tab = tab;
        this.onTabChangedObservable.notifyObservers();
        this.showPane(PANE_KEY);
    }

    showRow(address: IRowAddress): void {
        this.onRowWantedObservable.notifyObservers(address);
        this.showTab("Database");
    }

    /** Gives a surface a row of its own, and shows it. */
    addSurfaceRow(query: SurfaceQuery): void {
        this.onSurfaceRowWantedObservable.notifyObservers(query);
        this.showTab("Database");
    }

    /** Shows a surface's settings. */
    showSurface(surface: string): void {
        this.onSurfaceWantedObservable.notifyObservers(surface);
        this.showTab("Database");
    }

    /** Selects a node or a material, and shows its properties. */
    showEntity(entity: object): void {
        this.services.selection.selectedEntity = entity;
        this.showPane("Properties");
    }

    /** A layer's name for people: its file's, or what it is. */
    nameOf(database: FoleyDatabase): string {
        if (database === this.diagnostics.builtIn) {
            return "Built-in";
        }
        const index = this.diagnostics.databases.indexOf(database);
        return fileNameOf(database.baseUrl) ?? (index < 0 ? "A behavior's layer" : `Layer ${index + 1}`);
    }

    private showPane(key: string): void {
        this.services.shell.sidePanes.find((pane) => pane.key === key)?.select();
    }
}
