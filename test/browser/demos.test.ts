import { logEvents } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let demos;
beforeAll(async () => {
    const viewport = { width: 480, height: 320 };
    demos = await Visit.open(buildPlayground(), { query: "?quality=low", isRecorded: false, viewport });
}, 400_000);
afterEach(() => expect(demos.takeProblems()).toEqual([]));
afterAll(() => demos?.close());

/** Goes to a demo by the menu, and logs its events. */
async function choose(title) {
    await Promise.all([demos.page.waitForEvent("load"), demos.page.getByRole("link", { name: title }).click()]);
    await logEvents(demos);
}

const untilEvent = (wanted) =>
    demos.until(
        (keys) => window.events.some((event) => Object.entries(keys).every(([key, value]) => event[key] === value)),
        wanted,
    );

test("in the Workshop a ball rolls, a button works the drawers, and the switch leaves only hits", async () => {
    await choose("Workshop");
    await demos.page.keyboard.press("Space");
    await demos.page.getByRole("button", { name: "drawers and door" }).click();
    await untilEvent({ kind: "roll", surface: "metal" });
    await untilEvent({ kind: "slide", state: "slider" });
    await untilEvent({ kind: "slide", state: "hinge" });

    await demos.page.keyboard.press("t");
    await demos.evaluate(() => void (window.events = []));
    await untilEvent({ kind: "hit", surface: "rubber" });
    const started = await demos.evaluate(() => window.events.filter(({ phase }) => phase === "start").length);
    expect(started).toBe(0);
});

/** Renders frames of 0.1 s by hand, so that a drag takes the same course on any renderer. */
const renderFrames = (count) =>
    demos.evaluate((frames) => Array.from({ length: frames }, () => window.playground.scene.render()).length, count);

/** The pixel that shows a place in the world. */
const pixelOf = (place) =>
    demos.evaluate((at) => {
        const { scene } = window.playground;
        const Vector3 = scene.activeCamera.position.constructor;
        const { x, y } = Vector3.TransformCoordinates(Vector3.FromArray(at), scene.getTransformMatrix());
        const { left, top, width, height } = scene.getEngine().getRenderingCanvas().getBoundingClientRect();
        return [left + (width * (1 + x)) / 2, top + (height * (1 - y)) / 2];
    }, place);

/** Drags along `path(0)` to `path(1)`, holds on for a second, and returns how far open the part was at each knock. */
async function knocksOfDrag(path) {
    const { mouse } = demos.page;
    await mouse.move(...(await pixelOf(path(0))));
    await mouse.down();
    for (let step = 1; step <= 6; step++) {
        await mouse.move(...(await pixelOf(path(step / 6))));
        await renderFrames(1);
    }
    await renderFrames(10);
    await mouse.up();
    return demos.evaluate(() => window.knocks.splice(0));
}

test("in the Workshop a drawer and the door that the mouse drags open knock once, at their stops", async () => {
    await choose("Workshop");
    await demos.evaluate(() => {
        const { scene, foley } = window.playground;
        const engine = scene.getEngine();
        engine.stopRenderLoop();
        engine.getDeltaTime = () => 100;
        // From the side and from near, where a drawer's travel is many pixels and no control is in the way.
        const camera = scene.activeCamera;
        const Vector3 = camera.position.constructor;
        scene.onBeforeRenderObservable.add(() => {
            camera.setTarget(new Vector3(2.6, 1, 2));
            camera.setPosition(new Vector3(0.6, 3.2, -0.4));
        });
        window.knocks = [];
        foley.onEventObservable.add(({ kind, state, node }) => {
            if (kind === "hit" && state) {
                const angle = 2 * Math.acos(Math.abs(node.rotationQuaternion.w));
                window.knocks.push({ state, opening: state === "hinge" ? angle : 2.42 - node.position.z });
            }
        });
    });
    await renderFrames(3);
    const drawer = await knocksOfDrag((share) => [1.6, 1.06, 2.1 - 0.9 * share]);
    const door = await knocksOfDrag((share) => [
        3.86 - 0.8 * Math.cos(2 * share),
        1.1,
        2.8 - 0.8 * Math.sin(2 * share),
    ]);
    expect({ drawer, door }).toEqual({
        drawer: [{ state: "slider", opening: expect.closeTo(0.5, 1) }],
        door: [{ state: "hinge", opening: expect.closeTo(1.6, 1) }],
    });
});

test("the Avalanche's thin instances are heard and ringed, and its figures are on screen", async () => {
    await choose("Avalanche");
    await demos.until(() => window.events.some(({ instanceIndex }) => instanceIndex > 200));
    await demos.until(() => window.playground.scene.getMeshByName("ripples").thinInstanceCount > 3);
    await demos.until(() => /Voices\s+\d+/.test(document.querySelector("#figures").innerText));
});

test("the Trail has footsteps", async () => {
    await choose("Trail");
    await demos.page.keyboard.down("KeyW");
    await untilEvent({ kind: "step" });
    await demos.page.keyboard.up("KeyW");
});

test("the I key opens and closes the Inspector, and what is typed into it does not reach the game", async () => {
    const { page } = demos;
    await choose("Trail");
    const pane = page.locator("[data-foley=pane]");
    // Frames by hand leave a software renderer time for the panels.
    await demos.evaluate(() => {
        const engine = window.playground.scene.getEngine();
        engine.stopRenderLoop();
        engine.getDeltaTime = () => 100;
    });
    await page.setViewportSize({ width: 900, height: 500 });
    await page.keyboard.press("i");
    await pane.waitFor();

    const filter = page.getByRole("searchbox", { name: "Filter the log" });
    await filter.focus();
    await page.keyboard.type("rain i");
    await page.keyboard.down("KeyW");
    const place = await demos.evaluate(() => {
        const { scene } = window.playground;
        Array.from({ length: 3 }, () => scene.render());
        return scene.getTransformNodeByName("hiker").position.asArray();
    });
    await page.keyboard.up("KeyW");
    expect(await filter.inputValue()).toBe("rain iw");
    expect(place).toEqual([0, 0, -8].map((metres) => expect.closeTo(metres, 1)));
    expect(await demos.evaluate(() => window.playground.foley.condition)).toBeNull();
    expect(await page.locator("#status").innerText()).toContain("guard");

    await filter.blur();
    await page.keyboard.press("i");
    await pane.waitFor({ state: "detached" });
});
