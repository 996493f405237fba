import { Bone } from "@babylonjs/core/Bones/bone.js";
import { Skeleton } from "@babylonjs/core/Bones/skeleton.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Ragdoll } from "@babylonjs/core/Physics/v2/ragdoll.js";

import { SetSurface } from "../../src/index.js";

/** Name, parent, offset from it, the collider's sides, and kilograms. */
const BONES = [
    ["hips", null, [0, 1, 0], [0.3, 0.2, 0.2], 12],
    ["chest", "hips", [0, 0.3, 0], [0.32, 0.3, 0.2], 22],
    ["head", "chest", [0, 0.33, 0], [0.18, 0.2, 0.2], 5],
    ...[-1, 1].flatMap((side) => [
        [`arm${side}`, "chest", [0.33 * side, 0.1, 0], [0.26, 0.09, 0.09], 2],
        [`forearm${side}`, `arm${side}`, [0.3 * side, 0, 0], [0.26, 0.08, 0.08], 1.5],
        [`thigh${side}`, "hips", [0.1 * side, -0.33, 0], [0.14, 0.38, 0.14], 8],
        [`shin${side}`, `thigh${side}`, [0, -0.43, 0], [0.11, 0.4, 0.11], 4],
    ]),
];

export function addCharacter({ scene }, x, surface, joint?) {
    const mesh = CreateBox("guard", {}, scene);
    const skeleton = (mesh.skeleton = new Skeleton("rig", "rig", scene));
    mesh.position.x = x;
    mesh.isVisible = false;
    for (const [name, parent, offset] of BONES) {
        const above = skeleton.bones.find((bone) => bone.name === parent);
        new Bone(name, skeleton, above, Matrix.Translation(...offset));
    }
    SetSurface(mesh, surface);
    const config = BONES.map(([bone, , , [width, height, depth], mass]) => ({
        bone,
        width,
        height,
        depth,
        mass,
        joint,
    }));
    return new Ragdoll(skeleton, mesh, config);
}
