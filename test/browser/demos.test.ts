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
