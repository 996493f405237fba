import { peakOf } from "../sound/clips/samples.js";
import type { IMeter } from "./diagnostics.js";

/** Samples looked at: 170 ms at 48 kHz, so that no peak falls between two looks. */
const WINDOW = 8192;

/** Listens to both channels of a node, and changes nothing of what is heard. */
export class Meter implements IMeter {
    private readonly splitter: ChannelSplitterNode;
    private readonly analysers: AnalyserNode[];
    private readonly samples = new Float32Array(WINDOW);

    constructor(private readonly node: AudioNode) {
        this.splitter = node.context.createChannelSplitter(2);
        node.connect(this.splitter);
        this.analysers = [0, 1].map((channel) => {
            const analyser = node.context.createAnalyser();
            analyser.fftSize = WINDOW;
            this.splitter.connect(analyser, channel);
            return analyser;
        });
    }

    read(): number[] {
        return this.analysers.map((analyser) => {
            analyser.getFloatTimeDomainData(this.samples);
            return 20 * Math.log10(peakOf(this.samples));
        });
    }

    dispose(): void {
        // `disconnect` throws if there is no such connection, as after Foley is disposed. Connecting twice is harmless.
        this.node.connect(this.splitter);
        this.node.disconnect(this.splitter);
    }
}
