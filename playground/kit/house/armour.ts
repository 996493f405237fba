import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import type { ICharacter } from "../character.js";
import { getGlaze } from "../materials.js";

/** Turns the hiker to steel, under a helmet whose slit shows which way it looks. */
export function putOnArmour({ node }: ICharacter): void {
    const scene = node.getScene();
    const steel = getGlaze(scene, "Steel", "#8d99a6");
    node.getChildMeshes().forEach((mesh) => (mesh.material &&= steel));
    const wear = (mesh: Mesh, material: typeof steel, position: Vector3): void =>
        void Object.assign(mesh, { parent: node, material, position, isPickable: false });
    const helmet = CreateCylinder("helmet", { height: 0.36, diameter: 0.34, tessellation: 12 }, scene);
    const slit = CreateBox("slit", { width: 0.22, height: 0.04, depth: 0.1 }, scene);
    const plume = CreateBox("plume", { width: 0.05, height: 0.14, depth: 0.32 }, scene);
    wear(helmet, steel, new Vector3(0, 1.62, 0.02));
    wear(slit, getGlaze(scene, "Slit", "#101418"), new Vector3(0, 1.66, 0.15));
    wear(plume, getGlaze(scene, "Plume", "#c8372d"), new Vector3(0, 1.86, 0));
}
