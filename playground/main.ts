import { GetFoley } from "babylon-foley";

import { createYard } from "./demos/yard.js";
import { showStatus } from "./kit/hud.js";
import { createStage } from "./kit/stage.js";

try {
    const stage = await createStage(document.querySelector("canvas")!);
    const { scene } = stage;
    await createYard(stage);
    await scene.whenReadyAsync();
    scene.getEngine().runRenderLoop(() => scene.render());

    showStatus("Click to turn the sound on");
    addEventListener("click", () => showStatus(""), { once: true });
    // For the browser's console, and for the tests.
    Object.assign(window, { playground: { scene, foley: GetFoley(scene) } });
} catch (error) {
    showStatus(`The playground could not start. ${String(error)}`);
    throw error;
}
