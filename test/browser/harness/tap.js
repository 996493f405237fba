// Runs in the page before its own scripts. Whatever is connected to an AudioContext's destination is also recorded.
(() => {
    const PROCESSOR = `registerProcessor("tap", class extends AudioWorkletProcessor {
        process([channels]) {
            this.port.postMessage({ frame: currentFrame, channels });
            return true;
        }
    });`;
    const { connect, disconnect } = AudioNode.prototype;
    const inputs = new Map();
    const blocks = [];

    const tap = (window.audioTap = {
        /** The latest context that anything was connected to. */
        context: null,
        /** How far the recording has got, and when it last held a sound, in seconds on that context's clock. */
        recordedUntil: 0,
        lastSoundAt: 0,
        /** One channel as base64 of 32-bit floats. Sample 0 is the context's time 0. */
        read(channel, length) {
            const samples = new Float32Array(length);
            for (const { frame, channels } of blocks) {
                if (channels[channel] && frame + channels[channel].length <= length) {
                    samples.set(channels[channel], frame);
                }
            }
            return btoa(Array.from(new Uint8Array(samples.buffer), (byte) => String.fromCharCode(byte)).join(""));
        },
    });

    async function record(context, input) {
        await context.audioWorklet.addModule(URL.createObjectURL(new Blob([PROCESSOR], { type: "text/javascript" })));
        const recorder = new AudioWorkletNode(context, "tap", { channelCount: 2, channelCountMode: "explicit" });
        recorder.port.onmessage = ({ data }) => {
            blocks.push(data);
            tap.recordedUntil = data.frame / context.sampleRate;
            if (data.channels.some((samples) => samples.some((sample) => Math.abs(sample) > 1e-4))) {
                tap.lastSoundAt = tap.recordedUntil;
            }
        };
        connect.call(input, recorder);
        // Its output is silent; the connection only keeps it running.
        connect.call(recorder, context.destination);
    }

    function inputFor(context) {
        if (!inputs.has(context)) {
            inputs.set(context, new GainNode(context));
            tap.context = context;
            record(context, inputs.get(context));
        }
        return inputs.get(context);
    }

    const mirror = (method) =>
        function (...parameters) {
            const [target, ...ports] = parameters;
            if (target instanceof AudioDestinationNode && target.context instanceof AudioContext) {
                method.call(this, inputFor(target.context), ...ports);
            }
            return method.apply(this, parameters);
        };
    AudioNode.prototype.connect = mirror(connect);
    AudioNode.prototype.disconnect = mirror(disconnect);
})();
