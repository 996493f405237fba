import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Node } from "@babylonjs/core/node.js";
import type { PhysicsShape } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { colliderOf } from "../../babylon/colliders.js";
import { entryOf } from "../../core/collections.js";
import { isCharacterCapsule } from "../../babylon/given-names.js";
import { CAPSULE, STATIC } from "../../babylon/physics-enums.js";
import { absentNodes } from "../../scene/presence.js";
import type { IFoleySurfaceSettings } from "../../sound/database/format.js";
import { tryNode } from "../../scene/faults.js";
import { meshIndexOf } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { bodyOf, isMesh, isSeen, isUnderAny, spansChildren } from "../../scene/nodes.js";
import { bodiesOf, castAtBodies, type IRayHit } from "../../scene/physics-ray.js";
import type { ISurfaceFinder } from "../../scene/surface-finder.js";
import type { Boxes } from "../../scene/geometry/boxes.js";
import { boundsToRef } from "../../scene/geometry/mesh-bounds.js";
import { trianglesOf, vertexEditsOf } from "../../scene/geometry/triangles.js";
import { type ISceneWatch, watchScene } from "../../scene/watcher.js";
import { zones } from "../../scene/zone-registry.js";
import { type Bands, toBands } from "./bands.js";
import { WallChanges } from "./wall-changes.js";
import { COST, Work } from "./work.js";

/** For a surface that states neither: a plastered wall in a furnished room. */
const DEFAULT_ABSORPTION: Bands = [0.1, 0.1, 0.12];
const DEFAULT_LOSS: Bands = [17, 24, 32];
/** Square metres of its largest side under which a thing is a prop. Meshes have the lower limit, for walls of blocks. */
const MOVING_PROP = 1.2;
const MESH_PROP = 0.5;
/** A door is at most so many metres long, and takes at most so many decibels at 1 kHz. */
const LONGEST_DOOR = 3.5;
const DOOR_LOSS = 22;
/** Metres: a new thing further off than this, or slimmer than this, changes no way that is known. */
const NEAR = 40;
const SLIM = 0.4;
/** Bodies, and meshes, looked at in each frame to learn which of the two the level is made of. */
const SURVEYED_PER_FRAME = 64;

export interface ILevel {
    readonly scene: Scene;
    readonly unitsPerMeter: number;
    readonly surfaces: ISurfaceFinder;
    readonly characters: { has(node: Node): boolean };
    settingsOf(surface: string | undefined): IFoleySurfaceSettings;
}

/** What a ray met, as sound finds it. */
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

/** Half of each side, in scene units. */
const sidesOfShapes = /* @__PURE__ */ new WeakMap<PhysicsShape, Vector3>();

/** Casts rays at what blocks sound: the level's colliders or, where it has none, its visible meshes. */
export class Obstacles {
    readonly work = new Work();
    private fixture?: Node;
    private collidingMesh?: AbstractMesh;
    private surveyed = 0;
    private bodyCount = 0;
    /** The meshes, and the nodes of bodies, that were added since `hasGrownNear` last looked. */
    private readonly added = new Set<Node>();
    private readonly watch: ISceneWatch;
    private readonly changes: WallChanges;

    constructor(
        readonly level: ILevel,
        private readonly isAllowed: (node: Node) => boolean,
    ) {
        this.watch = watchScene(level.scene, {
            entered: (node) => isMesh(node) && this.added.add(node),
            left: (node) => this.added.delete(node),
            bodyAdded: (body) => this.added.add(body.transformNode),
        });
        this.changes = new WallChanges(level.scene, (node) => this.placeOf(node), 0.02 * level.unitsPerMeter);
    }

    dispose(): void {
        this.watch.stop();
        this.changes.dispose();
    }

    /**
     * The world-space boxes in which walls have appeared, gone or moved since the last call; the first call gives every
     * wall. A wall that has moved gives its old box and its new one. It is cheap when nothing has changed.
     */
    takeChanges(): Boxes[] {
        return this.changes.take();
    }

    /** Call once a frame. With `count` Infinity it looks at the whole scene. */
    survey(count = SURVEYED_PER_FRAME): void {
        const { scene } = this.level;
        const find = <Item>(items: readonly Item[], fits: (item: Item) => boolean): Item | undefined => {
            for (let index = 0; index < Math.min(count, items.length); index++) {
                const item = items[(this.surveyed + index) % items.length];
                if (fits(item)) {
                    return item;
                }
            }
            return undefined;
        };
        if (!this.fixture || !isFixture(this.fixture)) {
            this.fixture = find(bodiesOf(scene), (body) => isFixture(body.transformNode))?.transformNode;
        }
        if (!this.collidingMesh || !isCollidingMesh(this.collidingMesh)) {
            this.collidingMesh = find(scene.meshes, isCollidingMesh);
        }
        this.surveyed += SURVEYED_PER_FRAME;
    }

    /** Whether a fixed thing that blocks has been added near `point` since the last call. */
    hasGrownNear(point: Vector3): boolean {
        const isNearWall = (node: Node): boolean => {
            if (!isFixture(node) && !(isMesh(node) && this.isMet(node))) {
                return false;
            }
            const [longest, middle] = this.sidesOf(node);
            const meters = Vector3.Distance((node as TransformNode).absolutePosition, point) / this.level.unitsPerMeter;
            return meters < NEAR + longest && middle > SLIM && this.blocks(node);
        };
        this.watch.poll();
        const added = [...this.added];
        this.added.clear();
        return added.some((node) => tryNode(node, isNearWall));
    }

    /** Builds, while the game is loading, the indexes that its first rays would otherwise build. */
    prepare(): void {
        const { scene } = this.level;
        this.survey(Infinity);
        if (this.usesMeshes) {
            meshIndexOf(scene).update();
            scene.meshes.filter((mesh) => this.isMet(mesh)).forEach((mesh) => tryNode(mesh, sortTriangles));
        }
    }

    /** The first thing between two points that blocks sound, less what `passes`. */
    cast(from: Vector3, to: Vector3, passes?: Passes): IRayHit | null {
        const { scene, unitsPerMeter } = this.level;
        const stops = (node: Node): boolean => !passes?.(node) && this.blocks(node);
        let hit: IRayHit | null = null;
        if (!this.fixture && this.bodyCount !== (this.bodyCount = bodiesOf(scene).length)) {
            // A level may have been built since the frame began.
            this.survey(Infinity);
        }
        if (this.fixture) {
            this.work.spent++;
            hit = castAtBodies(scene, from, to, 0.02 * unitsPerMeter, ({ transformNode }) => {
                const isStopped = stops(transformNode);
                this.work.spent += isStopped ? 0 : 1;
                return isStopped;
            });
        }
        if (this.usesMeshes) {
            const end = hit?.point ?? to;
            const meshes = meshIndexOf(scene)
                .along(from, end)
                .filter((mesh) => this.isMet(mesh) && stops(mesh));
            this.work.spent += COST.meshQuery + COST.meshRay * meshes.length;
            hit = castAtMeshes(meshes, from, end) ?? hit;
        }
        return hit;
    }

    blocks(node: Node): boolean {
        return tryNode(node, () => this.isWall(node)) ?? false;
    }

    private isWall(node: Node): boolean {
        const { scene, characters } = this.level;
        const body = bodyOf(node);
        if (!body || body.getMotionType() !== STATIC) {
            const [longest, middle] = this.sidesOf(node);
            const isCharacter = body?.shape?.type === CAPSULE || isCharacterCapsule(node);
            if (isCharacter || longest * middle < (body ? MOVING_PROP : MESH_PROP)) {
                return false;
            }
        }
        // A solid floor may carry a zone too.
        const isZone = !body && !(node as AbstractMesh).checkCollisions && isUnderAny(node, zones.of(scene));
        return !isZone && !absentNodes.has(node) && !isUnderAny(node, characters) && this.isAllowed(node);
    }

    wallOf(hit: IRayHit): IWall {
        const { node, point } = hit;
        this.work.spent += hit.faceId === undefined && spansChildren(node) ? COST.compoundSurface : COST.surface;
        const surface = this.level.surfaces.find(node, hit.instanceIndex, point, hit.normal, hit)?.name;
        const { absorption = DEFAULT_ABSORPTION, transmissionLoss = DEFAULT_LOSS } = this.level.settingsOf(surface);
        const loss = toBands(transmissionLoss);
        const isDoor = loss[1] <= DOOR_LOSS && this.sidesOf(node)[0] <= LONGEST_DOOR;
        return { node, point, surface, absorption: toBands(absorption), loss, isDoor };
    }

    /** Metres, the longest first. */
    sidesOf(node: Node): number[] {
        const half = tryNode(node, halfSidesOf) ?? Vector3.ZeroReadOnly;
        return half
            .asArray()
            .map((side) => (2 * Math.abs(side)) / this.level.unitsPerMeter)
            .sort((a, b) => b - a);
    }

    private placeOf(node: Node): Boxes | null {
        const body = bodyOf(node);
        const isSolid = colliderOf(body)?.isTrigger === false;
        if (!(isSolid || (isMesh(node) && this.isMet(node))) || !this.blocks(node)) {
            return null;
        }
        if (isMesh(node) && node.getTotalVertices() > 0) {
            return boundsToRef(node, node.getWorldMatrix(), new Float64Array(6));
        }
        const box = body?.getBoundingBox();
        return box ? Float64Array.of(...box.minimumWorld.asArray(), ...box.maximumWorld.asArray()) : null;
    }

    private get usesMeshes(): boolean {
        return !this.fixture || !!this.collidingMesh;
    }

    /** Whether rays test the mesh's own triangles. */
    private isMet(mesh: AbstractMesh): boolean {
        return (
            isCollidingMesh(mesh) ||
            (!this.fixture && !!tryNode(mesh, () => isSeen(mesh) && !bodyOf(mesh)?.shape?.isTrigger))
        );
    }
}

/** Scene units, by the node's collider or else its mesh. */
function halfSidesOf(node: Node): Vector3 | undefined {
    const shape = colliderOf(bodyOf(node));
    if (shape) {
        return entryOf(sidesOfShapes, shape, () => shape.getBoundingBox().extendSize);
    }
    if (!isMesh(node)) {
        return undefined;
    }
    const box = boundsToRef(node, node.getWorldMatrix(), new Float64Array(6));
    return Vector3.FromArray(box, 3).subtractInPlace(Vector3.FromArray(box)).scaleInPlace(0.5);
}

/** A scene has a level of colliders once it has one solid body that stands still. */
function isFixture(node: Node): boolean {
    const body = bodyOf(node);
    return !!tryNode(
        node,
        () => body?.shape?.isTrigger === false && !body.isDisposed && body.getMotionType() === STATIC,
    );
}

function isCollidingMesh(mesh: AbstractMesh): boolean {
    return !!tryNode(mesh, () => mesh.checkCollisions && !mesh.isDisposed() && mesh.isEnabled() && !bodyOf(mesh));
}

/** One whose vertices may change in any frame is left in its own order. */
function sortTriangles(mesh: AbstractMesh): void {
    if (!mesh.skeleton && !vertexEditsOf(mesh)) {
        trianglesOf(mesh)?.sortByPlace();
    }
}
