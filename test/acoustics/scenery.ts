import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateGround } from "@babylonjs/core/Meshes/Builders/groundBuilder.js";
import { CreatePlane } from "@babylonjs/core/Meshes/Builders/planeBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import "@babylonjs/core/Meshes/thinInstanceMesh.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";

import { CreateFoleyAsync, SetSurface } from "../../src/index.js";
import { decibels } from "../support/signals.js";
import { DYNAMIC, euler, STATIC, vector, World } from "../support/world.js";
import { addTriangles } from "./triangles.js";

/** The things that levels are made of. No name says what a thing is. */
export function sceneryOf(world) {
    const { scene } = world;
    const material = (looks) => Object.assign(new StandardMaterial("Material.001", scene), looks);
    const box = ([width, height, depth], at, { motion, surface, ...rest } = {}) => {
        const mesh = Object.assign(CreateBox("Cube", { width, height, depth }, scene), rest);
        mesh.position.set(...at);
        if (surface) {
            SetSurface(mesh, surface);
        }
        if (motion !== undefined) {
            const body = new PhysicsBody(mesh, motion, false, scene);
            body.shape = new PhysicsShapeBox(vector(), euler(), vector(width, height, depth), scene);
            body.setGravityFactor(0);
        }
        return mesh;
    };
    const scatter = (mesh, matrices) => {
        mesh.thinInstanceSetBuffer("matrix", new Float32Array(matrices.flatMap(({ m }) => [...m])), 16);
        return mesh;
    };
    /** Places for foliage, in a square around the origin. */
    const places = (random, count, width, height) =>
        Array.from({ length: count }, () =>
            Matrix.RotationY(6 * random()).setTranslation(
                vector((random() - 0.5) * width, random() * height, (random() - 0.5) * width),
            ),
        );
    const extras = {
        skyBox: () => box([100, 100, 100], [0, 0, 0]),
        farSkyBox: () => box([60, 60, 60], [0, 0, 0], { infiniteDistance: true }),
        unlitSkyBox: () => box([50, 50, 50], [0, 0, 0], { material: material({ disableLighting: true }) }),
        dome: () => CreateSphere("Sphere", { diameter: 150, slice: 0.5, segments: 8, sideOrientation: 1 }, scene),
        bounds: () =>
            [-1, 1].forEach((side) => {
                box([40, 20, 0.5], [0, 10, 20 * side], { motion: STATIC, isVisible: false });
                box([0.5, 20, 40], [20 * side, 10, 0], { checkCollisions: true, visibility: 0 });
                world.addBox("bound", vector(40, 0.5, 20), vector(0, 20, 10 * side), { motion: STATIC });
            }),
        tufts: (random) =>
            scatter(CreatePlane("Plane", { width: 0.4, height: 0.5 }, scene), places(random, 3000, 20, 1.5)),
        mergedLeaves: (random) => {
            const leaf = [vector(0, 0, 0), vector(0.5, 0, 0), vector(0, 0.5, 0.2)];
            const corners = places(random, 3000, 20, 3).flatMap((place) =>
                leaf.flatMap((corner) => Vector3.TransformCoordinates(corner, place).asArray()),
            );
            addTriangles(scene, "Mesh", "meshes", corners);
        },
        water: () =>
            Object.assign(CreateGround("Plane", { width: 60, height: 60 }, scene), {
                material: material({ alpha: 0.7 }),
                position: vector(0, 1, 0),
            }),
        farSpawn: () => box([3, 3, 3], [70, 1.5, 70], { motion: STATIC }),
        props: (random) =>
            places(random, 30, 10, 2).forEach((place, index) =>
                box([0.3, 0.3, 0.3], place.getTranslation().asArray(), index % 2 ? { motion: DYNAMIC } : {}),
            ),
    };
    return { box, material, scatter, extras };
}

/** A scene with acoustics and no audio, and its scenery. */
export async function openLotAsync() {
    const world = new World();
    const foley = await CreateFoleyAsync(world.scene, { acoustics: true });
    const errors = [];
    foley.onErrorObservable.add((error) => errors.push(error));
    const run = (seconds) => {
        for (const end = world.time + seconds; world.time < end;) {
            world.step(1 / 60);
        }
    };
    /** Decibels of a hit at one point, as heard at another. */
    const hear = (from, at) => {
        const event = foley.trigger({ kind: "hit", surface: "wood", speed: 6, position: vector(...from) });
        return decibels(foley.audibility(event, vector(...at)) / event.intensity);
    };
    return { world, scene: world.scene, foley, errors, ...sceneryOf(world), run, hear };
}
