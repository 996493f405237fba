import type { Scene } from "@babylonjs/core/scene.js";
import {
    PropertiesServiceIdentity,
    SceneContextIdentity,
    SceneExplorerServiceIdentity,
    SelectionServiceIdentity,
    ShellServiceIdentity,
    ShowInspector,
    type IShellService,
} from "@babylonjs/inspector";

import { createService } from "./service.js";
import { PANE_KEY } from "./workspace.js";

export { RowsFromRecordings, type IFoleyRecording, type IFoleyRecordingRow } from "./database/file-names.js";

/** Foley's panels, for the `serviceDefinitions` of Babylon's `ShowInspector`. */
export const FoleyInspectorService: {
    readonly friendlyName: string;
    readonly consumes: symbol[];
    // eslint-disable-next-line @typescript-eslint/no-explicit-any -- As in the Inspector's own type for a list of services.
    readonly factory: (...services: any[]) => { dispose(): void };
} = {
    friendlyName: "Foley",
    consumes: [
        SceneContextIdentity,
        ShellServiceIdentity,
        SelectionServiceIdentity,
        PropertiesServiceIdentity,
        SceneExplorerServiceIdentity,
    ],
    factory: createService,
};

/** An open Inspector. */
export interface IFoleyInspectorHandle {
    /** True once it has been closed, by `dispose` or by its own button. */
    readonly isDisposed: boolean;
    /** Closes it. Edits to databases stay in effect. */
    dispose(): Promise<void>;
}

/** Opens Babylon's Inspector on Foley's panels. To pass it options, call `ShowInspector` with `FoleyInspectorService`. */
export function ShowFoleyInspector(scene: Scene): IFoleyInspectorHandle {
    const showPane = {
        friendlyName: "Show Foley's pane",
        consumes: [ShellServiceIdentity],
        factory(shell: IShellService) {
            // The shell lists its panes only once it has rendered them.
            const timer = setInterval(() => {
                const pane = shell.sidePanes.find(({ key }) => key === PANE_KEY);
                if (pane) {
                    clearInterval(timer);
                    pane.select();
                }
            }, 50);
            return { dispose: () => clearInterval(timer) };
        },
    };
    return ShowInspector(scene, {
        serviceDefinitions: [FoleyInspectorService, showPane],
        disableTeachingMoments: true,
    });
}
