import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate } from "@babylonjs/core/Physics/v2/physicsAggregate.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { getGlaze } from "../materials.js";
import type { Triple } from "../props.js";
import type { IStage } from "../stage.js";
import { GROUPS } from "./groups.js";

/** Radius and height in metres, from the base to the lip. */
const PROFILE = [0, -0.15, 0.045, -0.15, 0.045, 0.03, 0.016, 0.08, 0.016, 0.15, 0, 0.15];
/** The middles of the bottles that stand about. */
const STANDING: readonly Triple[] = [
    [-1.65, 1.05, 5.6],
    [-1.65, 1.05, 6.4],
    [-7.5, 1.05, 8.5],
    [-7.5, 1.05, 9.6],
    [9.4, 0.95, 6],
    [6.7, 3.95, 9.5],
    [0.6, -1.95, 8],
];
const SHARDS = 6;
const SHARD_SECONDS = 3;

/** The bottles that stand in the house or have been thrown, and their shards. */
export class Bottles {
    private readonly scene: Scene;
    private readonly whole = new Set<Mesh>();
    /** Each with the seconds that it has left. */
    private readonly shards = new Map<Mesh, number>();

    constructor({ scene, onFrame }: IStage) {
        this.scene = scene;
        onFrame((seconds) => {
            for (const [shard, left] of this.shards) {
                this.shards.set(shard, left - seconds);
                if (left < 0) {
                    this.shards.delete(shard);
                    shard.dispose();
                }
            }
        });
    }

    has(node: Node | null | undefined): node is Mesh {
        return this.whole.has(node as Mesh);
    }

    add(at: Vector3): Mesh {
        const shape = Array.from(
            { length: PROFILE.length / 2 },
            (_, i) => new Vector3(PROFILE[2 * i], PROFILE[2 * i + 1]),
        );
        const bottle = CreateLathe("bottle", { shape, tessellation: 10 }, this.scene);
        this.makeGlass(bottle, at, PhysicsShapeType.CYLINDER, 0.5);
        this.whole.add(bottle);
        return bottle;
    }

    /** Takes away a bottle that lies within `reach` metres of a point. Answers whether there was one. */
    take(near: Vector3, reach: number): boolean {
        const bottle = [...this.whole].find(
            ({ position, physicsBody }) =>
                Vector3.Distance(position, near) < reach && physicsBody!.getLinearVelocity().length() < 1,
        );
        if (bottle) {
            this.remove(bottle);
        }
        return bottle !== undefined;
    }

    /** Puts shards in a bottle's place. */
    shatter(bottle: Mesh): void {
        for (let index = 0; index < SHARDS; index++) {
            const angle = (2 * Math.PI * index) / SHARDS;
            const outwards = new Vector3(Math.sin(angle), 0.7, Math.cos(angle));
            const shard = CreateBox("shard", { width: 0.05, height: 0.015, depth: 0.03 + 0.01 * index }, this.scene);
            this.makeGlass(shard, bottle.position.add(outwards.scale(0.04)), PhysicsShapeType.BOX, 0.05);
            shard.physicsBody!.setLinearVelocity(outwards.scale(1.5));
            this.shards.set(shard, SHARD_SECONDS);
        }
        this.remove(bottle);
    }

    reset(): void {
        this.whole.forEach((bottle) => this.remove(bottle));
        STANDING.forEach((at) => this.add(new Vector3(...at)));
    }

    private remove(bottle: Mesh): void {
        this.whole.delete(bottle);
        bottle.dispose();
    }

    private makeGlass(mesh: Mesh, at: Vector3, type: PhysicsShapeType, mass: number): void {
        mesh.position.copyFrom(at);
        mesh.material = getGlaze(this.scene, "Glass_Bottle", "#2f9e5b");
        const { shape } = new PhysicsAggregate(mesh, type, { mass, friction: 0.6, restitution: 0.2 }, this.scene);
        shape.filterMembershipMask = GROUPS.glass;
    }
}
