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
