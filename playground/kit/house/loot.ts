import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateLathe } from "@babylonjs/core/Meshes/Builders/latheBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { createPlainMaterial } from "../materials.js";
import type { IStage } from "../stage.js";
import { POOL } from "./plan.js";

/** The cup's radius, in metres, at every 0.06 m of its height. */
const CUP_RADII = [0.13, 0.03, 0.025, 0.03, 0.11, 0.15, 0.16];

/** The key in the bedroom and the cup in the pool, which glow and turn. */
export function addLoot({ scene, onFrame }: IStage): { key: Mesh; cup: Mesh } {
    const box = (width: number, depth: number, x: number, z: number): Mesh => {
        const mesh = CreateBox("key", { width, height: 0.03, depth }, scene);
        mesh.position.set(x, 0, z);
        return mesh;
    };
    const bow = CreateTorus("key", { diameter: 0.14, thickness: 0.035 }, scene);
    const key = Mesh.MergeMeshes([bow, box(0.03, 0.28, 0, 0.2), box(0.08, 0.07, 0.05, 0.29)])!;
    key.name = "key";
    key.rotation.x = Math.PI / 2;
    key.position.set(-1.5, 4.3, 6);
    const shape = CUP_RADII.map((radius, index) => new Vector3(radius, 0.06 * index));
    const cup = CreateLathe("cup", { shape, tessellation: 14, sideOrientation: Mesh.DOUBLESIDE }, scene);
    cup.position.set(5, POOL.bottom + 0.3, 0.7);

    const gold = createPlainMaterial(scene, "Gold", Color3.FromHexString("#f2b134"));
    gold.emissiveColor = new Color3(0.5, 0.35, 0.05);
    key.material = cup.material = gold;
    onFrame((seconds) => (key.rotation.y = cup.rotation.y += seconds));
    return { key, cup };
}
