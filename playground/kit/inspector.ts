import type { Scene } from "@babylonjs/core/scene.js";
import type { IFoleyInspectorHandle } from "babylon-foley/inspector";

import { showAction, showStatus } from "./hud.js";
import { giveNodesQuaternions } from "./quaternions.js";

/** The I key opens and closes the Inspector, which is downloaded only then. */
export function offerInspector(scene: Scene): void {
    // On a phone its panes would cover the game, and the button that closes them.
    if (matchMedia("(pointer: coarse) and (max-width: 999px)").matches) {
        return;
    }
    let inspector: IFoleyInspectorHandle | undefined;
    let isBusy = false;

    async function toggleAsync(): Promise<void> {
        if (inspector && !inspector.isDisposed) {
            await inspector.dispose();
        } else {
            label("loading…");
            const { ShowFoleyInspector } = await import("babylon-foley/inspector");
            if (!inspector) {
                giveNodesQuaternions(scene);
            }
            inspector = ShowFoleyInspector(scene);
        }
    }

    const label = showAction(
        "I",
        "Inspector",
        () => {
            if (!isBusy) {
                isBusy = true;
                toggleAsync()
                    .catch((error) => showStatus(`The Inspector could not open. ${String(error)}`))
                    .finally(() => {
                        isBusy = false;
                        label("Inspector");
                    });
            }
        },
        true,
    );
}
