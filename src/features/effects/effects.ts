import type { Material } from "@babylonjs/core/Materials/material.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";

import type { IFeature } from "../../core/feature.js";
import { foldName } from "../../core/names.js";
import type { Touch } from "../../core/touch.js";
import type { IFoleyParticle } from "../../sound/database/format.js";
import type { ILookup } from "../../sound/database/bank.js";
import { chooseHole, chooseParticle, choosePrint, type IPrint } from "./choose.js";
import type { IEffectsContext } from "./context.js";
import type { Decals } from "./decals.js";
import { LazyPool } from "./lazy-pool.js";
import type { Particles } from "./particles.js";

/** Shows the particles and decals of touches. */
export class Effects implements IFeature {
    /** By folded name. */
    readonly factories = new Map<string, (scene: Scene) => IParticleSystem>();
    readonly materials = new Map<string, Material>();
    private readonly particles: LazyPool<Particles>;
    private readonly decals: LazyPool<Decals>;
    private readonly wetFeet = new WeakMap<Node, number>();

    constructor(private readonly context: IEffectsContext) {
        this.particles = new LazyPool(context, async () => {
            const { Particles } = await import("./particles.js");
            return new Particles(context, this.factories);
        });
        this.decals = new LazyPool(context, async () => {
            const { Decals } = await import("./decals.js");
            return new Decals(context, this.materials);
        });
    }

    /** `isTrail` is for a loop that is under way, which sheds particles but leaves no more decals. */
    show(touch: Touch, sides: readonly { lookup: ILookup }[], intensity: number, isTrail = false): void {
        const { builtInEffects } = this.context;
        // Two sides that name the same effect show it once.
        let shownParticle: string | undefined;
        let shownDecal: string | undefined;
        for (const { lookup } of sides) {
            const { query } = lookup;
            let particle = lookup.winner?.row.particle;
            let decal = lookup.winner?.row.decal;
            if (builtInEffects) {
                const facts = {
                    state: familyOf(query.state),
                    surface: familyOf(query.surface),
                    // Wet feet do not make the ground wet.
                    condition: touch.wetSteps ? "" : familyOf(query.condition),
                    striker: familyOf(query.striker),
                    tags: lookup.tags,
                };
                const print = touch.kind === "step" && !isTrail ? choosePrint(touch, facts, this.wetFeet) : undefined;
                particle ??= chooseParticle(touch, facts, intensity);
                decal ??= print ?? chooseHole(touch, facts);
            }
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
        const local = side ? frame.multiply(this.context.ground.poseOf(side).invert()) : frame;
        this.decals.use((pool) => pool.add(decal, touch, side, local));
    }
}

function namesEffect({ lookup: { winner } }: { lookup: ILookup }): boolean {
    return !!(winner?.row.particle ?? winner?.row.decal);
}

/** `snow.packed` is snow. */
function familyOf(name: string | undefined): string {
    return foldName(name).split(".")[0];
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
