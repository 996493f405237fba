import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Node } from "@babylonjs/core/node.js";

import { tryNode } from "../../scene/faults.js";
import { trianglesOf, vertexEditsOf } from "../../scene/geometry/triangles.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { bodyOf, hasGeometry, spansChildren } from "../../scene/nodes.js";
import { bodiesOf, castAtBodies, type IRayHit } from "../../scene/physics-ray.js";
import type { IFoleySurfaceSettings } from "../../sound/database/format.js";
import { type Bands, toBands } from "./bands.js";
import { formOf } from "./mesh-form.js";
import { OwnSolids } from "./own-solid.js";
import { type IWallChanges, WallChanges } from "./wall-changes.js";
import { type IJudgedLevel, WallJudge } from "./wall-judge.js";
import { COST, Work } from "./work.js";

/** For a surface that states neither: a plastered wall in a furnished room. */
const DEFAULT_ABSORPTION: Bands = [0.1, 0.1, 0.12];
const DEFAULT_LOSS: Bands = [17, 24, 32];
/** A door is at most so many metres long, and takes at most so many decibels at 1 kHz. */
const LONGEST_DOOR = 3.5;
const DOOR_LOSS = 22;
/** Metres. A mesh this close in front of a collider is that wall's face, or hangs on it, and is no second wall. */
const FACING = 0.25;
/** Metres by which a wall may move unreported, and by which a ray moves on after a body that it passes. */
const SLACK = 0.02;

export interface ILevel extends IJudgedLevel {
    settingsOf(surface: string | undefined): IFoleySurfaceSettings;
}

/** What a ray met, with its acoustic properties. */
export interface IWall {
    readonly node: Node;
    readonly point: Vector3;
    readonly surface: string | undefined;
    readonly absorption: Bands;
    /** Decibels. */
    readonly loss: Bands;
    /** Whether a way may lead through it. */
    readonly isDoor: boolean;
}

export type Passes = (node: Node) => boolean;

/** Casts rays at what blocks sound: at a wall's collider if it has one, and else at its triangles. */
export class Obstacles {
    readonly work = new Work();
    readonly ownSolids: OwnSolids;
    private readonly judge: WallJudge;
    private readonly changes: WallChanges;

    constructor(
        readonly level: ILevel,
        private readonly isAllowed: (node: Node) => boolean,
    ) {
        this.judge = new WallJudge(level);
        this.ownSolids = new OwnSolids(level, (from, to, passes) => this.cast(from, to, passes));
        const blocks = (node: Node): boolean => this.blocks(node);
        this.changes = new WallChanges(level.scene, this.judge.pieces, blocks, SLACK * level.unitsPerMeter);
    }

    dispose(): void {
        this.changes.dispose();
    }

    /** What has changed since the last call; the first gives every wall. It is cheap when nothing has. */
    takeChanges(): IWallChanges {
        return this.changes.take();
    }

    /** Builds, while the game is loading, the indexes that its first rays would otherwise build. */
    prepare(): void {
        const { scene } = this.level;
        meshIndexOf(scene).update(MeshKind.UNDRIVEN);
        for (const mesh of scene.meshes.filter((one) => hasGeometry(one) && this.blocks(one))) {
            // `blocks` has already measured the form of a mesh with no body.
            tryNode(mesh, () => void (bodyOf(mesh) ? formOf(mesh) : sortTriangles(mesh)));
        }
    }

    /** The first thing between two points that blocks sound, less what `passes`. */
    cast(from: Vector3, to: Vector3, passes?: Passes): IRayHit | null {
        const body = this.castAtColliders(from, to, passes);
        const end = body?.point ?? to;
        const meshes = meshIndexOf(this.level.scene)
            .along(from, end, MeshKind.UNDRIVEN)
            .filter((mesh) => this.isMet(mesh) && !passes?.(mesh));
        this.work.spent += (bodiesOf(this.level.scene).length > 0 ? 0 : COST.meshQuery) + COST.meshRay * meshes.length;
        const drawn = castAtMeshes(meshes, from, end, (mesh) => this.judge.pieces.along(mesh, from, end));
        const isFacing =
            body && drawn && body.normal.dot(drawn.point.subtract(body.point)) < FACING * this.level.unitsPerMeter;
        return isFacing && body.normal.dot(drawn.normal) > 0.9 ? { ...body, point: drawn.point } : (drawn ?? body);
    }

    blocks(node: Node): boolean {
        const isWall = tryNode(node, () => this.judge.isWall(node) && this.isAllowed(node)) ?? false;
        this.changes.noteVerdict(node, isWall);
        return isWall;
    }

    wallOf(hit: IRayHit): IWall {
        const { node, point, instanceIndex } = hit;
        this.work.spent += hit.faceId === undefined && spansChildren(node) ? COST.compoundSurface : COST.surface;
        const surface = this.level.surfaces.find(node, instanceIndex, point, hit.normal, hit)?.name;
        const { absorption = DEFAULT_ABSORPTION, transmissionLoss = DEFAULT_LOSS } = this.level.settingsOf(surface);
        const loss = toBands(transmissionLoss);
        const isDoor =
            loss[1] <= DOOR_LOSS && !(node as AbstractMesh).hasThinInstances && this.sidesOf(node)[0] <= LONGEST_DOOR;
        return { node, point, surface, absorption: toBands(absorption), loss, isDoor };
    }

    /** Metres, the longest first. */
    sidesOf(node: Node): number[] {
        return this.judge.sidesOf(node);
    }

    private castAtColliders(from: Vector3, to: Vector3, passes?: Passes): IRayHit | null {
        const { scene, unitsPerMeter } = this.level;
        if (bodiesOf(scene).length === 0) {
            return null;
        }
        this.work.spent++;
        return castAtBodies(scene, from, to, SLACK * unitsPerMeter, ({ transformNode }) => {
            const isStopped = !passes?.(transformNode) && this.blocks(transformNode);
            this.work.spent += isStopped ? 0 : 1;
            return isStopped;
        });
    }

    /** Whether rays test the mesh's own triangles. */
    private isMet(mesh: AbstractMesh): boolean {
        return !tryNode(mesh, bodyOf) && this.blocks(mesh);
    }
}

/** A mesh whose vertices may change in any frame is not sorted. */
function sortTriangles(mesh: AbstractMesh): void {
    if (!mesh.skeleton && !vertexEditsOf(mesh)) {
        trianglesOf(mesh)?.sortByPlace();
    }
}
