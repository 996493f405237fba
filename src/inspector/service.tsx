import "@babylonjs/core/Engines/AbstractEngine/abstractEngine.query.js";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import type { IDisposable } from "@babylonjs/core/scene.js";
import type {
    IPropertiesService,
    ISceneContext,
    ISceneExplorerService,
    ISelectionService,
    IShellService,
} from "@babylonjs/inspector";
import { Speaker2Regular } from "@fluentui/react-icons";

import { diagnosticsOf } from "../diagnostics/create-diagnostics.js";
import type { Diagnostics } from "../diagnostics/diagnostics.js";
import { createCoveragePanel } from "./coverage/panel.js";
import { createDatabasePanel } from "./database/panel.js";
import { useChanges } from "./hooks.js";
import { createLogPanel } from "./log/panel.js";
import { NoFoley, Pane, type IPaneProps } from "./pane.js";
import { installProperties } from "./properties/install.js";
import { createSurfacesPanel } from "./surfaces/panel.js";
import { createVoicesPanel } from "./voices/panel.js";
import { PANE_KEY, Workspace, type IInspectorServices } from "./workspace.js";

/** Milliseconds between looks for the scene's Foley, which may be created or replaced while the Inspector is open. */
const LOOK_EVERY = 500;

export function createService(
    sceneContext: ISceneContext,
    shell: IShellService,
    selection: ISelectionService,
    properties: IPropertiesService,
    explorer: ISceneExplorerService,
): IDisposable {
    const onChangedObservable = new Observable<void>();
    let current: (IPaneProps & IDisposable) | undefined;
    const look = (): void => {
        const diagnostics = (sceneContext.currentScene && diagnosticsOf(sceneContext.currentScene)) ?? undefined;
        if (diagnostics !== current?.workspace.diagnostics) {
            current?.dispose();
            current = diagnostics && open(diagnostics, { shell, selection, properties, explorer });
            onChangedObservable.notifyObservers();
        }
    };
    look();
    const timer = setInterval(look, LOOK_EVERY);
    const pane = shell.addSidePane({
        key: PANE_KEY,
        title: "Foley",
        icon: Speaker2Regular,
        horizontalLocation: "right",
        verticalLocation: "top",
        order: 150,
        teachingMoment: false,
        content: () => {
            useChanges(onChangedObservable);
            return current ? <Pane workspace={current.workspace} panels={current.panels} /> : <NoFoley />;
        },
    });
    return {
        dispose() {
            clearInterval(timer);
            pane.dispose();
            current?.dispose();
        },
    };
}

function open(diagnostics: Diagnostics, services: IInspectorServices): IPaneProps & IDisposable {
    const workspace = new Workspace(diagnostics, services);
    const panels = {
        Log: createLogPanel(workspace),
        Voices: createVoicesPanel(workspace),
        Surfaces: createSurfacesPanel(workspace),
        Database: createDatabasePanel(workspace),
        Coverage: createCoveragePanel(workspace),
    };
    const parts = [...Object.values(panels), installProperties(workspace)];
    return { workspace, panels, dispose: () => parts.forEach((part) => part.dispose()) };
}
