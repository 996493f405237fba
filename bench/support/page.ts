import type { Visit } from "../../test/browser/harness/visit.js";

/** Unlocks the page's audio, and gives ways to call the functions of its `window.bench`. */
export async function openBenchAsync(visit: Visit) {
    const devTools = await visit.page.context().newCDPSession(visit.page);
    await devTools.send("Performance.enable");
    await visit.until(() => !!window.bench);
    await visit.page.mouse.click(1, 1);

    const call = (name, ...parameters) => visit.evaluate((at, all) => window.bench[at](...all), name, parameters);
    const threadSeconds = async () =>
        (await devTools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "ThreadTime")!.value;
    /** Microseconds of the main thread's CPU time. */
    const time = async (name, ...parameters) => {
        const start = await threadSeconds();
        await call(name, ...parameters);
        return 1e6 * ((await threadSeconds()) - start);
    };
    return { call, time };
}
