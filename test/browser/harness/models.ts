// Made-up GLB files.
import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";

import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";

import { GlbWriter } from "../../../scripts/character/glb.js";

const DRACO = "KHR_draco_mesh_compression";

/** A GLB of one box, `size` in metres, with a material of this name. `extra` joins its JSON. */
export function boxGlb(material, size, extra = {}) {
    const writer = new GlbWriter();
    const attributes = { POSITION: writer.add("VEC3", cornersOf(size)) };
    return writer.pack({ ...sceneOf(material, { attributes }), ...extra });
}

/** The same, compressed by the Draco encoder that comes with Babylon. `spoil` may change the compressed bytes. */
export async function dracoBoxGlb(material, size, spoil = (bytes) => bytes) {
    const script = readFileSync("node_modules/@babylonjs/core/assets/Draco/draco_encoder.js", "utf8");
    const draco = await runInNewContext(`${script}; DracoEncoderModule()`, { console, setTimeout });
    const corners = cornersOf(size);
    const count = corners.length / 3;
    const [builder, mesh, output] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.DracoInt8Array()];
    builder.AddFacesToMesh(
        mesh,
        count / 3,
        Uint32Array.from({ length: count }, (_, index) => index),
    );
    const id = builder.AddFloatAttribute(mesh, draco.POSITION, count, 3, corners);
    const length = new draco.Encoder().EncodeMeshToDracoBuffer(mesh, output);

    const writer = new GlbWriter();
    const bufferView = writer.add("SCALAR", spoil(Uint8Array.from({ length }, (_, index) => output.GetValue(index))));
    // These corners are all zero: only the decoder gives the shape.
    const attributes = { POSITION: writer.add("VEC3", new Float32Array(corners.length)) };
    const extensions = { [DRACO]: { bufferView, attributes: { POSITION: id } } };
    return writer.pack({
        ...sceneOf(material, { attributes, extensions }),
        extensionsUsed: [DRACO],
        extensionsRequired: [DRACO],
    });
}

/** A sealed hall of stone, 20 by 5 by 20 m, with a solid block of no material in its middle, which `clip` turns. */
export function hallGlb(clip) {
    const writer = new GlbWriter();
    const corners = cornersOf([20, 5, 20]);
    // Mirroring turns the faces inwards.
    const hall = {
        POSITION: writer.add(
            "VEC3",
            corners.map((value, at) => (at % 3 ? value : -value)),
        ),
    };
    const block = { POSITION: writer.add("VEC3", cornersOf([6, 5, 6])) };
    const input = writer.add("SCALAR", Float32Array.of(0, 1));
    const output = writer.add("VEC4", Float32Array.of(0, 0, 0, 1, 0, 1, 0, 0));
    return writer.pack({
        ...sceneOf("Stone"),
        scenes: [{ nodes: [0, 1] }],
        nodes: [{ mesh: 0 }, { mesh: 1, name: "Cube.014" }],
        meshes: [{ primitives: [{ attributes: hall, material: 0 }] }, { primitives: [{ attributes: block }] }],
        animations: [
            {
                name: clip,
                samplers: [{ input, output }],
                channels: [{ sampler: 0, target: { node: 1, path: "rotation" } }],
            },
        ],
    });
}

/** The playground's character, with what `change` returns for its JSON. */
export function characterGlb(change) {
    const glb = readFileSync("assets/character.glb");
    const end = 20 + glb.readUInt32LE(12);
    const json = JSON.parse(glb.subarray(20, end).toString());
    const text = Buffer.from(JSON.stringify({ ...json, ...change(json) }));
    const padded = Buffer.concat([text, Buffer.alloc(-text.length & 3, " ")]);
    const changed = Buffer.concat([glb.subarray(0, 20), padded, glb.subarray(end)]);
    changed.writeUInt32LE(changed.length, 8);
    changed.writeUInt32LE(padded.length, 12);
    return changed;
}

/** Three for each triangle. */
function cornersOf([width, height, depth]) {
    const { positions, indices } = CreateBoxVertexData({ width, height, depth });
    return Float32Array.from([...indices].reverse().flatMap((index) => positions.slice(3 * index, 3 * index + 3)));
}

const sceneOf = (name, primitive) => ({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ ...primitive, material: 0 }] }],
    materials: [{ name }],
});
