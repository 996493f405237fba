import { Observable } from "@babylonjs/core/Misc/observable.js";

import { foldName } from "../../core/names.js";
import { entryOf } from "../../core/collections.js";
import { Outlet } from "./outlet.js";
import type { CreatePanner } from "./panner.js";
import { Timeline } from "./timeline.js";

/** The end of the graph: the main outlet, and those of categories that go elsewhere. */
export class Output extends Timeline {
    readonly main: Outlet;
    readonly outlets: Outlet[] = [];
    /** What ties it to the audio engine and the page; each is undone by `dispose`. */
    readonly ties: (() => void)[] = [];
    /** Notified when `isMuted` changes. */
    readonly onMuteObservable = new Observable<void>();
    /** By the name of a category, folded or as a row spells it. */
    private readonly routes = new Map<string, Outlet>();
    private muted = false;

    constructor(
        context: BaseAudioContext,
        private readonly createPanner: CreatePanner | null,
    ) {
        super(context);
        this.main = this.addOutlet();
    }

    /** The limited sum of every category that has no outlet of its own. */
    get node(): AudioNode {
        return this.main.node;
    }

    /** Whether Foley as a whole is paused or at no volume. The mixer sets it, and silences the voices itself. */
    get isMuted(): boolean {
        return this.muted;
    }

    set isMuted(isMuted: boolean) {
        if (isMuted !== this.muted) {
            this.muted = isMuted;
            this.onMuteObservable.notifyObservers();
        }
    }

    addOutlet(): Outlet {
        const outlet = new Outlet(this, this.createPanner);
        this.outlets.push(outlet);
        return outlet;
    }

    route(category: string, outlet: Outlet): void {
        this.routes.set(foldName(category), outlet);
    }

    outletOf(category: string): Outlet {
        return entryOf(this.routes, category, () => this.routes.get(foldName(category)) ?? this.main);
    }

    disconnectIdle(now: number): void {
        this.outlets.forEach((outlet) => outlet.disconnectIdle(now));
    }

    /** `tailSeconds` lets fading voices end first. An offline graph stays whole, for it is rendered afterwards. */
    dispose(tailSeconds: number): void {
        if (!this.isOffline) {
            this.defer(() => this.ties.splice(0).forEach((undo) => undo()), tailSeconds);
        }
    }
}
