import { drawFewPixels, logEvents } from "./harness/playground.js";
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
    // The click on the menu has allowed sound, so the new page must not ask for another.
    await demos.until(() => !document.querySelector("#notice"));
}

const untilFramesPass = async (count) =>
    demos.until(
        (last) => window.playground.scene.getFrameId() > last,
        count + (await demos.evaluate(() => window.playground.scene.getFrameId())),
    );

/** In the page: each body's id, which a replay or a throw changes, and its place. */
const readProps = () =>
    window.playground.scene.meshes
        .filter(({ physicsBody }) => physicsBody)
        .map(({ uniqueId, position }) => ({ id: uniqueId, at: position.asArray() }));
const propIds = async () => (await demos.evaluate(readProps)).map(({ id }) => id);

async function expectStillness() {
    await untilFramesPass(1);
    const before = await demos.evaluate(readProps);
    await untilFramesPass(2);
    expect(await demos.evaluate(readProps)).toEqual(before);
}

const untilEvent = (wanted) =>
    demos.until(
        (keys) => window.events.some((event) => Object.entries(keys).every(([key, value]) => event[key] === value)),
        wanted,
    );

test("the Workshop waits for the click that turns the sound on, which throws nothing; nor does a right click", async () => {
    const { mouse } = demos.page;
    await logEvents(demos);
    await drawFewPixels(demos);
    await expectStillness();
    expect(await demos.evaluate(() => document.querySelector("#notice").textContent)).toMatch(/^Click to turn/);
    const ids = await propIds();
    await mouse.click(240, 140);
    await demos.until(() => !document.querySelector("#notice"));
    await untilEvent({ kind: "roll", surface: "metal" });
    await mouse.click(240, 140, { button: "right" });
    expect(await propIds()).toEqual(ids);
    await mouse.click(240, 140);
    expect(await propIds()).toHaveLength(ids.length + 1);
});

test("Space on a focused button presses that button alone, and replays once a click has given the keys back", async () => {
    const { page } = demos;
    const ids = await propIds();
    const inHand = page.getByRole("button", { name: "in hand" });
    await inHand.press("Space");
    expect(await inHand.innerText()).toContain("tin can");
    expect(await propIds()).toEqual(ids);
    await inHand.click();
    await page.keyboard.press("Space");
    expect(await inHand.innerText()).toContain("glass bottle");
    expect(await propIds()).not.toEqual(ids);
});

test("a click gives the keys back before the next input can come, through a label too", async () => {
    const { page } = demos;
    await demos.evaluate(() => {
        // A busy page handles a key before any timer, so the focus must be right when the click ends.
        addEventListener("click", () => void (window.focusAfterClick = document.activeElement.localName));
    });
    const options = page.getByRole("button", { name: "Options" });
    const focusAfterClicking = async (control, position) => {
        await control.click({ position });
        return demos.evaluate(() => window.focusAfterClick);
    };
    expect(await focusAfterClicking(options)).toBe("body");
    expect(await focusAfterClicking(page.locator("label", { hasText: "Steps" }), { x: 5, y: 8 })).toBe("body");
    await options.press("Enter");
    expect(await demos.evaluate(() => window.focusAfterClick)).toBe("button");
    await page.keyboard.press("Enter");
    expect(await focusAfterClicking(options)).toBe("body");
});

/** In the page: the master volume, then those of steps, props and sounds. */
function readVolumes() {
    const { foley } = window.playground;
    return [foley, ...["steps", "props", "sounds"].map((name) => foley.category(name))].map(({ volume }) => volume);
}

test("the options set each volume, and a pause stops the scene, its sound and its actions", async () => {
    const { page } = demos;
    await page.getByRole("button", { name: "Options" }).click();
    for (const [index, name] of ["Master", "Steps", "Props", "Sounds"].entries()) {
        const { x, y, width, height } = await page.getByRole("slider", { name }).boundingBox();
        await page.mouse.click(x + width * (0.8 - 0.2 * index), y + height / 2);
    }
    const volumes = [0.85, 0.6, 0.4, 0.15].map((volume) => expect.closeTo(volume, 0.9));
    expect(await demos.evaluate(readVolumes)).toEqual(volumes);

    await page.keyboard.press("Space");
    await page.keyboard.press("p");
    await expectStillness();
    expect(await demos.evaluate(() => window.playground.foley.paused)).toBe(true);
    const ids = await propIds();
    await page.keyboard.press("f");
    await page.mouse.click(400, 140);
    expect(await propIds()).toEqual(ids);

    await demos.evaluate(() => void (window.events = []));
    await page.keyboard.press("Escape");
    const areShown = () => Promise.all(["#options", "#paused"].map((selector) => page.locator(selector).isVisible()));
    expect(await areShown()).toEqual([false, true]);
    await page.getByRole("button", { name: "Options" }).click();
    await page.getByRole("checkbox", { name: "Pause" }).click();
    await page.getByRole("button", { name: "Options" }).click();
    expect(await areShown()).toEqual([false, false]);
    await demos.until(() => window.events.some(({ sounds }) => sounds[0]?.outcome === "played"));
});

test("in the Workshop a ball rolls, a button works the drawers, and the switch leaves only hits", async () => {
    await demos.evaluate(() => void (window.events = []));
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

test("in the Workshop a drawer and the door that the mouse drags open and shut knock once, at their stops", async () => {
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
    const onDrawer = (metres) => [1.6, 1.06, 2.1 - metres];
    const onHandle = (angle) => [3.86 - 0.98 * Math.cos(angle), 1.05, 2.84 - 0.98 * Math.sin(angle)];
    const drawer = [
        ...(await knocksOfDrag((share) => onDrawer(0.52 * share))),
        ...(await knocksOfDrag((share) => onDrawer(0.5 * (1 - share)))),
    ];
    const door = [
        ...(await knocksOfDrag((share) => onHandle(1.6 * share))),
        ...(await knocksOfDrag((share) => onHandle(1.6 * (1 - share)))),
    ];
    expect({ drawer, door }).toEqual({
        drawer: [0.5, 0].map((metres) => ({ state: "slider", opening: expect.closeTo(metres, 1) })),
        door: [1.6, 0].map((angle) => ({ state: "hinge", opening: expect.closeTo(angle, 1) })),
    });
});

test("the Avalanche's thin instances are heard and ringed, and its figures are on screen", async () => {
    await choose("Avalanche");
    await demos.until(() => window.events.some(({ instanceIndex }) => instanceIndex > 200));
    await demos.until(() => window.playground.scene.getMeshByName("ripples").thinInstanceCount > 3);
    await demos.until(() => /Voices\s+\d+/.test(document.querySelector("#figures").innerText));
});

test("the Trail has footsteps, at the volumes that were set before the switch", async () => {
    await demos.page.getByRole("button", { name: "Options" }).click();
    await demos.page.getByRole("slider", { name: "Steps" }).press("End");
    await demos.page.keyboard.press("ArrowLeft");
    await choose("Trail");
    expect((await demos.evaluate(readVolumes))[1]).toBe(0.95);
    await demos.page.keyboard.down("KeyW");
    await untilEvent({ kind: "step" });
    await demos.page.keyboard.up("KeyW");
});

test("the Trail's car rolls over each ground, and from overhead the player's steps are still played", async () => {
    await drawFewPixels(demos);
    await demos.page.keyboard.press("v");
    await demos.until(() => window.playground.scene.activeCamera.radius > 31);
    await demos.evaluate(() => void (window.events = window.events.filter(({ kind }) => kind !== "step")));
    await demos.page.keyboard.down("KeyS");
    await demos.until(() =>
        window.events.some(({ node, sounds }) => node?.name === "hiker" && sounds[0]?.outcome === "played"),
    );
    await demos.page.keyboard.up("KeyS");
    for (const surface of ["gravel", "grass", "wood"]) {
        await demos.until(
            (wanted) =>
                window.events.some(
                    ({ kind, surface, striker }) => kind === "roll" && [surface, striker].includes(wanted),
                ),
            surface,
        );
    }
});

test("the I key opens and closes the Inspector, what is typed into it does not reach the game, and it shows any node's transform", async () => {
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

    // The ground has a physics body, and so a quaternion. The hiker turns by Euler angles.
    for (const name of ["meadow", "hiker"]) {
        await page.getByPlaceholder("Filter", { exact: true }).first().fill(name);
        await page.getByRole("treeitem").getByText(name, { exact: true }).first().click();
        await demos.until(
            (name) => [...document.querySelectorAll("input:not([type=search])")].some(({ value }) => value === name),
            name,
        );
        await page.getByText("Rotation", { exact: true }).waitFor();
    }
    const heading = await demos.evaluate(() => {
        const { scene } = window.playground;
        const hiker = scene.getTransformNodeByName("hiker");
        hiker.rotation.y = 1;
        scene.render();
        return Math.atan2(hiker.forward.x, hiker.forward.z);
    });
    expect(heading).toBeCloseTo(1);

    await page.keyboard.press("i");
    await pane.waitFor({ state: "detached" });
});
