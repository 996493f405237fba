import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import type { Look } from "./looks.js";
import { createPlainMaterial } from "./materials.js";
import { addBlock } from "./props.js";
import type { IStage } from "./stage.js";

const TREES = 46;
const HILLS = 14;
/** Radians. Stepping by it spreads things round a circle with no visible pattern. */
const GOLDEN_ANGLE = 2.39996;

/** Ground to the horizon, just below y = 0, with trees and hills, only to look at, from `clearing` metres out. */
export function addMeadow(stage: IStage, look: Look = "Grass", clearing = 18): void {
    const { scene } = stage;
    addBlock(stage, "meadow", { look, size: [240, 1, 240], at: [0, -0.53, 0] });

    const cone = (index: number, distance: number, base: number, height: number, diameter: number): Mesh => {
        const mesh = CreateCylinder(
            "cone",
            { height, diameterBottom: diameter, diameterTop: 0, tessellation: 7 },
            scene,
        );
        const angle = index * GOLDEN_ANGLE;
        mesh.position.set(distance * Math.sin(angle), base + height / 2, distance * Math.cos(angle));
        mesh.rotation.y = angle;
        return mesh;
    };
    const merge = (name: string, color: string, parts: Mesh[]): Mesh => {
        const mesh = Mesh.MergeMeshes(parts)!.convertToFlatShadedMesh();
        mesh.name = name;
        mesh.material = createPlainMaterial(scene, name, Color3.FromHexString(color));
        mesh.isPickable = false;
        return mesh;
    };

    const trunks: Mesh[] = [];
    const crowns: Mesh[] = [];
    for (let tree = 0; tree < TREES; tree++) {
        const distance = clearing + 0.4 * tree;
        const scale = 1 + 0.3 * Math.sin(7 * tree);
        trunks.push(cone(tree, distance, -0.1, 4 * scale, 0.6 * scale));
        for (const tier of [0, 1, 2]) {
            crowns.push(cone(tree, distance, (1 + 1.2 * tier) * scale, 2.4 * scale, (3.4 - 0.8 * tier) * scale));
        }
    }
    stage.shade(merge("trunks", "#6b4a32", trunks));
    stage.shade(merge("crowns", "#3f7d4e", crowns));
    const hills = Array.from({ length: HILLS }, (_, hill) => cone(hill, 88, -1, 15 + 6 * Math.sin(5 * hill), 70));
    merge("hills", "#5f8a78", hills);
}
