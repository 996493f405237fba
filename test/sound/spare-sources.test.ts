import { setTimeout as sleep } from "node:timers/promises";

import { AudioContext } from "node-web-audio-api";

import { SpareSources } from "../../src/sound/output/spare-sources.js";

let context;
let made;
beforeEach(async () => {
    context = new AudioContext({ sinkId: { type: "none" } });
    await context.resume();
    made = 0;
    context.createBufferSource = () => (made++, AudioContext.prototype.createBufferSource.call(context));
});
afterEach(() => context.state === "closed" || context.close());

test("after the first frame no source is made within one, and none is given twice", async () => {
    const spares = new SpareSources(context);
    const taken = new Set([spares.take()]);
    for (let frame = 0; frame < 20; frame++) {
        await sleep(1);
        const before = made;
        for (let shot = 0; shot < 10; shot++) {
            taken.add(spares.take());
        }
        expect(made).toBe(before);
    }
    expect(taken.size).toBe(201);
    expect(made).toBeLessThan(taken.size + 100);
});

test("none is made for a context that has been closed", async () => {
    const spares = new SpareSources(context);
    await context.close();
    spares.take();
    await sleep(5);
    expect(made).toBe(1);
});
