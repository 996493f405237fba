import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";

const HORIZON = Color3.FromHexString("#dcebf0");
const ZENITH = Color3.FromHexString("#4f9be0");
const RADIUS = 400;

/** A dome that pales to the horizon, and haze of the same colour. */
export function addSky(scene: Scene): void {
    scene.fogMode = Scene.FOGMODE_LINEAR;
    scene.fogColor = HORIZON;
    scene.fogStart = 20;
    scene.fogEnd = 110;

    const dome = CreateSphere("sky", { diameter: 2 * RADIUS, segments: 12, sideOrientation: Mesh.BACKSIDE }, scene);
    const heights = Array.from(dome.getVerticesData(VertexBuffer.PositionKind)!).filter((_, at) => at % 3 === 1);
    const colors = heights.map((height) => Color3.Lerp(HORIZON, ZENITH, Math.sqrt(Math.max(height / RADIUS, 0))));
    dome.setVerticesData(
        VertexBuffer.ColorKind,
        colors.flatMap((color) => color.toColor4().asArray()),
    );
    dome.infiniteDistance = true;
    dome.applyFog = false;
    dome.isPickable = false;

    const material = new StandardMaterial("Sky", scene);
    material.disableLighting = true;
    material.emissiveColor = Color3.White();
    dome.material = material;
}
