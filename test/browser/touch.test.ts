import { drawFewPixels, logEvents } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let visit;
beforeAll(async () => {
    const phone = { viewport: { width: 320, height: 568 }, hasTouch: true };
    visit = await Visit.open(buildPlayground(), { query: "?demo=own&quality=low", isRecorded: false, ...phone });
    await visit.until(() => window.playground?.scene.getFrameId() > 3);
    await logEvents(visit);
    await drawFewPixels(visit);
}, 400_000);
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit?.close());

/** Waits for a step in this state, and returns the walker's name. */
const whoSteps = (state) =>
    visit.until((state) => window.events.find((event) => event.state === state)?.node.name, state);

/** In the page: the controls that are too small for a finger, and the parts that overlap or leave the screen. */
function findLayoutFaults() {
    const boxes = (selector) =>
        [...document.querySelectorAll(selector)]
            .filter((element) => element.checkVisibility())
            .map((element) => ({
                name: element.textContent || element.id,
                ...element.getBoundingClientRect().toJSON(),
            }));
    const parts = boxes("header > *, #notice, #thumbs > *, #actions button, #controls");
    const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return {
        small: boxes("nav a, nav button, #options label, #actions button").filter(
            ({ width, height }) => Math.min(width, height) < 44,
        ),
        overlapping: parts.filter((a) => parts.some((b) => a !== b && overlap(a, b))),
        outside: parts.filter(({ left, right, bottom }) => left < 0 || right > innerWidth || bottom > innerHeight),
    };
}
const NO_FAULTS = { small: [], overlapping: [], outside: [] };

test("on a small phone the controls fit a finger and lie apart", async () => {
    expect(await visit.evaluate(findLayoutFaults)).toEqual(NO_FAULTS);
});

test("a tap unlocks the sound and throws a crate", async () => {
    expect(await visit.evaluate(() => window.playground.foley.sound.mixer.output.isLocked)).toBe(true);
    await visit.page.touchscreen.tap(160, 340);
    await visit.until(() => !window.playground.foley.sound.mixer.output.isLocked);
    expect(await visit.until(() => window.events.find(({ node }) => node?.name === "crate")?.surface)).toBe("wood");
});

test("the Jump button jumps", async () => {
    await visit.page.getByText("Jump", { exact: true }).tap();
    expect([await whoSteps("jump"), await whoSteps("land")]).toEqual(["hiker", "hiker"]);
});

test("the stick walks, runs when pushed further, and stops when let go", async () => {
    const { x, y, width } = await visit.page.locator("#stick").boundingBox();
    const pushed = (share) => ({ x: x + width / 2, y: y + ((1 - share) * width) / 2 });
    await visit.touch("touchStart", pushed(0.6));
    expect(await whoSteps("walk")).toBe("hiker");
    await visit.touch("touchMove", pushed(1.2));
    expect(await whoSteps("run")).toBe("hiker");
    await visit.touch("touchEnd");
    await visit.until(() => window.playground.scene.getAnimationGroupByName("idle").weight > 0.99);
});

test("the options open at a tap, and fit beside the other controls", async () => {
    await visit.page.getByRole("button", { name: "Options" }).tap();
    await visit.page.locator("label", { hasText: "Pause" }).tap();
    await visit.until(() => window.playground.foley.paused);
    expect(await visit.evaluate(findLayoutFaults)).toEqual(NO_FAULTS);
});
