// Makes a recipe's and a recording's samples in a real-time context. `?strict` forbids workers first.
import { ClipLibrary } from "../../../src/sound/clips/library.js";
import { FoleyDatabase } from "../../../src/sound/database/database.js";

if (location.search === "?strict") {
    const policy = Object.assign(document.createElement("meta"), { httpEquiv: "Content-Security-Policy" });
    policy.content = "script-src 'self'; worker-src 'none'";
    document.head.append(policy);
}

let replies = 0;
window.Worker = class extends Worker {
    constructor(url, options) {
        super(url, options);
        this.addEventListener("message", ({ data }) => (replies += data.results ? 1 : 0));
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
/** The samples of a hit that is made from a surface's recording. */
window.strikeAsync = async () => {
    await library.loadAsync(new FoleyDatabase({ surfaces: { stuff: { recording: "walk.wav" } } }));
    return [...library.surfaceOf("walk.wav").sourceOf("hit").take(0).buffer.getChannelData(0)];
};
window.countReplies = () => replies;
window.dispose = () => library.dispose();
