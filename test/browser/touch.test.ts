import { drawFewPixels, logEvents } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let visit;
beforeAll(async () => {
    const phone = { viewport: { width: 360, height: 640 }, hasTouch: true };
    visit = await Visit.open(buildPlayground(), { query: "?demo=yard&quality=low", isRecorded: false, ...phone });
    await visit.until(() => window.playground?.scene.getFrameId() > 3);
    await logEvents(visit);
    await drawFewPixels(visit);
}, 400_000);
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit?.close());

/** Waits for a step in this state, and returns the walker's name. */
const whoSteps = (state) =>
    visit.until((state) => window.events.find((event) => event.state === state)?.node.name, state);

test("a tap unlocks the sound and throws a crate", async () => {
    expect(await visit.evaluate(() => window.playground.foley.mixer.output.isLocked)).toBe(true);
    await visit.page.touchscreen.tap(180, 300);
    await visit.until(() => !window.playground.foley.mixer.output.isLocked);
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
