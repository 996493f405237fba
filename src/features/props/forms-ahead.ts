import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IClipSource } from "../../sound/clips/clip.js";
import type { IFeature } from "../../core/feature.js";
import type { FoleyKind } from "../../core/event.js";
import { DYNAMIC } from "../../babylon/physics-enums.js";
import { physicsEngineOf } from "../../scene/nodes.js";

const BODIES_PER_FRAME = 16;
/** Bytes of takes made in one go. More would push the first of them out of the cache. */
const MOST_BYTES = 16 * 2 ** 20;

/** Has the takes of each new body's form made before it first touches anything: hits first, then loops. */
export class FormsAhead implements IFeature {
    private readonly seen = new WeakSet<PhysicsBody>();
    private readonly bodies: PhysicsBody[] = [];
    private readonly hits = new Set<IClipSource>();
    private readonly loops = new Set<IClipSource>();
    private isMaking = false;

    constructor(
        private readonly scene: Scene,
        private readonly sourcesOf: (body: PhysicsBody, kind: FoleyKind) => IClipSource[],
    ) {}

    async prepareAsync(): Promise<void> {
        this.afterFrame();
    }

    afterFrame(): void {
        const all = physicsEngineOf(this.scene)?.getBodies() ?? [];
        // The engine lists its bodies in the order of their making.
        for (let index = all.length - 1; index >= 0 && !this.seen.has(all[index]); index--) {
            this.seen.add(all[index]);
            this.bodies.push(all[index]);
        }
        for (let count = 0; count < BODIES_PER_FRAME && this.bodies.length > 0; count++) {
            const body = this.bodies.pop()!;
            if (!body.isDisposed && body.getMotionType(0) === DYNAMIC) {
                this.sourcesOf(body, "hit").forEach((source) => this.hits.add(source));
                for (const kind of ["slide", "roll"] as const) {
                    this.sourcesOf(body, kind).forEach((source) => this.loops.add(source));
                }
            }
        }
        if (!this.isMaking && this.hits.size + this.loops.size > 0) {
            void this.makeAsync();
        }
    }

    private async makeAsync(): Promise<void> {
        this.isMaking = true;
        for (let bytes = 0; this.hits.size + this.loops.size > 0;) {
            const sources = this.hits.size > 0 ? this.hits : this.loops;
            const [source] = sources;
            sources.delete(source);
            bytes += bytes < MOST_BYTES ? await source.makeAheadAsync!() : 0;
        }
        this.isMaking = false;
    }
}
