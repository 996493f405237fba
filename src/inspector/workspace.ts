import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { IDisposable } from "@babylonjs/core/scene.js";
import type { IPropertiesService, ISceneExplorerService, ISelectionService, IShellService } from "@babylonjs/inspector";
import type { ComponentType } from "react";

import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { Editor } from "./database/editor.js";
import type { SurfaceQuery } from "./database/surface-row.js";
import { ViewState, type IRowAddress } from "./database/view-state.js";

export const PANE_KEY = "Foley";

export type TabName = "Log" | "Voices" | "Surfaces" | "Database" | "Coverage";

/** One tab of the pane. It lives as long as its workspace, shown or not; `Content` is mounted only while shown. */
export interface IPanel extends IDisposable {
    readonly Content: ComponentType;
}

export interface IInspectorServices {
    readonly shell: IShellService;
    readonly selection: ISelectionService;
    readonly properties: IPropertiesService;
    readonly explorer: ISceneExplorerService;
}

/** What the panels share while the Inspector is open on one Foley. */
export class Workspace {
    readonly onTabChangedObservable = new Observable<void>();
    readonly editor: Editor;
    /** What the Database and Surfaces tabs show and edit. */
    readonly view: ViewState;
    tab: TabName = "Log";

    constructor(
        readonly diagnostics: Diagnostics,
        readonly services: IInspectorServices,
    ) {
        this.editor = Editor.of(diagnostics);
        this.view = new ViewState(diagnostics);
    }

    showTab(tab: TabName): void {
        this.tab = tab;
        this.onTabChangedObservable.notifyObservers();
        this.showPane(PANE_KEY);
    }

    showRow(address: IRowAddress): void {
        this.view.revealAddress(address);
        this.showTab("Database");
    }

    /** Gives a surface a row of its own, and shows it. */
    addSurfaceRow(query: SurfaceQuery): void {
        this.view.addSurfaceRow(query);
        this.showTab("Database");
    }

    /** Shows a surface's settings. */
    showSurface(surface: string): void {
        this.view.revealSurface(surface);
        this.showTab("Database");
    }

    /** Selects a node or a material, and shows its properties. */
    showEntity(entity: object): void {
        this.services.selection.selectedEntity = entity;
        this.showPane("Properties");
    }

    private showPane(key: string): void {
        this.services.shell.sidePanes.find((pane) => pane.key === key)?.select();
    }
}
