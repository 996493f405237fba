import { Chain, type ISteering } from "./chain.js";
import { Glide } from "./glide.js";
import { Outlet, type Route } from "./outlet.js";
import type { Output } from "./output.js";
import { createShelf, Reverb } from "./reverb.js";

/** Hertz between the bands of 250 Hz and 1 kHz. */
const BASS_BELOW = 500;
/** Linear gain under which a send does not wake its reverb. */
const FAINTEST_SEND = 1e-4;

/** The chains and the two reverbs of one category, which has its own so that its volume and pause reach their tails. */
export class WetOutlet extends Outlet {
    readonly near: Reverb;
    readonly far: Reverb;
    private readonly gatedInputs: AudioNode[];

    constructor(output: Output, category: string) {
        const { sum, createPanner } = output.outletOf(category);
        super(output, createPanner, sum);
        output.outlets.push(this);
        [this.near, this.far] = [new Reverb(output, sum), new Reverb(output, sum)];
        this.gatedInputs = [this.near, this.far].map(({ input }) => this.addGate(input));
    }

    protected override createChain(route: Route): Chain {
        const reverbs = [this.near, this.far];
        const inputs = route === "gated" ? this.gatedInputs : reverbs.map(({ input }) => input);
        return new WetChain(this.partsOf(route), reverbs, inputs);
    }
}

/** After the voice's own gain come a low shelf, and a gain each for the panner and the two reverbs. */
class WetChain extends Chain {
    private readonly bass: Glide;
    private readonly taps: GainNode[];
    private readonly gains: Glide[];

    constructor(
        parts: ConstructorParameters<typeof Chain>,
        private readonly reverbs: readonly Reverb[],
        private readonly inputs: readonly AudioNode[],
    ) {
        super(...parts);
        const { context, isOffline } = this.timeline;
        const shelf = createShelf(context, true, BASS_BELOW);
        this.level.disconnect();
        this.level.connect(shelf);
        this.taps = [0, 1, 2].map(() => shelf.connect(context.createGain()) as GainNode);
        this.taps[0].connect(this.panner.node);
        this.bass = new Glide(shelf.gain, isOffline, 0, 1);
        this.gains = this.taps.map(({ gain }) => new Glide(gain, isOffline, 0.08));
    }

    override steer(steering: ISteering, now: number, move: "jump" | "glide"): void {
        super.steer(steering, now, move);
        const { bass, dry, near, far } = steering.hearing!;
        this.bass[move](bass, now);
        this.gains[0][move](dry, now);
        [near, far].forEach((send, index) => {
            this.gains[index + 1][move](send > FAINTEST_SEND ? send : 0, now);
            if (send > FAINTEST_SEND) {
                this.reverbs[index].feed();
            }
        });
    }

    protected override plug(isIn: boolean): void {
        super.plug(isIn);
        this.inputs.forEach((input, index) => this.taps[index + 1][isIn ? "connect" : "disconnect"](input));
    }
}
