// Makes a recipe's and a recording's samples in a real-time context. `?strict` forbids workers first.
import { decodeAsync } from "../../../src/clips/decode.js";
import { ClipLibrary } from "../../../src/clips/library.js";
import { FoleyDatabase } from "../../../src/database/database.js";

if (location.search === "?strict") {
    const policy = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy" });
    policy.content = "script-src 'self'; worker-src 'none'";
    document.head.append(policy);
}

let replies = 0;
window.Worker = class extends Worker {
    constructor(url, options) {
        super(url, options);
        this.addEventListener("message", ({ data }) => (replies += data.takes ? 1 : 0));
    }
};

const errors = [];
const library = new ClipLibrary(new AudioContext(), { isOffline: false, reportError: (e) => errors.push(e.message) });
const clips = [{ synth: { model: "step" } }, { url: "walk.wav", slice: "auto" }];
const database = new FoleyDatabase({ steps: [{ clips }] });
await library.loadAsync(database);

const sources = clips.map((clip) => library.sourceOf(database, clip, "attack"));
window.made = {
    errors,
    replies,
    takes: sources.map(({ takes }) => takes),
    samples: sources.map((source) => [...source.take(0).buffer.getChannelData(0)]),
};
/** How far decoding long.wav in pieces is from decoding it whole, at another sample rate than its own. */
window.compareDecodingAsync = async () => {
    const context = new OfflineAudioContext(1, 1, 48000);
    const bytes = await (await fetch("long.wav")).arrayBuffer();
    const pieces = await decodeAsync(context, bytes.slice(0), new AbortController().signal);
    const whole = await context.decodeAudioData(bytes);
    const [ours, theirs] = [pieces, whole].map((buffer) => buffer.getChannelData(1));
    const errorAt = (index) => Math.abs((ours[index] ?? 0) - theirs[index]);
    const largestError = theirs.reduce((most, _, index) => Math.max(most, errorAt(index)), 0);
    return { extraSamples: ours.length - theirs.length, largestError };
};
window.countReplies = () => replies;
window.dispose = () => library.dispose();
