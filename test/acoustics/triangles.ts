import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { VertexData } from "@babylonjs/core/Meshes/mesh.vertexData.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeMesh } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { STATIC } from "../support/world.js";

/** A mesh of the given triangles, with a collider of the same unless `level` is "meshes". */
export function addTriangles(scene, name, level, positions, indices = [...Array(positions.length / 3).keys()]) {
    const mesh = new Mesh(name, scene);
    Object.assign(new VertexData(), { positions, indices }).applyToMesh(mesh);
    if (level !== "meshes") {
        new PhysicsBody(mesh, STATIC, false, scene).shape = new PhysicsShapeMesh(mesh, scene);
    }
    return mesh;
}
