import type { Material } from "@babylonjs/core/Materials/material.js";
import type { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { InstancedMesh } from "@babylonjs/core/Meshes/instancedMesh.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { originOf } from "../babylon/origins.js";
import { CONTAINER } from "../babylon/physics-enums.js";
import { meshesUnder } from "./child-meshes.js";
import { tryNode } from "./faults.js";
import { castAtMeshes } from "./mesh-ray.js";
import { currentWorldMatrix } from "../babylon/matrices.js";
import { bodyOf, distanceToBounds, hasGeometry, spansChildren } from "./nodes.js";
import type { ILiquids } from "./liquid-finder.js";
import { castAtBodies, regionBodyFor } from "./physics-ray.js";
import { characterOfLimb } from "./ragdolls.js";
import { extraOf, isAnyShapeTagged, type Taggable, tagOf } from "./set-surface.js";
import type { IFoundSurface, ISurfaceFinder, ISurfacePart, IZoneVerdict, SurfaceList } from "./surface-finder.js";
import { guessSurface, type INamed, type MatchName } from "./surface-names.js";
import { judgeZones, liquidsIn } from "./zones.js";

interface ISurfacesOptions {
    readonly unitsPerMeter: number;
    /** The surface whose `match` pattern fits a material's or node's name. */
    readonly matchName: MatchName;
    /** The surface that a database gives to this exact name. */
    listedSurface(list: SurfaceList, name: string): string | undefined;
    /** The surface that the node's behavior names. */
    behaviorSurface(node: Node): string | undefined;
    reportError(error: unknown): void;
}

/** Where a node is touched. */
interface IPlace {
    readonly node: Node;
    readonly instanceIndex: number;
    readonly point?: Vector3;
    readonly normal?: Vector3;
}

/** Metres that a ray reaches either side of a contact point, which may be 0.2 m off at a low frame rate. */
const REACH = 0.25;
/** With more child meshes than this, a ray is cheaper than asking each for its surface. */
const MOST_CHILDREN_COMPARED = 8;
const LISTED = "the database's entry";

/** Puts its origin into words only when that is read, as a pile finds thousands of surfaces a second. */
class FoundSurface implements IFoundSurface {
    constructor(
        readonly name: string,
        private readonly source: string,
        private readonly role: string,
        private readonly label: string,
    ) {}

    get isShape(): boolean {
        return this.role.includes("shape");
    }

    get isListed(): boolean {
        return this.source === LISTED;
    }

    get origin(): string {
        return `${this.source} on ${this.role && `${this.role} `}"${this.label}"`;
    }
}

/** Finds surfaces. No answer is kept, so tags, materials, names and parents may change at any time. */
export class Surfaces implements ISurfaceFinder {
    constructor(
        private readonly scene: Scene,
        private readonly options: ISurfacesOptions,
    ) {}

    find(
        node: Node,
        instanceIndex: number,
        point?: Vector3,
        normal?: Vector3,
        part?: ISurfacePart,
    ): IFoundSurface | null {
        return tryNode(node, () => this.ofPlace({ node, instanceIndex, point, normal }, part)) ?? null;
    }

    zonesAt(point: Vector3): IZoneVerdict | null {
        return judgeZones(this.scene, point, this.options.unitsPerMeter);
    }

    liquids(): ILiquids | null {
        return liquidsIn(this.scene, this.options.unitsPerMeter);
    }

    private ofPlace(place: IPlace, part?: ISurfacePart): IFoundSurface | null {
        const { node } = place;
        const shape = bodyOf(node)?.shape;
        return (
            this.ofBehavior(node) ??
            (shape ? this.ofShape(shape, place, part?.shape) : null) ??
            (part?.faceId === undefined && spansChildren(node) ? this.ofChildren(place) : null) ??
            this.ofNode(node, place, part?.faceId)
        );
    }

    private ofBehavior(node: Node): IFoundSurface | null {
        const name = this.options.behaviorSurface(node);
        return name ? new FoundSurface(name, "the behavior", "", node.name) : null;
    }

    private ofShape(shape: PhysicsShape, place: IPlace, leaf?: PhysicsShape): IFoundSurface | null {
        if (!isAnyShapeTagged()) {
            return null;
        }
        const { node, point } = place;
        if (!leaf && point && shape.type === CONTAINER) {
            const skip = 0.001 * this.options.unitsPerMeter;
            const [from, to] = this.rayThrough(place, point);
            const region = regionBodyFor(node, point);
            leaf = castAtBodies(this.scene, from, to, skip, (body) => body.transformNode === node, region)?.shape;
        }
        return (
            (leaf && leaf !== shape ? this.ofTag(leaf, "a child shape of", node.name, place) : null) ??
            this.ofTag(shape, "the physics shape of", node.name, place)
        );
    }

    /** One body may stand for many meshes: a compound, or a glTF model under its root. */
    private ofChildren(place: IPlace): IFoundSurface | null {
        const { node, point } = place;
        const children = meshesUnder(node, point, REACH * this.options.unitsPerMeter);
        if (children.length === 0) {
            return null;
        }
        const meshes = hasGeometry(node) ? [node, ...children] : children;
        if (!point) {
            return meshes.reduce<IFoundSurface | null>((found, mesh) => found ?? this.ofNode(mesh, place), null);
        }
        if (meshes.length <= MOST_CHILDREN_COMPARED && !meshes.some((mesh) => subMaterialsOf(mesh))) {
            const found = meshes.map((mesh) => this.ofNode(mesh, place));
            if (agree(found)) {
                return found[0];
            }
        }
        const hit = castAtMeshes(meshes, ...this.rayThrough(place, point));
        const touched =
            hit?.node ?? meshes.reduce((a, b) => (distanceToBounds(b, point) < distanceToBounds(a, point) ? b : a));
        return this.ofNode(touched, place, hit?.faceId);
    }

    private ofNode(node: Node, place: IPlace, faceId?: number): IFoundSurface | null {
        const source = (node as Node & Partial<InstancedMesh>).sourceMesh;
        // An extra belongs to one node of a file, whose mesh may be the source of other nodes.
        const isCopyOfSource = source && !node.metadata?.gltf && originOf(node) === source;
        let found = this.ofTag(node, "the node", node.name, place, !isCopyOfSource);
        if (source) {
            found ??= this.ofTag(source, "the source mesh", source.name, place, isCopyOfSource);
        }
        const character = characterOfLimb(node);
        if (character) {
            found ??= this.ofBehavior(character) ?? this.ofNode(character, place, 0);
        }
        for (let parent = node.parent; parent && !found; parent = parent.parent) {
            found = this.ofBehavior(parent) ?? this.ofTag(parent, "the ancestor", parent.name, place);
        }
        return found ?? this.ofMaterials(node as AbstractMesh, source, place, faceId);
    }

    /** The tags of the material that is touched, then the database's lists, and then a guess. */
    private ofMaterials(
        node: AbstractMesh,
        source: Node | undefined,
        place: IPlace,
        faceId?: number,
    ): IFoundSurface | null {
        const { material, subMeshes } = node;
        const subMaterials = subMaterialsOf(node);
        if (!material || !subMaterials || !subMeshes) {
            return this.ofMaterial({ material, node, source }, place);
        }
        const ofPart = (part: Material | null): IFoundSurface | null =>
            this.ofMaterial({ material: part, whole: material, node, source }, place);
        if (faceId === undefined && place.point && !agree(subMaterials.map(ofPart))) {
            faceId = castAtMeshes([node], ...this.rayThrough(place, place.point))?.faceId;
        }
        const corner = (faceId ?? 0) * 3;
        const touched = subMeshes.find((sub) => corner >= sub.indexStart && corner < sub.indexStart + sub.indexCount);
        return ofPart(subMaterials[touched?.materialIndex ?? 0]);
    }

    private ofMaterial(named: INamed, place: IPlace): IFoundSurface | null {
        const { material, whole, node, source } = named;
        return (
            (material && this.ofTag(material, "the material", material.name, place)) ??
            (whole && this.ofTag(whole, "the material", whole.name, place)) ??
            this.ofList("meshes", node) ??
            this.ofList("meshes", source) ??
            this.ofList("materials", material) ??
            guessSurface(named, this.options.matchName)
        );
    }

    private ofList(list: SurfaceList, target: Node | Material | null | undefined): IFoundSurface | null {
        const name = target && this.options.listedSurface(list, target.name);
        return name
            ? new FoundSurface(name, LISTED, list === "meshes" ? "the mesh" : "the material", target.name)
            : null;
    }

    private ofTag(
        target: Taggable,
        role: string,
        label: string,
        place: IPlace,
        readsExtra = true,
    ): IFoundSurface | null {
        const tag = tagOf(target);
        let name: unknown = tag;
        if (typeof tag === "function") {
            try {
                name = tag(
                    place.point?.clone() ?? currentWorldMatrix(place.node).getTranslation(),
                    place.instanceIndex,
                );
            } catch (error) {
                this.options.reportError(error);
            }
        }
        if (name && typeof name === "string") {
            return new FoundSurface(name, name === tag ? "SetSurface" : "the SetSurface function", role, label);
        }
        const extra = readsExtra && extraOf(target);
        return extra ? new FoundSurface(extra, "the glTF extra", role, label) : null;
    }

    private rayThrough(place: IPlace, point: Vector3): [from: Vector3, to: Vector3] {
        const reach = (place.normal ?? Vector3.Up()).scale(REACH * this.options.unitsPerMeter);
        return [point.add(reach), point.subtract(reach)];
    }
}

function subMaterialsOf(mesh: AbstractMesh): MultiMaterial["subMaterials"] | undefined {
    return (mesh.material as Partial<MultiMaterial> | null | undefined)?.subMaterials;
}

function agree(found: readonly (IFoundSurface | null)[]): boolean {
    return found.every((each) => each?.name === found[0]?.name);
}
