import type { Material } from "@babylonjs/core/Materials/material.js";
import { type Matrix, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";

import { frameSeconds } from "../../core/clock.js";
import { decalMeshes } from "../../scene/decal-meshes.js";
import { foldName } from "../../core/names.js";
import type { ITouchSide, Touch } from "../../core/touch.js";
import { createBuiltInDecal } from "./built-in-decals.js";
import type { IPrint } from "./choose.js";
import type { IEffectsContext } from "./context.js";
import { groundAround } from "./decal-ground.js";
import { poseOf } from "./pose.js";

const MOST_DECALS = 128;
/** New decals in one frame. Each costs a ray for every point of its grid. */
const MOST_PER_FRAME = 16;
const COLUMNS = 3;
const ROWS = 7;
/** Metres above the ground. */
const LIFT = 0.003;

/** A decal that is showing. */
interface IMark {
    readonly mesh: Mesh;
    /** What it lies on. The decal is not parented to it, so that the game neither lists nor clones it. */
    readonly side: ITouchSide | null;
    /** Its place against `side`. */
    readonly local: Matrix;
    readonly opacity: number;
    /** Seconds; Infinity for one that never fades. */
    readonly lifeSpan: number;
    age: number;
}

/** A pool of small grids, each draped over the ground. When it is full, the oldest gives way. */
export class Decals {
    private marks: IMark[] = [];
    private readonly spare: Mesh[] = [];
    private readonly builtIn = new Map<string, Material>();
    private frameId = -1;
    private addedInFrame = 0;

    constructor(
        private readonly context: IEffectsContext,
        private readonly materials: ReadonlyMap<string, Material>,
    ) {}

    add(print: IPrint, touch: Touch, side: ITouchSide | null, local: Matrix): void {
        const { name, size = [0.12, 0.3, 0.1], lifeSpan = 10, opacity = 1 } = print;
        const material = this.materialOf(foldName(name));
        if (side?.node?.isDisposed() || ++this.addedInFrame > MOST_PER_FRAME) {
            return;
        }
        let mesh = this.marks.length < MOST_DECALS ? this.spare.pop() : this.marks.shift()?.mesh;
        if (!mesh || mesh.isDisposed()) {
            mesh = new Mesh("foley decal", this.context.scene);
            mesh.isPickable = false;
            mesh.doNotSerialize = mesh.receiveShadows = true;
            // Before other see-through things, such as water above it.
            mesh.alphaIndex = 0;
            decalMeshes.add(mesh);
        }
        mesh.material = material;
        mesh.setEnabled(true);
        const mark = { mesh, side, local, opacity, lifeSpan: lifeSpan || Infinity, age: 0 };
        this.marks.push(mark);
        this.drape(mesh, touch, this.frameOf(mark), size);
        this.place(mark);
    }

    update(): void {
        const { scene } = this.context;
        const seconds = this.frameId === scene.getFrameId() ? 0 : frameSeconds(scene);
        this.frameId = scene.getFrameId();
        this.addedInFrame = 0;
        this.marks = this.marks.filter((mark) => {
            const { mesh, side } = mark;
            mark.age += seconds;
            const isOver = mark.age >= mark.lifeSpan || side?.node?.isDisposed() || !mesh.material;
            if (isOver) {
                mesh.setEnabled(false);
                this.spare.push(mesh);
            } else {
                this.place(mark);
            }
            return !isOver;
        });
    }

    dispose(): void {
        [...this.spare, ...this.marks.map(({ mesh }) => mesh)].forEach((mesh) => mesh.dispose());
        this.builtIn.forEach((material) => material.dispose(false, true));
    }

    private materialOf(name: string): Material {
        let material = this.materials.get(name) ?? this.builtIn.get(name);
        if (!material) {
            material = createBuiltInDecal(name, this.context.scene);
            if (!material) {
                throw new Error(`A row names the decal "${name}", which was not given to registerDecal.`);
            }
            this.builtIn.set(name, material);
        }
        return material;
    }

    private frameOf({ side, local }: IMark): Matrix {
        return side ? local.multiply(poseOf(side)) : local;
    }

    private place(mark: IMark): void {
        mark.mesh.freezeWorldMatrix(this.frameOf(mark));
        mark.mesh.visibility = mark.opacity * Math.min(1, 2 - (2 * mark.age) / mark.lifeSpan);
    }

    /** Triangles that hang over an edge are left out. Where no ground is found at all, the grid lies flat. */
    private drape(mesh: Mesh, touch: Touch, frame: Matrix, size: readonly number[]): void {
        const { scene, unitsPerMeter } = this.context;
        const [width, length, depth] = size.map((metres) => metres * unitsPerMeter);
        const cast = groundAround(touch, frame.getTranslation(), Math.hypot(width, length, depth) / 2);
        const inverse = frame.clone().invert();
        const isMirrored = !!touch.isLeftFoot !== scene.useRightHandedSystem;
        const [positions, normals, uvs]: number[][] = [[], [], []];
        const isOnGround: boolean[] = [];
        const triangles: number[][] = [];
        for (let index = 0; index < COLUMNS * ROWS; index++) {
            const u = (index % COLUMNS) / (COLUMNS - 1);
            const v = Math.floor(index / COLUMNS) / (ROWS - 1);
            const [x, z] = [(u - 0.5) * width, (v - 0.5) * length];
            const at = (y: number): Vector3 => Vector3.TransformCoordinates(new Vector3(x, y, z), frame);
            const point = cast(at(depth / 2), at(-depth / 2));
            isOnGround.push(!!point);
            positions.push(x, (point ? Vector3.TransformCoordinates(point, inverse).y : 0) + LIFT * unitsPerMeter, z);
            normals.push(0, 1, 0);
            uvs.push(isMirrored ? 1 - u : u, v);
            if (u > 0 && v > 0) {
                const behind = index - COLUMNS;
                triangles.push([behind, index, index - 1], [behind - 1, behind, index - 1]);
            }
        }
        const lying = triangles.filter((triangle) => triangle.every((index) => isOnGround[index]));
        mesh.setVerticesData("position", positions);
        mesh.setVerticesData("normal", normals);
        mesh.setVerticesData("uv", uvs);
        mesh.setIndices((lying.length > 0 ? lying : triangles).flat());
    }
}
