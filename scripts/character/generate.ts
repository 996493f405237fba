// Writes assets/character.glb. Each animation's extras give its `groundSpeed` in m/s; none marks its footfalls.
import { writeFileSync } from "node:fs";

import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Matrix } from "@babylonjs/core/Maths/math.vector.js";

import { PARTS } from "./body.js";
import { CLIPS, FRAME_RATE, type IClip } from "./clips.js";
import { GlbWriter } from "./glb.js";
import { buildGeometry, type ILoft } from "./loft.js";
import { solvePose } from "./pose.js";
import { type IJoint, jointIndex, JOINTS } from "./rig.js";

const glb = new GlbWriter();

function createNode({ name, parent, position }: IJoint): object {
    const origin = parent === null ? [0, 0, 0] : JOINTS[jointIndex(parent)].position;
    const children = JOINTS.filter((joint) => joint.parent === name).map((joint) => jointIndex(joint.name));
    return {
        name,
        translation: position.map((value, axis) => value - origin[axis]),
        children: children.length > 0 ? children : undefined,
    };
}

function createAttributes(lofts: ILoft[]): object {
    const { positions, normals, joints, weights } = buildGeometry(lofts);
    return {
        POSITION: glb.add("VEC3", Float32Array.from(positions)),
        NORMAL: glb.add("VEC3", Float32Array.from(normals)),
        JOINTS_0: glb.add("VEC4", Uint8Array.from(joints)),
        WEIGHTS_0: glb.add("VEC4", Float32Array.from(weights)),
    };
}

function createAnimation({ name, groundSpeed, poses }: IClip): object {
    const input = glb.add(
        "SCALAR",
        Float32Array.from(poses.keys(), (frame) => frame / FRAME_RATE),
    );
    const frames = poses.map(solvePose);
    const tracks = [...frames[0].keys()].map((joint) => ({
        target: { node: jointIndex(joint), path: "rotation" },
        output: glb.add("VEC4", Float32Array.from(frames.flatMap((frame) => frame.get(joint)!.asArray()))),
    }));
    tracks.push({
        target: { node: jointIndex("Hips"), path: "translation" },
        output: glb.add("VEC3", Float32Array.from(poses.flatMap((pose) => [0, pose.hipHeight, 0]))),
    });
    return {
        name,
        extras: { groundSpeed },
        samplers: tracks.map(({ output }) => ({ input, output })),
        channels: tracks.map(({ target }, sampler) => ({ sampler, target })),
    };
}

const inverseBinds = JOINTS.flatMap(({ position: [x, y, z] }) => [...Matrix.Translation(-x, -y, -z).asArray()]);

const file = glb.pack({
    asset: { version: "2.0", generator: "babylon-foley scripts/character" },
    scene: 0,
    scenes: [{ nodes: [jointIndex("Hips"), JOINTS.length] }],
    nodes: [...JOINTS.map(createNode), { name: "Hiker", mesh: 0, skin: 0 }],
    skins: [{ joints: [...JOINTS.keys()], inverseBindMatrices: glb.add("MAT4", Float32Array.from(inverseBinds)) }],
    meshes: [{ primitives: PARTS.map(({ lofts }, material) => ({ attributes: createAttributes(lofts), material })) }],
    materials: PARTS.map(({ name, color }) => ({
        name,
        pbrMetallicRoughness: {
            baseColorFactor: [...Color3.FromHexString(color).toLinearSpace().asArray(), 1],
            metallicFactor: 0,
        },
    })),
    animations: CLIPS.map(createAnimation),
});
writeFileSync("assets/character.glb", file);
