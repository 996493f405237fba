// Decodes each of files.json as Foley does and as the browser does, and posts how the two differ.
import { decodeAsync } from "../../../src/sound/clips/decode.js";

const fetchBytesAsync = async (name) => (await fetch(name)).arrayBuffer();
const largest = (length, at) => {
    let most = 0;
    for (let index = 0; index < length; index++) {
        most = Math.max(most, Math.abs(at(index)));
    }
    return most;
};
/** A click in a low tone is a sharp bend. */
const sharpestBend = (samples) => largest(samples.length - 2, (i) => samples[i] - 2 * samples[i + 1] + samples[i + 2]);

async function compareAsync(name, sampleRate) {
    const context = new OfflineAudioContext(1, 1, sampleRate);
    const whole = await context.decodeAudioData(await fetchBytesAsync(name));
    let longestPiece = 0;
    context.decodeAudioData = async (bytes) => {
        const piece = await OfflineAudioContext.prototype.decodeAudioData.call(context, bytes);
        longestPiece = Math.max(longestPiece, piece.duration);
        return piece;
    };
    const joined = await decodeAsync(context, await fetchBytesAsync(name), new AbortController().signal);
    const [ours, theirs] = [joined, whole].map((buffer) => buffer.getChannelData(buffer.numberOfChannels - 1));
    return {
        longestShare: longestPiece / whole.duration,
        extraSamples: ours.length - theirs.length,
        largestError: largest(Math.min(ours.length, theirs.length), (index) => ours[index] - theirs[index]),
        bendRatio:
            sharpestBend(ours.subarray(sampleRate, -sampleRate)) /
            sharpestBend(theirs.subarray(sampleRate, -sampleRate)),
    };
}

const results = {};
for (const { name, rates } of await (await fetch("files.json")).json()) {
    results[name] = [];
    for (const rate of rates) {
        results[name].push(await compareAsync(name, rate).catch(String));
    }
}
window.results = results;
await fetch("/result", { method: "POST", body: JSON.stringify(results) });
