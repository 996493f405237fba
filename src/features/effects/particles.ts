import type { BaseTexture } from "@babylonjs/core/Materials/Textures/baseTexture.js";
import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { IParticleSystem } from "@babylonjs/core/Particles/IParticleSystem.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { frameSeconds } from "../../core/clock.js";
import { entryOf } from "../../core/collections.js";
import { foldName } from "../../core/names.js";
import type { IFoleyParticle } from "../../sound/database/format.js";
import { createBuiltInParticles } from "./built-in-particles.js";
import type { IEffectsContext } from "./context.js";

/** Systems for each name, and so the most bursts of it that can begin in one frame. */
const MOST_SYSTEMS = 8;
/** The `targetStopDuration` of a system that would otherwise emit for ever. */
const BURST_DURATION = 0.2;
const SCALED = ["minScaleX", "maxScaleX", "minScaleY", "maxScaleY"] as const;

type Factory = (scene: Scene) => IParticleSystem;

interface IBurst {
    readonly system: IParticleSystem;
    readonly emitter: TransformNode;
    /** The system's settings as it was made. */
    readonly made: Pick<IParticleSystem, (typeof SCALED)[number] | "manualEmitCount" | "updateSpeed" | "gravity">;
    /** Those made with the system. Any other is the game's. */
    readonly textures: BaseTexture[];
}

/** Pools of particle systems. One may begin a burst while its last is still in the air. */
export class Particles {
    /** By factory or built-in name; the one used longest ago comes first. */
    private readonly pools = new Map<Factory | string, IBurst[]>();

    constructor(
        private readonly context: IEffectsContext,
        private readonly factories: ReadonlyMap<string, Factory>,
    ) {}

    add({ name, scale = 1, rotation = [0, 0, 0] }: IFoleyParticle, frame: Matrix): void {
        const key = foldName(name);
        const source = this.factories.get(key) ?? key;
        const pool = entryOf(this.pools, source, () => [this.create(source)]);
        let index = pool.findIndex(({ system }) => !system.isStarted());
        if (index < 0) {
            index =
                pool.length < MOST_SYSTEMS
                    ? pool.push(this.create(source)) - 1
                    : pool.findIndex(({ system }) => system.isStopping());
        }
        if (index < 0) {
            return;
        }
        const [burst] = pool.splice(index, 1);
        pool.push(burst);
        const { system, emitter, made } = burst;
        const size = scale * (source === key ? this.context.unitsPerMeter : 1);
        const turn = Quaternion.FromEulerVector(Vector3.FromArray(rotation).scale(Math.PI / 180));
        emitter.freezeWorldMatrix(Matrix.Compose(new Vector3(size, size, size), turn, Vector3.Zero()).multiply(frame));
        SCALED.forEach((setting) => (system[setting] = made[setting] * size));
        system.gravity = made.gravity.scale(size);
        system.manualEmitCount = made.manualEmitCount;
        system.start();
    }

    update(): void {
        const { scene } = this.context;
        // Babylon would let one long frame use up a burst's whole life.
        const pace = (60 * frameSeconds(scene)) / (scene.getAnimationRatio() || 1);
        for (const { system, made } of [...this.pools.values()].flat()) {
            system.updateSpeed = made.updateSpeed * pace;
            if (system.manualEmitCount === 0) {
                system.stop();
            }
        }
    }

    dispose(): void {
        for (const { system, emitter, textures } of [...this.pools.values()].flat()) {
            system.dispose(false);
            [emitter, ...textures].forEach((part) => part.dispose());
        }
        this.pools.clear();
    }

    private create(source: Factory | string): IBurst {
        const { scene } = this.context;
        const known = new Set(scene.textures);
        const system = typeof source === "string" ? createBuiltInParticles(source, scene) : source(scene);
        if (!system) {
            throw new Error(
                typeof source === "string"
                    ? `A row names the particle "${source}", which was not given to registerParticle.`
                    : "A function given to registerParticle returned no particle system.",
            );
        }
        // A system asks its emitter only for a matrix, and a mesh might be taken for ground.
        const emitter = new TransformNode("foley emitter", scene);
        emitter.doNotSerialize = system.doNotSerialize = true;
        system.emitter = emitter as AbstractMesh;
        system.disposeOnStop = false;
        if (system.manualEmitCount < 0) {
            system.targetStopDuration ||= BURST_DURATION;
        }
        const { minScaleX, maxScaleX, minScaleY, maxScaleY, manualEmitCount, updateSpeed, gravity } = system;
        const made = { minScaleX, maxScaleX, minScaleY, maxScaleY, manualEmitCount, updateSpeed, gravity };
        return { system, emitter, made, textures: scene.textures.filter((texture) => !known.has(texture)) };
    }
}
