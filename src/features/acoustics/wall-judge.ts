import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { colliderOf } from "../../babylon/colliders.js";
import { isCharacterCapsule } from "../../babylon/given-names.js";
import { CAPSULE, STATIC } from "../../babylon/physics-enums.js";
import { areSame } from "../../core/collections.js";
import { tryNode } from "../../scene/faults.js";
import type { Boxes } from "../../scene/geometry/boxes.js";
import { meshIndexOf, MeshKind } from "../../scene/mesh-index.js";
import { bodyOf, hasGeometry, holderOf, isUnderAny } from "../../scene/nodes.js";
import { absentNodes } from "../../scene/presence.js";
import type { ISurfaceFinder } from "../../scene/surface-finder.js";
import { zones } from "../../scene/zone-registry.js";
import { boxOf, cornersOf, extentOf, spanOf, unionOf } from "./extents.js";
import { formOf } from "./mesh-form.js";
import { MESH_PROP, Pieces } from "./pieces.js";
import { isDrawn, isInsubstantial, isSky } from "./scenery.js";

/** Square metres of its largest side under which a moving body is a prop. */
const MOVING_PROP = 1.2;
/** Metres beside and below a hidden collider in which drawn meshes are sought, and their least span to be a level. */
const BESIDE = 1;
const BELOW = 200;
const LEVEL_SPAN = 10;
/** Frames for which a verdict is kept while its node looks the same. Names, surfaces and neighbours may change. */
const VERDICT_FRAMES = 30;
/** Thin instances whose size is looked at. */
const INSTANCES_SAMPLED = 8;

export interface IJudgedLevel {
    readonly scene: Scene;
    readonly unitsPerMeter: number;
    readonly surfaces: ISurfaceFinder;
    readonly characters: { has(node: Node): boolean };
}

/** A block is small, and so a wall only together with others. */
type Verdict = "wall" | "block" | "none";

/** Judges, for each node, whether a player would take it for a wall. */
export class WallJudge {
    readonly pieces: Pieces;
    private readonly verdicts = new WeakMap<Node, { verdict: Verdict; state: unknown[]; until: number }>();

    constructor(private readonly level: IJudgedLevel) {
        this.pieces = new Pieces(level.unitsPerMeter, (mesh) => !bodyOf(mesh) && this.verdictOf(mesh) === "block");
    }

    /** True for thin instances if any may be a wall: `pieces` tells which. */
    isWall(node: Node): boolean {
        const verdict = this.verdictOf(node);
        const mesh = node as AbstractMesh;
        return (
            verdict !== "none" &&
            !absentNodes.has(node) &&
            !isUnderAny(node, this.level.characters) &&
            (verdict === "wall" || mesh.hasThinInstances || this.pieces.isInWall(mesh))
        );
    }

    /** Metres, the longest first. */
    sidesOf(node: Node, instanceIndex = 0): number[] {
        const extent = tryNode(node, () => extentOf(node, instanceIndex));
        return extent?.axes.map(({ half }) => (2 * half) / this.level.unitsPerMeter) ?? [0, 0, 0];
    }

    private verdictOf(node: Node): Verdict {
        const frame = this.level.scene.getFrameId();
        const state = stateOf(node);
        let known = this.verdicts.get(node);
        if (!known || frame >= known.until || !areSame(state, known.state)) {
            const verdict = tryNode(node, () => (bodyOf(node) ? this.judgeBody(node) : this.judgeMesh(node))) ?? "none";
            // Nodes that were made together are not all judged again in one frame.
            known = { verdict, state, until: frame + VERDICT_FRAMES + (node.uniqueId % VERDICT_FRAMES) };
            this.verdicts.set(node, known);
        }
        return known.verdict;
    }

    private judgeBody(node: Node): Verdict {
        const body = bodyOf(node)!;
        const shape = colliderOf(body);
        if (!shape || shape.isTrigger) {
            return "none";
        }
        if (body.getMotionType() !== STATIC) {
            if (shape.type === CAPSULE || isCharacterCapsule(node) || this.areaOf(node) < MOVING_PROP) {
                return "none";
            }
        }
        return isShown(node) || this.isHiddenWall(node) ? "wall" : "none";
    }

    private judgeMesh(mesh: Node): Verdict {
        if (!hasGeometry(mesh) || mesh.skeleton || mesh.isBlocked || !mesh.isEnabled() || isCarried(mesh)) {
            return "none";
        }
        const { scene, surfaces, unitsPerMeter } = this.level;
        const isSolid = mesh.checkCollisions;
        // A solid floor may carry a zone too.
        const form = (isSolid || (isDrawn(mesh) && !isUnderAny(mesh, zones.of(scene)))) && formOf(mesh);
        if (!form) {
            return "none";
        }
        const sight = {
            mesh,
            form,
            surface: surfaces.find(mesh, 0, undefined, undefined, { faceId: 0 }),
            unitsPerMeter,
        };
        if (isDrawn(mesh) ? isSky(sight) || (!isSolid && isInsubstantial(sight)) : !this.isHiddenWall(mesh)) {
            return "none";
        }
        const count = mesh.hasThinInstances ? (mesh as Mesh).thinInstanceCount : 1;
        const taken = Math.min(count, INSTANCES_SAMPLED);
        const areas = Array.from({ length: taken }, (_, at) => this.areaOf(mesh, Math.floor((at * count) / taken)));
        if (form.isBoxy && Math.min(...areas) < MESH_PROP) {
            return "block";
        }
        return Math.max(...areas) < MESH_PROP ? "none" : "wall";
    }

    /**
     * A collider that is not drawn is a wall if the game states its surface, or if no level is drawn around it, as on a
     * server. Any other is an invisible boundary, or stands for a drawn wall, which blocks by its own triangles.
     */
    private isHiddenWall(node: Node): boolean {
        const { scene, surfaces, unitsPerMeter } = this.level;
        const surface = surfaces.find(node, 0);
        const box = boxOf(node);
        if ((surface && !surface.isGuess) || !box) {
            return true;
        }
        const [low, high] = cornersOf(box, BESIDE * unitsPerMeter);
        low.y -= BELOW * unitsPerMeter;
        const widthOf = ([x, , z]: number[]): number => Math.max(x, z);
        const enough = Math.min(widthOf(spanOf([box])) / 2, LEVEL_SPAN * unitsPerMeter);
        let drawn: Boxes[] = [];
        for (const mesh of meshIndexOf(scene).within(low, high, MeshKind.UNDRIVEN)) {
            if (isDrawn(mesh) && !isMoving(mesh) && this.verdictOf(mesh) !== "none") {
                drawn = [unionOf([...drawn, boxOf(mesh)!])];
                if (widthOf(spanOf(drawn)) >= enough) {
                    return false;
                }
            }
        }
        return true;
    }

    private areaOf(node: Node, instanceIndex = 0): number {
        const [longest, middle] = this.sidesOf(node, instanceIndex);
        return longest * middle;
    }
}

/** What a game changes to show, hide or resize a thing. A change in any of it has the node judged again at once. */
function stateOf(node: Node): unknown[] {
    const body = bodyOf(node);
    const shape = colliderOf(body);
    if (!hasGeometry(node)) {
        return [shape, node.isEnabled()];
    }
    const { x, y, z } = node.scaling;
    return [shape, isDrawn(node), node.checkCollisions, node.material, node.hasThinInstances, node.parent, x, y, z];
}

/** Whether a body's own mesh, or one under it, is drawn. */
function isShown(node: Node): boolean {
    const shows = (one: Node): boolean => hasGeometry(one) && isDrawn(one);
    return shows(node) || node.getChildMeshes().some((mesh) => shows(mesh) && holderOf(mesh) === node);
}

export function isMoving(node: Node): boolean {
    const holder = holderOf(node);
    return !!holder && bodyOf(holder)!.getMotionType() !== STATIC;
}

/** A part of a moving body is judged with that body, and what a camera carries is a weapon or a display. */
function isCarried(mesh: AbstractMesh): boolean {
    return isMoving(mesh) || isUnderAny(mesh, { has: (node) => "fov" in node });
}
