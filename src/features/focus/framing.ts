import type { ArcRotateCamera } from "@babylonjs/core/Cameras/arcRotateCamera.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { FreeCamera } from "@babylonjs/core/Cameras/freeCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";

import { STATIC } from "../../babylon/physics-enums.js";
import { isNode } from "../../core/node-options.js";
import { meshIndexOf } from "../../scene/mesh-index.js";
import { castAtMeshes } from "../../scene/mesh-ray.js";
import { hasGeometry, isDynamic, isSeen, isUnderAny, isWithin } from "../../scene/nodes.js";
import { bodiesOf, castAtBodies, type IRayHit } from "../../scene/physics-ray.js";
import type { Ears } from "../../sound/space/listeners.js";
import { halfHeightAt, isLongLens } from "./lens.js";

/** Metres. A camera with ground this near below it is at eye level. */
const EYE_LEVEL = 2.5;
/** Metres. A camera this near a walker, sideways and upwards, is in its head. */
const BODY = { radius: 1, height: 4 } as const;
/** Metres that the focus keeps from the ground. It keeps half as far from a wall that the camera faces. */
const CLEARANCE = 1;
/** Metres that a camera must move between two looks to show whom it follows. */
const LEAST_MOVE = 0.05;
/** The sine of the pitch from which a camera looks down on its scene. */
const LOOKS_DOWN = 0.15;
/** The last share of the way to an orbit's target, in which a solid that buries it is looked for. */
const BURIED_SHARE = 0.25;
/** Metres by which a ray starts off a surface, and within which two rays have met the same face. */
const SKIN = 0.02;
/** Metres. */
const LONGEST_SIGHT = 2000;

export interface IFramingContext {
    readonly scene: Scene;
    readonly unitsPerMeter: number;
    readonly walkers: ReadonlyMap<Node, { readonly controller?: { getPosition(): Vector3 } | null }>;
}

type AnyCamera = Camera &
    Partial<
        Pick<ArcRotateCamera, "alpha" | "radius" | "targetHost"> & Pick<FreeCamera, "lockedTarget" | "applyGravity">
    >;

/** Finds what a camera shows: a node that it follows, or else a place on its line of sight. */
export class Framing {
    subject: Node | null = null;
    /** Scene units along the line of sight, while there is no subject. 0 leaves the ears at the camera. */
    private depth = 0;
    /** From the subject or that place, out of the floor or the wall. */
    private readonly clearance = new Vector3();
    /** Where the camera, and what it might follow, were at the last look. */
    private places = new Map<Node, Vector3>();

    constructor(private readonly context: IFramingContext) {}

    /** World space. Null if the ears stay at the listener. It casts no ray, so it suits every frame. */
    pointFor({ eye, forward }: Ears): Vector3 | null {
        const { subject, depth } = this;
        const point = subject ? this.placeOf(subject) : depth > 0 ? forward.scale(depth).addInPlace(eye) : null;
        return point && point.add(this.clearance);
    }

    /** Decides anew, with a few rays. `given` is the game's own choice. */
    look(ears: Ears, camera: AnyCamera | null, given: Node | null): void {
        const { unitsPerMeter } = this.context;
        const followed = this.subject;
        this.subject = given;
        this.depth = 0;
        this.clearance.setAll(0);
        const hit = camera && !given && !this.isFirstPerson(camera, ears) && this.frame(camera, ears, followed);
        const point = this.pointFor(ears);
        if (point) {
            // A close-up keeps its focus nearer to the subject than the camera is.
            const gap = Math.min(CLEARANCE * unitsPerMeter, Vector3.Distance(point, ears.eye) / 4);
            if (hit) {
                point.addInPlace(hit.normal.scaleToRef(gap / 2, this.clearance));
            }
            const ground = this.groundUnder(point.add(new Vector3(0, gap / 4, 0)), 1.25 * gap);
            this.clearance.y += ground ? ground.point.y + gap - point.y : 0;
        }
    }

    private isFirstPerson(camera: AnyCamera, { eye }: Ears): boolean {
        const { walkers, unitsPerMeter } = this.context;
        const isHeadOf = (walker: Node): boolean => {
            const { x, y, z } = eye.subtract(this.placeOf(walker)).scaleInPlace(1 / unitsPerMeter);
            return Math.hypot(x, z) < BODY.radius && Math.abs(y) < BODY.height;
        };
        const isHeadset = "realWorldHeight" in (camera.rigParent ?? camera);
        return isHeadset || !!camera.applyGravity || [...walkers.keys()].some(isHeadOf);
    }

    /** Sets the subject or the depth. Returns the surface that the depth ends on, if there is one. */
    private frame(camera: AnyCamera, ears: Ears, followed: Node | null): IRayHit | null {
        const { eye, forward } = ears;
        const { walkers, unitsPerMeter } = this.context;
        const ahead = (depth: number): Vector3 => forward.scale(depth).addInPlace(eye);
        const target: Node | Vector3 | null | undefined = camera.lockedTarget ?? camera.targetHost;
        let hit: IRayHit | null;
        if (isNode(target) && !target.isDisposed()) {
            this.subject = target;
            return null;
        } else if (camera.alpha !== undefined || target instanceof Vector3) {
            this.depth = target instanceof Vector3 ? Vector3.Distance(eye, target) : camera.radius!;
            hit = this.coverOf(ahead(this.depth), ahead((1 - BURIED_SHARE) * this.depth));
        } else {
            const stands = (): boolean => !!this.groundUnder(eye, EYE_LEVEL * unitsPerMeter);
            if (camera.inputs?.attachedToElement && stands()) {
                return null;
            }
            const candidates = [...walkers.keys()];
            for (let node = camera.parent; node; node = node.parent) {
                candidates.push(node);
            }
            const horizon = ahead(LONGEST_SIGHT * unitsPerMeter);
            const looksDown = forward.y < -LOOKS_DOWN;
            hit = this.cast(eye, horizon, isOpaque, candidates);
            this.subject = this.findFollowed(camera, ears, hit ? [...candidates, hit.node] : candidates, followed);
            if (this.subject || !(isLongLens(camera) || (looksDown && !stands()))) {
                return null;
            }
            // A level's colliders may all be invisible.
            hit ??= this.castAtScenery(eye, horizon, isOpaque);
            // With nothing in the middle of the picture, the scene is taken to lie at the origin's height, or depth.
            this.depth = looksDown ? eye.y / -forward.y : -eye.dot(forward);
        }
        this.depth = hit ? Vector3.Distance(eye, hit.point) : this.depth;
        return hit;
    }

    /** The face, seen from `outside`, of a solid that buries `target`. A hero who stands behind a wall is not buried. */
    private coverOf(target: Vector3, outside: Vector3): IRayHit | null {
        const { unitsPerMeter } = this.context;
        const start = target.add(new Vector3(0, SKIN * unitsPerMeter, 0));
        const front = this.cast(outside, start, isOpaque);
        const back = front && this.cast(start, outside, isOpaque);
        const isBehind = back && Vector3.Distance(back.point, front.point) > SKIN * unitsPerMeter;
        return isBehind && this.groundUnder(start, BODY.height * unitsPerMeter) ? null : front;
    }

    /** The candidate in view that moves as the camera does. It stays the subject for as long as it is in view. */
    private findFollowed(camera: Camera, ears: Ears, candidates: Node[], followed: Node | null): Node | null {
        const { walkers, unitsPerMeter } = this.context;
        const before = this.places;
        const nodes = [camera, ...candidates, ...(followed && !followed.isDisposed() ? [followed] : [])];
        const places = (this.places = new Map(nodes.map((node) => [node, this.placeOf(node).clone()])));
        const moveOf = (node: Node): Vector3 => places.get(node)!.subtract(before.get(node) ?? places.get(node)!);
        const move = moveOf(camera);
        const hasMoved = move.length() > LEAST_MOVE * unitsPerMeter;
        let found: Node | null = null;
        let least = Infinity;
        for (const [node, place] of places) {
            const { x, y, z } = ears.turnToRef(place.subtract(ears.eye), new Vector3());
            const aside = Math.hypot(x, y);
            const isInView = z > BODY.radius * unitsPerMeter && aside < halfHeightAt(camera, z) + unitsPerMeter;
            const isFollowed =
                node === followed ||
                (walkers.has(node) && isWithin(camera, node)) ||
                (hasMoved && Vector3.Distance(moveOf(node), move) < move.length() / 2);
            const rank = node === followed ? aside / 2 : aside;
            if (isInView && isFollowed && rank < least) {
                [found, least] = [node, rank];
            }
        }
        return found;
    }

    private placeOf(node: Node): Vector3 {
        return this.context.walkers.get(node)?.controller?.getPosition() ?? node.computeWorldMatrix().getTranslation();
    }

    private groundUnder(point: Vector3, reach: number): IRayHit | null {
        return this.cast(point, point.add(new Vector3(0, -reach, 0)), () => true);
    }

    /**
     * The first fixed thing between two points: a body or, in a scene with none, a mesh. Moving bodies are passed, so
     * that one crossing the view moves no focus, and are added to `passed`.
     */
    private cast(from: Vector3, to: Vector3, accepts: (node: Node) => boolean, passed?: Node[]): IRayHit | null {
        const { scene, unitsPerMeter } = this.context;
        if (bodiesOf(scene).length > 0) {
            return castAtBodies(scene, from, to, SKIN * unitsPerMeter, (body) => {
                const isFixed = body.getMotionType() === STATIC;
                if (!isFixed) {
                    passed?.push(body.transformNode);
                }
                return isFixed && accepts(body.transformNode);
            });
        }
        return this.castAtScenery(from, to, accepts);
    }

    private castAtScenery(from: Vector3, to: Vector3, accepts: (node: Node) => boolean): IRayHit | null {
        const { scene, walkers } = this.context;
        const meshes = meshIndexOf(scene)
            .along(from, to)
            .filter(
                (mesh) =>
                    isSeen(mesh) && !isDynamic(mesh) && !isUnderAny(mesh, walkers) && !isWithin(mesh, this.subject),
            );
        return castAtMeshes(meshes.filter(accepts), from, to);
    }
}

/** False for a roof or a wall that the game hides or fades so that the camera sees past it. */
function isOpaque(node: Node): boolean {
    return !hasGeometry(node) || (isSeen(node) && node.visibility * (node.material?.alpha ?? 1) >= 1);
}
