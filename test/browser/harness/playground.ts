// What the tests of the playground's demos do to its page.

/** Waits for the demo, and from then on keeps its events in `window.events`. */
export async function logEvents(visit) {
    await visit.until(() => !!window.playground);
    await visit.evaluate(() => {
        window.events = [];
        window.playground.foley.onEventObservable.add((event) => window.events.push(event));
    });
}

/** So that a software renderer keeps up. */
export async function drawFewPixels(visit) {
    await visit.evaluate(() => window.playground.scene.getEngine().setHardwareScalingLevel(8));
}
