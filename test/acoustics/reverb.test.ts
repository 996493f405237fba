import { OfflineAudioContext } from "node-web-audio-api";

import { Random } from "../../src/core/random.js";
import { Reverb } from "../../src/sound/output/reverb.js";
import { Timeline } from "../../src/sound/output/timeline.js";
import { between, noise, peak, RATE, rms } from "../support/signals.js";

test.each([1, 7, 40])(
    "retuned to extremes every %d frames, a reverb gains no energy, and then dies",
    async (frames) => {
        const context = new OfflineAudioContext(2, 6 * RATE, RATE);
        const timeline = new Timeline(context);
        const reverb = new Reverb(timeline, context.destination);
        const burst = noise(4);
        const source = context.createBufferSource();
        const buffer = context.createBuffer(1, burst.length, RATE);
        buffer.copyToChannel(burst, 0);
        source.buffer = buffer;
        source.connect(reverb.input);
        source.start();
        const random = new Random(frames);
        const draw = () => [0, 0.05, 0.3, 30][Math.floor(4 * random.next())];
        let decay;
        for (let frame = 0; frame < 270; frame++) {
            decay = frame % frames === 0 ? [draw(), draw(), draw()] : decay;
            timeline.sceneTime = frame / 60;
            reverb.tune(frame >= 240 ? [0.5, 0.5, 0.5] : decay, 1, 0);
            reverb.feed();
        }
        const left = (await context.startRendering()).getChannelData(0);
        expect(rms(between(left, 0, 4))).toBeGreaterThan(0.01 * rms(burst));
        expect(peak(left)).toBeLessThan(10 * peak(burst));
        expect(peak(between(left, 5.5))).toBeLessThan(1e-6);
    },
);
