import { decayOf, eyring } from "../acoustics/decay.js";
import { noise, RATE, toWav } from "../support/signals.js";
import { buildPage } from "./harness/site.js";
import { Visit } from "./harness/visit.js";

const CLAP = `data:audio/wav;base64,${toWav(noise(0.01, () => 0.6)).toString("base64")}`;

let visit;
beforeAll(async () => {
    visit = await Visit.open(await buildPage("test/browser/pages/acoustics.ts"));
    await visit.until(() => !!window.openRoomAsync);
});
afterEach(() => expect(visit.takeProblems()).toEqual([]));
afterAll(() => visit.close());

test("its code is fetched only with the option", async () => {
    const fetchedAfter = (acoustics) =>
        visit.evaluate(
            async (clap, acoustics) => {
                const audioContext = new OfflineAudioContext(2, 44100, 44100);
                await window.openRoomAsync(4, 0.1, clap, { acoustics, audioContext });
                return performance.getEntriesByType("resource").some(({ name }) => name.includes("level-acoustics"));
            },
            CLAP,
            acoustics,
        );
    expect([await fetchedAfter(false), await fetchedAfter(true)]).toEqual([false, true]);
});

test.each([
    [4, 0.4],
    [4, 0.05],
    [20, 0.15],
])("Chromium renders a box of %d m that absorbs %d with Eyring's decay", async (size, absorption) => {
    const wanted = eyring([size, size, size], absorption);
    const [left, right] = await visit.evaluate(
        async (size, absorption, clap, length, rate) => {
            const audioContext = new OfflineAudioContext(2, length, rate);
            const room = await window.openRoomAsync(size, absorption, clap, { acoustics: true, audioContext });
            room.clap();
            room.run(10);
            const buffer = await audioContext.startRendering();
            return [0, 1].map((channel) => [...buffer.getChannelData(channel)]);
        },
        ...[size, absorption, CLAP, Math.round((1.3 + wanted) * RATE), RATE],
    );
    const decay = decayOf({ left: Float32Array.from(left), right: Float32Array.from(right) }, 1.02);
    expect(Math.abs(decay / wanted - 1)).toBeLessThan(0.15);
});

test("in real time a room rings, falls silent, and rings again after its reverb has left the graph", async () => {
    await visit.page.keyboard.press("w");
    await visit.evaluate(async (clap) => {
        const room = (window.room = await window.openRoomAsync(6, 0.2, clap, { acoustics: true }));
        room.engine.runRenderLoop(() => room.scene.render());
    }, CLAP);
    await visit.untilSilent(0.3);
    for (let turn = 0; turn < 2; turn++) {
        const clappedAt = await visit.evaluate(() => (window.room.clap(), window.audioTap.context.currentTime));
        await visit.untilSilent(1.5);
        const ringing = (await visit.evaluate(() => window.audioTap.lastSoundAt)) - clappedAt;
        expect(ringing).toBeGreaterThan(0.25);
        expect(ringing).toBeLessThan(2);
    }
});
