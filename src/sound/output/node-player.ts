import type { IPlayer } from "./players.js";
import type { Timeline } from "./timeline.js";

/** Feeds a node of the game's own into a chain. The node is never started, stopped or changed in pitch. */
export class NodePlayer implements IPlayer {
    /** Open only while the chain is this player's: chains are reused, and nothing may leave an offline graph. */
    private readonly gate: GainNode;

    constructor(
        private readonly timeline: Timeline,
        into: AudioNode,
        private readonly source: AudioNode,
        now: number,
    ) {
        const gate = (this.gate = timeline.context.createGain());
        gate.gain.value = 0;
        gate.gain.setValueAtTime(1, now);
        source.connect(gate).connect(into);
    }

    update(): void {}

    stop(at: number): void {
        const { gate, source, timeline } = this;
        gate.gain.setValueAtTime(0, at);
        if (!timeline.isOffline) {
            timeline.defer(() => unplug(source, gate), at - timeline.now);
        }
    }
}

/**
 * Joins a node to `into` at no gain, and returns what undoes that. Chromium runs only nodes that lead to the
 * destination, so a track or a stream would otherwise stand still while its voice waits.
 */
export function keepRunning({ context }: Timeline, into: AudioNode, source: AudioNode): () => void {
    const gate = context.createGain();
    gate.gain.value = 0;
    source.connect(gate).connect(into);
    return () => unplug(source, gate);
}

function unplug(source: AudioNode, gate: GainNode): void {
    gate.disconnect();
    // Connecting first keeps this from throwing if the game has disconnected its node already.
    source.connect(gate);
    source.disconnect(gate);
}
