import type { AssetContainer } from "@babylonjs/core/assetContainer.js";
import { LoadAssetContainerAsync } from "@babylonjs/core/Loading/sceneLoader.js";
import type { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { DracoDecoder } from "@babylonjs/core/Meshes/Compression/dracoDecoder.js";
import { MeshoptCompression } from "@babylonjs/core/Meshes/Compression/meshoptCompression.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_meshopt_compression.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/EXT_texture_webp.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/ExtrasAsMetadata.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_draco_mesh_compression.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_mesh_quantization.js";
import "@babylonjs/loaders/glTF/2.0/Extensions/KHR_texture_transform.js";
import "@babylonjs/loaders/glTF/2.0/glTFLoader.js";

import type { IStage } from "../stage.js";
import type { IDroppedFile } from "./drop-panel.js";
import { findFile, type IShelved, urlOf } from "./shelf.js";

/** Bytes: the word "glTF", the version and the file's length. */
const HEADER_LENGTH = 12;
/** With any other root, Babylon would reuse the picture that an earlier model had under the same name. */
const ROOT_URL = "file:";

// Babylon would fetch these from its own site.
DracoDecoder.DefaultConfiguration = {
    wasmUrl: new URL("@babylonjs/core/assets/Draco/draco_wasm_wrapper_gltf.js", import.meta.url).href,
    wasmBinaryUrl: new URL("@babylonjs/core/assets/Draco/draco_decoder_gltf.wasm", import.meta.url).href,
    // A worker that meets a damaged mesh never answers, and the load would never end.
    numWorkers: 0,
};
MeshoptCompression.Configuration = {
    decoder: { url: new URL("@babylonjs/core/assets/meshopt/meshopt_decoder.js", import.meta.url).href },
};

function createBlankPicture(): string {
    const canvas = Object.assign(document.createElement("canvas"), { width: 1, height: 1 });
    const pen = canvas.getContext("2d")!;
    pen.fillStyle = "#bbb";
    pen.fillRect(0, 0, 1, 1);
    return canvas.toDataURL();
}

/**
 * Adds a GLB to the scene, with those of `pictures` that it names. `missing` has the paths of the others that it
 * names. Throws the reason if it cannot.
 */
export async function loadModelAsync(
    stage: IStage,
    { file, path: modelPath }: IDroppedFile,
    pictures: IShelved[],
): Promise<{ container: AssetContainer; missing: string[] }> {
    const bytes = new Uint8Array(await file.arrayBuffer());
    if (bytes.length < HEADER_LENGTH || new TextDecoder().decode(bytes.subarray(0, 4)) !== "glTF") {
        throw new Error("it is not a GLB. Export it as glTF Binary.");
    }
    if (new DataView(bytes.buffer).getUint32(8, true) > bytes.length) {
        throw new Error("it is cut short. Export or download it again.");
    }
    const missing: string[] = [];
    const preprocessUrlAsync = (address: string): Promise<string> => {
        const { pathname } = new URL(address.slice(ROOT_URL.length), urlOf("dropped://model/", modelPath));
        const path = decodeURIComponent(pathname.slice(1));
        const url = findFile(path, pictures)?.url;
        if (!url) {
            missing.push(path);
        }
        return Promise.resolve(url ?? createBlankPicture());
    };
    const model = await LoadAssetContainerAsync(bytes, stage.scene, {
        rootUrl: ROOT_URL,
        pluginExtension: ".glb",
        pluginOptions: { gltf: { animationStartMode: 0, preprocessUrlAsync } },
    }).catch((cause: Error) => {
        const reason = cause.message.replace(/^Unable to load from [^:]*: /, "");
        const extension = /^Required extension (.+) is not available/.exec(reason)?.[1];
        const advice = `it needs the glTF extension ${extension}, which this page does not read. Export it without.`;
        throw new Error(extension ? advice : `it is damaged (${reason}).`, { cause });
    });
    if (!model.meshes.some((mesh) => mesh.getTotalVertices() > 0)) {
        model.dispose();
        throw new Error("it has no mesh.");
    }
    for (const material of model.materials as PBRMaterial[]) {
        // The stage has no environment for a metal to reflect, and is lit for standard materials.
        material.metallic = 0;
        material.directIntensity = 1.5;
    }
    // Havok makes no shape of triangles that have no indices.
    for (const mesh of (model.meshes as Mesh[]).filter(({ isUnIndexed }) => isUnIndexed)) {
        mesh.isUnIndexed = false;
        mesh.setIndices(Array.from({ length: mesh.getTotalVertices() }, (_, index) => index));
    }
    model.addAllToScene();
    model.meshes.forEach((mesh) => stage.shade(mesh));
    return { container: model, missing };
}
