import { LastCreatedAudioEngine } from "@babylonjs/core/AudioV2/abstractAudio/audioEngineV2.js";
import { GetFoley } from "babylon-foley";

import { CLICK, showMenuLink } from "./kit/hud.js";
import { offerInspector } from "./kit/inspector.js";
import { createStage } from "./kit/stage.js";

/** `?demo=` takes an id. The first is the default. */
const DEMOS = [
    { id: "workshop", title: "Workshop", load: async () => (await import("./demos/workshop.js")).createWorkshop },
    { id: "trail", title: "Trail", load: async () => (await import("./demos/trail.js")).createTrail },
    { id: "house", title: "House", load: async () => (await import("./demos/house.js")).createHouse },
    { id: "avalanche", title: "Avalanche", load: async () => (await import("./demos/avalanche.js")).createAvalanche },
    {
        id: "own",
        title: "Bring your own",
        load: async () => (await import("./demos/bring-your-own.js")).createBringYourOwn,
    },
    { id: "yard", title: "Yard", load: async () => (await import("./demos/yard.js")).createYard },
];

const wanted = new URLSearchParams(location.search).get("demo");
const demo = DEMOS.find(({ id }) => id === wanted) ?? DEMOS[0];
for (const { id, title } of DEMOS) {
    showMenuLink(id, title, id === demo.id);
}

const notice = document.querySelector("#notice")!;
try {
    const [stage, create] = await Promise.all([createStage(document.querySelector("canvas")!), demo.load()]);
    const { scene } = stage;
    await create(stage);
    offerInspector(scene);
    await scene.whenReadyAsync();
    scene.getEngine().runRenderLoop(() => scene.render());

    notice.textContent = `${CLICK} to turn the sound on`;
    for (const gesture of ["pointerup", "keydown"]) {
        addEventListener(
            gesture,
            () =>
                void LastCreatedAudioEngine()
                    ?.unlockAsync()
                    .then(() => notice.remove()),
        );
    }
    // For the browser's console, and for the tests.
    Object.assign(window, { playground: { scene, foley: GetFoley(scene) } });
} catch (error) {
    notice.textContent = `The playground could not start. ${String(error)}`;
    throw error;
}
