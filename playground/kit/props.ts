import type { Material } from "@babylonjs/core/Materials/material.js";
import { Quaternion, Vector3, Vector4 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { PhysicsShapeType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsAggregate, type PhysicsAggregateParameters } from "@babylonjs/core/Physics/v2/physicsAggregate.js";

import { type Look, LOOKS } from "./looks.js";
import { getMaterial } from "./materials.js";
import type { IStage } from "./stage.js";

export type Triple = readonly [x: number, y: number, z: number];

const DEGREE = Math.PI / 180;

export interface IBlockOptions {
    look: Look;
    /** Metres. */
    size: Triple;
    /** Its centre. */
    at: Triple;
    rotation?: Quaternion;
    /** Kilograms. Without a mass it never moves. */
    mass?: number;
}

export interface IRampOptions {
    look: Look;
    /** The middle of its lower edge. */
    foot: Triple;
    /** Metres. */
    width: number;
    /** Metres, along the slope. */
    length: number;
    /** Degrees. */
    slope: number;
    /** The way it climbs, in degrees from +z towards +x. */
    heading: number;
}

/** A box with a physics body, its texture at life size on every face. */
export function addBlock(stage: IStage, name: string, { look, size, at, rotation, mass = 0 }: IBlockOptions): Mesh {
    const [width, height, depth] = size;
    const { tile, friction } = LOOKS[look];
    const faceUV = [
        [width, height],
        [depth, height],
        [width, depth],
    ].flatMap(([across, along]) => {
        const area = tile === null ? new Vector4(0, 0, 1, 1) : new Vector4(0, 0, across / tile, along / tile);
        return [area, area];
    });
    const mesh = CreateBox(
        name,
        { width, height, depth, faceUV, wrap: true, topBaseAt: 0, bottomBaseAt: 0 },
        stage.scene,
    );
    mesh.position.set(...at);
    mesh.rotationQuaternion = rotation?.clone() ?? Quaternion.Identity();
    mesh.material = getMaterial(stage, look);
    stage.shade(mesh);
    new PhysicsAggregate(mesh, PhysicsShapeType.BOX, { mass, friction, restitution: 0.1 }, stage.scene);
    return mesh;
}

/** Gives a mesh a place, a material and a dynamic body. */
export function addLoose(
    stage: IStage,
    mesh: Mesh,
    material: Material,
    at: Triple,
    shape: PhysicsShapeType,
    physics: PhysicsAggregateParameters,
): Mesh {
    mesh.position.set(...at);
    mesh.material = material;
    stage.shade(mesh);
    // Havok has no rolling resistance: without this a ball or a can would never stop.
    new PhysicsAggregate(mesh, shape, physics, stage.scene).body.setAngularDamping(0.8);
    return mesh;
}

/** A sloping board on two posts. */
export function addRamp(
    stage: IStage,
    name: string,
    { look, foot, width, length, slope, heading }: IRampOptions,
): Mesh {
    const thickness = 0.16;
    const rotation = Quaternion.FromEulerAngles(-slope * DEGREE, heading * DEGREE, 0);
    const below = (across: number, along: number): Vector3 =>
        new Vector3(across, -thickness / 2, along).applyRotationQuaternion(rotation).addInPlaceFromFloats(...foot);

    for (const side of [-1, 1]) {
        const top = below(side * (width / 2 - 0.15), length - 0.3);
        addBlock(stage, `${name} post`, {
            look,
            size: [0.18, top.y - foot[1], 0.18],
            at: [top.x, (top.y + foot[1]) / 2, top.z],
            rotation: Quaternion.FromEulerAngles(0, heading * DEGREE, 0),
        });
    }
    const at = below(0, length / 2).asArray();
    return addBlock(stage, name, { look, size: [width, thickness, length], at, rotation });
}
