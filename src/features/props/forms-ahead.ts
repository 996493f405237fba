import type { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IClipSource } from "../../core/clip.js";
import type { IFeature } from "../../core/feature.js";
import type { FoleyKind } from "../../core/event.js";
import { DYNAMIC } from "../../babylon/physics-enums.js";
import { type ISceneWatch, watchScene } from "../../scene/watcher.js";

const BODIES_PER_FRAME = 16;
/** Bytes of takes made in one go. More would push the first of them out of the cache. */
const MOST_BYTES = 16 * 2 ** 20;

/** Has the takes of each new body's form made before it first touches anything: hits first, then loops. */
export class FormsAhead implements IFeature {
    private readonly bodies: PhysicsBody[] = [];
    private readonly hits = new Set<IClipSource>();
    private readonly loops = new Set<IClipSource>();
    private readonly watch: ISceneWatch;
    private isMaking = false;

    constructor(
        scene: Scene,
        private readonly sourcesOf: (body: PhysicsBody, kind: FoleyKind) => IClipSource[],
    ) {
        this.watch = watchScene(scene, { bodyAdded: (body) => this.bodies.push(body) });
    }

    async prepareAsync(): Promise<void> {
        this.afterFrame();
    }

    afterFrame(): void {
        this.watch.poll();
        for (const body of this.bodies.splice(0, BODIES_PER_FRAME)) {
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

    dispose(): void {
        this.watch.stop();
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
