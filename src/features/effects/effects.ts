import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFeature } from "../../core/feature.js";
import { OnDemand } from "../../core/on-demand.js";
import type { Touch } from "../../core/touch.js";
import type { IFoleyParticle } from "../../sound/database/format.js";
import type { ILookup } from "../../sound/database/bank.js";
import type { BuiltInEffects, IPrint } from "./choose.js";
import type { IEffectsContext } from "./context.js";
import type { Decals } from "./decals.js";
import { LazyPool } from "./lazy-pool.js";
import type { Particles } from "./particles.js";
import { poseOf } from "./pose.js";

/** Shows the particles and decals of touches. */
export class Effects implements IFeature {
    /** By folded name. */
    readonly factories = new Map<string, (scene: Scene) => IParticleSystem>();
    readonly materials = new Map<string, Material>();
    private readonly particles: LazyPool<Particles>;
    private readonly decals: LazyPool<Decals>;
    /** Null without the option. */
    private readonly builtIn: OnDemand<BuiltInEffects> | null;

    constructor(private readonly context: IEffectsContext) {
        this.builtIn = context.builtInEffects
            ? new OnDemand(async () => new (await import("./choose.js")).BuiltInEffects())
            : null;
        this.particles = new LazyPool(context, async () => {
            const { Particles } = await import("./particles.js");
            return new Particles(context, this.factories);
        });
        this.decals = new LazyPool(context, async () => {
            const { Decals } = await import("./decals.js");
            return new Decals(context, this.materials);
        });
    }

    async prepareAsync(): Promise<void> {
        await this.builtIn?.loadAsync();
    }

    /** `isTrail` is for a loop that is under way, which sheds particles but leaves no more decals. */
    show(touch: Touch, sides: readonly { lookup: ILookup }[], intensity: number, isTrail = false): void {
        const builtIn = this.builtIn?.poll(this.context.reportOnce);
        // Two sides that name the same effect show it once.
        let shownParticle: string | undefined;
        let shownDecal: string | undefined;
        for (const { lookup } of sides) {
            const usual = builtIn?.choose(touch, lookup, intensity, isTrail);
            let particle = lookup.winner?.row.particle ?? usual?.particle;
            let decal = lookup.winner?.row.decal ?? usual?.decal;
            if (particle) {
                particle = typeof particle === "string" ? { name: particle } : particle;
                if (particle.name !== shownParticle) {
                    this.burst(touch, particle);
                }
                shownParticle = particle.name;
            }
            if (decal && !isTrail) {
                decal = typeof decal === "string" ? { name: decal } : decal;
                if (decal.name !== shownDecal) {
                    this.mark(touch, decal);
                }
                shownDecal = decal.name;
            }
        }
    }

    mayShow(sides: readonly { lookup: ILookup }[]): boolean {
        return this.context.builtInEffects || sides.some(namesEffect);
    }

    dispose(): void {
        this.particles.dispose();
        this.decals.dispose();
    }

    private burst(touch: Touch, particle: IFoleyParticle): void {
        const frame = frameOf(touch);
        this.particles.use((pool) => pool.add(particle, frame));
    }

    private mark(touch: Touch, decal: IPrint): void {
        const frame = frameOf(touch);
        // The ground may move while the decals load.
        const side = touch.other?.node ? { ...touch.other } : null;
        const local = side ? frame.multiply(poseOf(side).invert()) : frame;
        this.decals.use((pool) => pool.add(decal, touch, side, local));
    }
}

function namesEffect({ lookup: { winner } }: { lookup: ILookup }): boolean {
    return !!(winner?.row.particle ?? winner?.row.decal);
}

/** At the touch, with y along its normal and z the way that the walker goes. */
function frameOf({ position, normal, heading }: Touch): Matrix {
    const y = normal.lengthSquared() > 0 ? normal.normalizeToNew() : Vector3.Up();
    const x = [heading ?? Vector3.UpReadOnly, Vector3.Forward(), Vector3.Right()]
        .map((ahead) => y.cross(ahead))
        .find((across) => across.lengthSquared() > 1e-4);
    const frame = new Matrix();
    const across = x?.normalize() ?? Vector3.Right();
    Matrix.FromXYZAxesToRef(across, y, across.cross(y), frame);
    return frame.setTranslation(position);
}
