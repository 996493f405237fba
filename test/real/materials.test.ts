// Guesses the surfaces of meshes from public models. FOLEY_DATA names the folder that holds materials.json.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";

import { PBRMaterial } from "@babylonjs/core/Materials/PBR/pbrMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";

import { openStudioAsync } from "../support/studio.js";

const { meshes } = JSON.parse(readFileSync(join(process.env.FOLEY_DATA, "materials.json"), "utf8"));

/** As Babylon's glTF loader builds it: the name of an image inside a GLB survives only as a label. */
function createMesh(record, scene) {
    const [width, height, depth] = record.size.map((extent) => Math.max(extent, 1e-4));
    const mesh = CreateBox(record.node, { width, height, depth }, scene);
    const material = (mesh.material = new PBRMaterial(record.material ?? "material0", scene));
    material.alpha = record.alphaMode === "OPAQUE" ? 1 : record.baseColor[3];
    material.metallic = record.metallic;
    material.roughness = record.roughness;
    material.subSurface.isRefractionEnabled = record.transmission > 0;
    if ("baseColor" in record.textures) {
        const image = record.textures.baseColor;
        const texture = (material.albedoTexture = new Texture(null, scene));
        texture.updateURL(`data:/${record.embedded ? `${basename(record.file)}#image0` : image}`, new Uint8Array(1));
        texture.getInternalTexture().label = (record.embedded && image) || undefined;
    }
    record.ancestors.reduce((child, name) => (child.parent = new TransformNode(name, scene)), mesh);
    mesh.computeWorldMatrix(true);
    return mesh;
}

test("at least 65% of the model-labelled meshes get a right surface, and at most 5% a wrong one", async () => {
    const { world, foley } = await openStudioAsync();
    const labelled = meshes.filter(({ accept }) => accept);
    const verdicts = labelled.map((record) => {
        const surface = foley.getSurface(createMesh(record, world.scene))?.split(".")[0];
        return surface && (record.accept.includes(surface) ? "right" : "wrong");
    });
    const shareOf = (verdict) => verdicts.filter((each) => each === verdict).length / labelled.length;
    expect(shareOf("right")).toBeGreaterThanOrEqual(0.65);
    expect(shareOf("wrong")).toBeLessThanOrEqual(0.05);
});
