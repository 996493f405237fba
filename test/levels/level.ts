// Writes small levels as GLB files, and loads them with Babylon's own loader.
import { readFileSync } from "node:fs";

import { AppendSceneAsync, LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import "@babylonjs/core/Materials/standardMaterial.js";
import { CreateBoxVertexData } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import { GlbWriter } from "../../scripts/character/glb.js";

const OPTIONS = { pluginExtension: ".glb", pluginOptions: { gltf: { skipMaterials: true, animationStartMode: 0 } } };
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 };

/** The JSON of our character, with its data copied to `glb` under the same indices. */
function copyCharacter(glb) {
    const file = readFileSync("assets/character.glb");
    const end = 20 + file.readUInt32LE(12);
    const gltf = JSON.parse(file.toString("utf8", 20, end));
    for (const { bufferView, componentType, count, type } of gltf.accessors) {
        const { byteOffset, byteLength } = gltf.bufferViews[bufferView];
        const bytes = Uint8Array.from(file.subarray(end + 8 + byteOffset, end + 8 + byteOffset + byteLength));
        glb.add(type, componentType === 5126 ? new Float32Array(bytes.buffer, 0, count * SIZES[type]) : bytes);
    }
    return gltf;
}

/**
 * `boxes` are glTF nodes that all use one unit cube, so the loader makes instances of all but the first. One with
 * `slide` has a clip "open" that moves it that far along z in 0.5 s. `character` is the node over our character.
 */
export function writeLevel(boxes, character?) {
    const glb = new GlbWriter();
    const gltf = character ? copyCharacter(glb) : { asset: { version: "2.0" }, nodes: [], meshes: [], animations: [] };
    const roots = character ? [gltf.nodes.push({ ...character, children: gltf.scenes[0].nodes }) - 1] : [];
    const { positions, indices } = CreateBoxVertexData({ size: 1 });
    const corners = Float32Array.from([...indices].flatMap((index) => [...positions.slice(3 * index, 3 * index + 3)]));
    const mesh = gltf.meshes.push({ primitives: [{ attributes: { POSITION: glb.add("VEC3", corners) } }] }) - 1;
    for (const { slide, ...box } of boxes) {
        const node = gltf.nodes.push({ mesh, ...box }) - 1;
        roots.push(node);
        if (slide) {
            const [x, y, z] = box.translation;
            const input = glb.add("SCALAR", Float32Array.of(0, 0.5, 0.8));
            const output = glb.add("VEC3", Float32Array.of(x, y, z, x, y, z + slide, x, y, z + slide));
            const channels = [{ sampler: 0, target: { node, path: "translation" } }];
            gltf.animations.push({ name: "open", samplers: [{ input, output }], channels });
        }
    }
    return new Uint8Array(glb.pack({ ...gltf, scene: 0, scenes: [{ nodes: roots }] }));
}

/** NullEngine claims too few uniforms for a skin, and Babylon warns of it. */
const roomy = (scene) => ((scene.getEngine().getCaps().maxVertexUniformVectors = 1024), scene);

export const loadAsync = (scene, level) => LoadAssetContainerAsync(level, roomy(scene), OPTIONS);
export const appendAsync = (scene, level) => AppendSceneAsync(level, roomy(scene), OPTIONS);
