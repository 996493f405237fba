import { GetFoley } from "babylon-foley";

import { CLICK, returnKeysAfterClicks, showMenuLink } from "./kit/hud.js";
import { offerInspector } from "./kit/inspector.js";
import { offerOptions } from "./kit/options.js";
import { whenSoundIsOn } from "./kit/sound-on.js";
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
    // Not in the menu: a still scene with a long ramp, in which the browser tests measure single sounds.
    { id: "yard", title: null, load: async () => (await import("./demos/yard.js")).createYard },
];

const wanted = new URLSearchParams(location.search).get("demo");
const demo = DEMOS.find(({ id }) => id === wanted) ?? DEMOS[0];
for (const { id, title } of DEMOS) {
    if (title) {
        showMenuLink(id, title, id === demo.id);
    }
}
returnKeysAfterClicks();

const notice = document.querySelector("#notice")!;
try {
    const [stage, create] = await Promise.all([createStage(document.querySelector("canvas")!), demo.load()]);
    const { scene } = stage;
    await create(stage);
    const foley = GetFoley(scene)!;
    offerOptions(stage, foley);
    offerInspector(scene);
    await scene.whenReadyAsync();
    scene.getEngine().runRenderLoop(() => scene.render());

    notice.textContent = `${CLICK} to turn the sound on`;
    whenSoundIsOn(() => notice.remove());
    // For the browser's console, and for the tests.
    Object.assign(window, { playground: { scene, foley } });
} catch (error) {
    notice.textContent = `The playground could not start. ${String(error)}`;
    throw error;
}
