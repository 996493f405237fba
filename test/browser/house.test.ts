// The game is won, and its rules are tested, in test/playground. Here it meets a real page, a thumb and real audio.
import { drawFewPixels, logEvents } from "./harness/playground.js";
import { buildPlayground } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

let visit;
beforeAll(async () => {
    const phone = { viewport: { width: 320, height: 568 }, hasTouch: true };
    visit = await Visit.open(buildPlayground(), { query: "?demo=house&quality=low", ...phone });
    await logEvents(visit);
    await drawFewPixels(visit);
    await visit.page.touchscreen.tap(160, 280);
    await visit.until(() => !window.playground.foley.sound.mixer.output.isLocked);
    await visit.evaluate(() => window.playground.foley.whenReadyAsync());
}, 400_000);
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit?.close());

const tap = (name) => visit.page.getByRole("button", { name }).tap();
const untilShown = (selector, text) =>
    visit.until((selector, text) => document.querySelector(selector).textContent.includes(text), selector, text);

/** Pushes the stick forward by a share of its reach, and leaves the thumb on it. */
async function pushStickAsync(share) {
    const { x, y, width } = await visit.page.locator("#stick").boundingBox();
    await visit.touch("touchStart", { x: x + width / 2, y: y + ((1 - share) * width) / 2 });
}

async function tiptoePastAsync(z) {
    await pushStickAsync(0.3);
    await visit.until((z) => window.playground.scene.getTransformNodeByName("thief").position.z > z, z);
    await visit.touch("touchEnd");
}

/** In the page: keeps the audio clock's time of each of the guard's steps, once his rest after a restart has begun. */
function timeGuardSteps() {
    const { foley } = window.playground;
    const times = (window.stepTimes = []);
    // The walk that the restart cut short may still set a foot down.
    const from = foley.sound.cues.time + 1;
    foley.onEventObservable.add(({ kind, node, time }) => {
        if (kind === "step" && node.name === "guard" && time > from) {
            times.push(window.audioTap.context.currentTime);
        }
    });
}

/** Restarts, and gives the level, in decibels, of the guard's first steps in the parlour as the porch hears them. */
async function hearGuardAsync() {
    await tap("restart");
    await visit.evaluate(timeGuardSteps);
    const [from, , , to] = await visit.until(
        () => window.audioTap.recordedUntil > window.stepTimes[3] && window.stepTimes,
    );
    // As if the three steps took 1.5 s: a slow renderer draws them out.
    return 10 * Math.log10(((await visit.recording()).level(from, to) ** 2 * (to - from)) / 1.5);
}

test("the guard is heard through the walls, and louder with acoustics off", async () => {
    // The wind would drown his steps.
    await visit.evaluate(() => void (window.playground.foley.category("sounds").volume = 0));
    const withWalls = await hearGuardAsync();
    await tap("acoustics: on");
    const without = await hearGuardAsync();
    await tap("acoustics: off");
    expect(withWalls).toBeGreaterThan(-70);
    expect(without - withWalls).toBeGreaterThan(6);
});

test("keys go by their places: AZERTY's step left does not shoot, and a Russian keyboard opens the door", async () => {
    await tap("restart");
    const countShots = () => visit.evaluate(() => window.events.filter(({ striker }) => striker === "bullet").length);
    await visit.pressKey("KeyA", "q");
    expect(await countShots()).toBe(0);
    await visit.pressKey("KeyQ", "a");
    expect(await countShots()).toBe(1);
    await visit.pressKey("KeyE", "у");
    await visit.until(() => window.playground.scene.getMeshByName("door").position.z > 0.5);
});

test("on a phone held sideways, the whole goal is shown", async () => {
    await tap("restart");
    await visit.page.setViewportSize({ width: 667, height: 300 });
    const hiddenPixels = await visit.evaluate(() => {
        const { scrollHeight, clientHeight } = document.querySelector("#status");
        return scrollHeight - clientHeight;
    });
    await visit.page.setViewportSize({ width: 320, height: 568 });
    expect(hiddenPixels).toBe(0);
});

test("a door that closes on the player creaks until it meets him, and then stops", async () => {
    const untilCreakEnds = () =>
        visit.until(() => window.events.some(({ state, phase }) => state === "hinge" && phase === "stop"));
    const readDoorZ = () => visit.evaluate(() => window.playground.scene.getMeshByName("door").position.z);
    const swingAsync = async () => {
        await visit.evaluate(() => void (window.events.length = 0));
        await tap("door");
        await untilCreakEnds();
    };
    await tap("restart");
    const shutZ = await readDoorZ();
    await swingAsync();
    await tiptoePastAsync(shutZ + 0.3);
    await swingAsync();
    const stoppedAt = await visit.evaluate(() => window.playground.foley.sound.cues.time);
    await visit.until((time) => window.playground.foley.sound.cues.time > time + 1, stoppedAt);
    expect((await readDoorZ()) - shutZ).toBeGreaterThan(0.1);
    const phases = await visit.evaluate(() =>
        window.events.filter(({ state }) => state === "hinge").map(({ phase }) => phase),
    );
    expect(phases).toEqual(["start", "stop"]);
});

test("a thumb opens the door, throws a bottle, runs into the guard, and starts again", async () => {
    await tap("restart");
    // On tiptoe, or the guard might catch the thief before the throw.
    await tap("door");
    await tiptoePastAsync(1);
    await tap("throw");
    await visit.until(() => window.events.some(({ state, surface }) => state === "break" && surface === "glass"));
    await pushStickAsync(1);
    await untilShown("#banner", "The guard caught you");
    await visit.touch("touchEnd");
    await tap("restart");
    await untilShown("#status", "Bottles: 3. The guard is patrolling");
});
